package summary

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/results/reader"
)

// samples returns n results whose times rise from base in steps of 1%.
func samples(name string, n int, base float64, rest string) (text string) {
	for i := range n {
		text += fmt.Sprintf("Benchmark%s 10 %g ns/op %s\n", name, base*(1+float64(i)/100), rest)
	}
	return text
}

// others returns many benchmarks that do not change.
func others(count int) (text string) {
	for i := range count {
		text += samples(fmt.Sprint("Other", i), 6, 100, "")
	}
	return text
}

func judge(t *testing.T, before, after string) *gate.Report {
	t.Helper()
	old, errOld := reader.Read(strings.NewReader(before), "old")
	fresh, errNew := reader.Read(strings.NewReader(after), "new")
	if errOld != nil || errNew != nil {
		t.Fatal(errOld, errNew)
	}
	return gate.Compare(old, fresh, 0.1)
}

func TestEachVerdict(t *testing.T) {
	timed := func(base float64) string { return samples("X-2", 6, base, "") }
	counted := func(keys, rest string) string { return samples("Search/"+keys+"-2", 6, 100, rest) }
	const overlapping = "BenchmarkX-2 1 90 ns/op\nBenchmarkX-2 1 91 ns/op\n"
	for _, c := range []struct {
		name, before, after string
		want                gate.Verdict
		says                string
	}{
		{"no change", timed(100), timed(100), gate.Pass, "no regression"},
		{"slower", timed(100), timed(120), gate.Regression, "slower"},
		{"slower within the threshold", timed(100), timed(108), gate.Pass, "+8.0%"},
		{"slower but noisy", timed(100), samples("X-2", 4, 150, "") + overlapping, gate.Pass, "not significant"},
		{"faster", timed(100), timed(50), gate.Pass, "better"},
		{"significant alone", timed(100), samples("X-2", 5, 150, "") + "BenchmarkX-2 1 101.5 ns/op\n", gate.Regression, "slower"},
		{"but not among many", timed(100) + others(9), samples("X-2", 5, 150, "") + "BenchmarkX-2 1 101.5 ns/op\n" + others(9), gate.Pass, "not significant"},
		{"one node more", counted("algo=pvs", "1000000000 nodes/op"), counted("algo=pvs", "1000000001 nodes/op"), gate.Regression, "+1"},
		{"fewer nodes for pvs", counted("algo=pvs", "9 nodes/op"), counted("algo=pvs", "8 nodes/op"), gate.Pass, "better"},
		{"fewer nodes for minimax", counted("algo=minimax", "9 nodes/op"), counted("algo=minimax", "8 nodes/op"), gate.Regression, "fixed by definition"},
		{"fewer expanded for alphabeta", counted("algo=alphabeta", "9 expanded/op"), counted("algo=alphabeta", "8 expanded/op"), gate.Regression, "fixed by definition"},
		{"nodes on threads", counted("algo=pvs/threads=2", "8 nodes/op"), counted("algo=pvs/threads=2", "9 nodes/op"), gate.Pass, "not exact"},
		{"an allocation", counted("a", "0 allocs/op"), counted("a", "1 allocs/op"), gate.Regression, "a new allocation"},
		{"a declared unit", "Unit calls assume=exact\n" + counted("a", "1 calls"), counted("a", "2 calls"), gate.Regression, "exact metric"},
		{"higher is better", "Unit hits assume=exact better=higher\n" + counted("a", "2 hits"), counted("a", "1 hits"), gate.Regression, "exact metric"},
		{"vanished", timed(100) + others(1), timed(100), gate.Pass, "Vanished: Other0"},
		{"nothing in common", timed(100), others(1), gate.Undecided, "no benchmark in common"},
		{"too few samples", samples("X", 3, 100, ""), samples("X", 3, 900, ""), gate.Undecided, "at least 4"},
		{"too few for so many", others(24), others(24), gate.Undecided, "at least 7"},
		{"a count needs one sample", samples("X", 1, 1, "1 nodes/op"), samples("X", 1, 1, "2 nodes/op"), gate.Regression, "nodes/op"},
		{"a crash", timed(100), timed(100) + "panic: oh\n", gate.Undecided, "failed at new:7"},
		{"another CPU", "cpu: A\n" + timed(100), "cpu: B\n" + timed(900), gate.Undecided, "different CPUs"},
		{"counts on another CPU", "cpu: A\n" + counted("a", "1 nodes/op"), "cpu: B\n" + counted("a", "2 nodes/op"), gate.Regression, "different CPUs"},
		{"another suffix", timed(100), samples("X-8", 6, 120, ""), gate.Regression, "slower"},
		{"no suffix", timed(100), samples("X", 6, 120, ""), gate.Regression, "slower"},
	} {
		if r := judge(t, c.before, c.after); r.Verdict != c.want || !strings.Contains(Gate(r), c.says) {
			t.Errorf("%s: want %s and %q, got\n%s", c.name, c.want, c.says, Gate(r))
		}
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	results := samples("X/<img>|[a](b)", 6, 100, "")
	if got := GateMarkdown(judge(t, results, results)); !strings.Contains(got, `| X/&lt;img\>\|\[a\](b) |`) {
		t.Error(got)
	}
}
