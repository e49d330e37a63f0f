package gate

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

const (
	header = "goos: linux\ngoarch: amd64\npkg: toy\ncpu: A\n"
	ours   = "pkg: " + results.Package + "\n"
	passed = "PASS\nok  \ttoy\t1.5s\n"
)

// timed returns n results whose times rise from base in steps of 1%.
func timed(name string, n int, base float64, rest string) (text string) {
	for i := range n {
		text += fmt.Sprintf("Benchmark%s 10 %g ns/op %s\n", name, base*(1+float64(i)/100), rest)
	}
	return text
}

// each returns a result for each of the values of a unit, with steady times.
func each(name, unit string, values ...float64) (text string) {
	for _, value := range values {
		text += fmt.Sprintf("Benchmark%s 10 100 ns/op %g %s\n", name, value, unit)
	}
	return text
}

// many returns that many benchmarks, of n samples each.
func many(count, n int, base float64) (text string) {
	for i := range count {
		text += timed(fmt.Sprint("Other", i), n, base, "")
	}
	return text
}

func x(base float64) string { return timed("X-2", 6, base, "") }

func counted(keys, rest string) string { return timed("Search/"+keys+"-2", 6, 100, rest) }

type example struct {
	name, before, after string
	want                Verdict
	says                string // in the report as JSON
}

func check(t *testing.T, options Options, examples []example) {
	t.Helper()
	options.Threshold = 0.1
	for _, e := range examples {
		old, errOld := resultfile.Read(strings.NewReader(e.before), "old")
		fresh, errNew := resultfile.Read(strings.NewReader(e.after), "new")
		if errOld != nil || errNew != nil {
			t.Fatal(e.name, errOld, errNew)
		}
		report := Compare(old, fresh, options)
		if text, err := json.Marshal(report); err != nil || report.Verdict != e.want || !strings.Contains(string(text), e.says) {
			t.Errorf("%s: want %s and %q, got %.900s %v", e.name, e.want, e.says, text, err)
		}
	}
}

func TestTimes(t *testing.T) {
	wild := func(scale float64) (text string) {
		for _, ns := range []float64{10, 30, 100, 110, 300, 900} {
			text += timed("X-2", 1, ns*scale, "")
		}
		return text
	}
	var assorted string // most got faster, each by its own amount
	for i := range 11 {
		assorted += timed(fmt.Sprint("Other", i), 6, 100-5*float64(i), "")
	}
	check(t, Options{}, []example{
		{"no change", x(100), x(100), Pass, "no regression"},
		{"slower", x(100), x(120), Regression, "slower"},
		{"within the threshold", x(100), x(108), Pass, ""},
		{"slower but noisy", x(100), timed("X-2", 4, 150, "") + timed("X-2", 2, 90, ""), Pass, "not significant"},
		{"faster", x(100), x(50), Pass, "better"},
		{"from no time at all", x(0), x(5), Regression, "slower"},
		{"many", many(84, 6, 100), many(84, 6, 100), Pass, "84 benchmarks"},
		{"one among many", x(100) + many(83, 6, 100), x(120) + many(83, 6, 100), Regression, "1 regression"},
		{"all alike", many(84, 6, 100), many(84, 6, 120), Regression, "84 regressions"},
		{"one among improvements", x(100) + many(11, 6, 100), x(120) + assorted, Regression, "1 regression"},
		{"all but one sample", x(100) + many(22, 6, 100), timed("X-2", 5, 200, "") + timed("X-2", 1, 99, "") + many(22, 6, 100), Regression, "slower"},
		{"three samples can fail", timed("X", 3, 100, ""), timed("X", 3, 300, ""), Regression, "slower"},
		{"but cannot pass", timed("X", 3, 100, ""), timed("X", 3, 100, ""), Undecided, "at least 4"},
		{"most unjudged", x(100) + many(2, 1, 100), x(100) + many(2, 1, 100), Undecided, "2 of 3"},
		{"few unjudged", many(2, 6, 100) + timed("X", 1, 100, ""), many(2, 6, 100) + timed("X", 1, 130, ""), Pass, "1 of 3"},
		{"one unjudged and glaring", many(2, 6, 100) + timed("X", 1, 100, ""), many(2, 6, 100) + timed("X", 1, 900, ""), Undecided, "twice as bad"},
		{"too noisy to see a doubling", wild(1), wild(1.5), Undecided, "too noisy"},
		{"fewer samples", timed("X-2", 10, 100, ""), x(100), Pass, "fewer samples"},
	})
}

func TestRatesAndDeclaredUnits(t *testing.T) {
	var examples []example
	for _, unit := range []string{"MB/s", "nodes/s", "nodes/sec", "ops/ms", "knps", "moves-per-second"} {
		examples = append(examples,
			example{unit + " falls", counted("a", "100 "+unit), counted("a", "50 "+unit), Regression, "slower"},
			example{unit + " rises", counted("a", "50 "+unit), counted("a", "100 "+unit), Pass, "better"},
			example{unit + " elsewhere", "cpu: A\n" + counted("a", "100 "+unit), "cpu: B\n" + counted("a", "50 "+unit), Undecided, "different CPUs"})
	}
	fixedTime := func(nodes float64) string {
		return each("X", fmt.Sprint("nodes/op ", nodes, " nodes/s"), nodes, nodes+1, nodes+2, nodes+3)
	}
	check(t, Options{}, append(examples, []example{
		{"declared higher", "Unit elo better=higher\n" + counted("a", "-10 elo"), counted("a", "-50 elo"), Regression, "lower"},
		{"declared lower", "Unit faults/s better=lower\n" + counted("a", "9 faults/s"), counted("a", "1 faults/s"), Pass, "better"},
		{"declared exact", "Unit calls assume=exact\n" + counted("a", "1 calls"), counted("a", "2 calls"), Regression, "exact metric"},
		{"exact and higher", "Unit hits assume=exact better=higher\n" + counted("a", "2 hits"), counted("a", "1 hits"), Regression, "exact metric"},
		{"undeclared", counted("a", "1 calls"), counted("a", "9 calls"), Pass, "calls changed, but is not judged"},
		{"a time of the user's own", counted("a", "100 eval-ms/op"), counted("a", "200 eval-ms/op"), Regression, "slower"},
		{"the runtime's bytes", counted("a", "100 B/op"), counted("a", "900 B/op"), Pass, `"notes":[]`},
		{"once they are declared", "Unit B/op better=lower\n" + counted("a", "100 B/op"), counted("a", "900 B/op"), Regression, "higher"},
		{"the worst sample, when higher is better", "Unit hits assume=exact better=higher\n" + each("X", "hits", 5, 5, 5, 5), each("X", "hits", 5, 6, 4, 5), Regression, `"old":5,"new":4`},
		{"more nodes in a fixed time", fixedTime(500), fixedTime(800), Pass, "fixed time"},
		{"fewer nodes in a fixed time", fixedTime(500), fixedTime(250), Regression, "nodes/s"},
	}...))
}

func TestCountsValuesAndAllocations(t *testing.T) {
	allocs := func(values ...float64) string { return each("X", "allocs/op", values...) }
	swept := results.Lines(results.Note{Run: &results.Run{}})
	check(t, Options{}, []example{
		{"one node more", counted("algo=pvs", "1000000000 nodes/op"), counted("algo=pvs", "1000000001 nodes/op"), Regression, "exact metric"},
		{"fewer for pvs", ours + counted("algo=pvs", "9 nodes/op"), ours + counted("algo=pvs", "8 nodes/op"), Pass, "better"},
		{"fewer for our alphabeta", ours + counted("algo=alphabeta", "9 expanded/op"), ours + counted("algo=alphabeta", "8 expanded/op"), Regression, "fixed by definition"},
		{"fewer for the user's", header + counted("algo=alphabeta", "9 nodes/op"), header + counted("algo=alphabeta", "8 nodes/op"), Pass, "better"},
		{"on threads", counted("threads=2", "8 nodes/op"), counted("threads=2", "9 nodes/op"), Pass, "not exact"},
		{"the worst sample counts", each("X", "nodes/op", 100, 100, 100, 100), each("X", "nodes/op", 100, 90, 101, 100), Regression, `"old":100,"new":101`},
		{"and bounds a gain", each("X", "nodes/op", 100, 100, 100, 100), each("X", "nodes/op", 80, 70, 90, 80), Pass, `"old":100,"new":90,"verdict":"better"`},
		{"one sample is enough", timed("X", 1, 1, "1 nodes/op"), timed("X", 1, 1, "2 nodes/op"), Regression, "nodes/op"},
		{"counts that vary", each("X", "nodes/op", 100, 104, 101, 102), each("X", "nodes/op", 105, 100, 101, 103), Pass, ""},
		{"and have doubled", each("X", "nodes/op", 100, 104, 101, 102), each("X", "nodes/op", 205, 200, 201, 203), Regression, "higher"},
		{"cheaper and wrong", counted("a", "9 nodes/op 0 root-value"), counted("a", "5 nodes/op -1 root-value"), Regression, "another value"},
		{"wrong once", each("X/threads=2", "root-value", 3, 3, 3, 3), each("X/threads=2", "root-value", 3, 3, 4, 3), Regression, "another value"},
		{"values that vary", each("X", "root-value", 3, 4, 3, 3), each("X", "root-value", 3, 3, 5, 3), Pass, "not compared"},
		{"no value before", counted("a", ""), counted("a", "3 root-value"), Pass, ""},
		{"an allocation", allocs(0, 0, 0, 0), allocs(1, 1, 1, 1), Regression, "a new allocation"},
		{"one more of many", allocs(900, 900, 900, 900), allocs(901, 901, 901, 901), Regression, "a new allocation"},
		{"behind an old stray", allocs(0, 0, 5, 0), allocs(1, 1, 1, 1), Regression, "a new allocation"},
		{"jitter", allocs(9, 9, 9, 9, 9, 9), allocs(9, 10, 10, 9, 10, 10), Pass, ""},
		{"well past the jitter", allocs(9000, 9001, 9000, 9001), allocs(9020, 9021, 9020, 9021), Regression, "a new allocation"},
		{"jitter on threads", counted("threads=4", "10 allocs/op"), counted("threads=4", "12 allocs/op"), Pass, ""},
		{"thousands on threads", counted("threads=4", "10 allocs/op"), counted("threads=4", "5000 allocs/op"), Regression, "a new allocation"},
		{"the runtime's own in a sweep", swept + allocs(0, 0, 0, 0), swept + allocs(2, 2, 2, 2), Pass, ""},
		{"more than that", swept + allocs(0, 0, 0, 0), swept + allocs(4, 4, 4, 4), Regression, "a new allocation"},
	})
}

func TestSetsOfPositions(t *testing.T) {
	// over gives each position its value in a unit, in four rounds.
	over := func(unit string, values ...float64) (text string) {
		for i, value := range values {
			text += fmt.Sprintf("BenchmarkSearch/set=a/depth=2 10 100 ns/op %g %s %d position\n", value, unit, i+1)
		}
		return strings.Repeat(text, 4)
	}
	check(t, Options{}, []example{
		{"exact", "Unit calls assume=exact\n" + over("calls", 10, 20), over("calls", 10, 22), Regression, `"unit":"calls","old":15,"new":16`},
		{"lower is better", "Unit calls better=lower\n" + over("calls", 10, 20), over("calls", 20, 40), Regression, `"old":15,"new":30`},
		{"a rate", over("evals/s", 10, 20), over("evals/s", 5, 10), Regression, "slower"},
		{"the highest of a size", over("table-bytes", 10, 20), over("table-bytes", 1, 21), Regression, `"old":20,"new":21`},
		{"values that cancel out", over("root-value", 1, 2, 3), over("root-value", 1, 3, 2), Regression, "on position 2"},
		{"the hardest given up", over("nodes/op", 10, 20, 900), over("nodes/op", 10, 20), Undecided, "no longer finishes 1 position"},
		{"and the rest worse", over("nodes/op", 10, 20, 900), over("nodes/op", 10, 22), Regression, `"old":15,"new":16`},
		{"a hard one now finished", over("nodes/op", 10, 20), over("nodes/op", 10, 20, 900), Pass, `"old":15,"new":15`},
	})
}

func TestToleranceAndAcceptance(t *testing.T) {
	pvs := func(rest string) string { return ours + counted("algo=pvs/depth=1", rest) }
	check(t, Options{Tolerance: 0.05}, []example{
		{"at the tolerance", pvs("100 nodes/op"), pvs("105 nodes/op"), Pass, "within the tolerance"},
		{"past it", pvs("100 nodes/op"), pvs("106 nodes/op"), Regression, ""},
		{"not for values", pvs("100 root-value"), pvs("101 root-value"), Regression, ""},
		{"nor for fixed counts", ours + counted("algo=minimax", "100 nodes/op"), ours + counted("algo=minimax", "101 nodes/op"), Regression, ""},
	})
	for change, want := range map[string]Verdict{
		"algo=pvs": Pass, "algo=pvs nodes/op": Pass, "bench depth=1": Pass, "BenchmarkSearch/algo=pvs/depth=1-2": Pass,
		"algo=pv": Regression, "algo=pvs time": Regression, "other algo=pvs": Regression, "": Regression,
	} {
		check(t, Options{Accept: []string{change}}, []example{{change, pvs("1 nodes/op"), pvs("2 nodes/op"), want, ""}})
	}
	check(t, Options{Accept: []string{"algo=pvs"}}, []example{{"a value needs its unit", pvs("1 root-value"), pvs("2 root-value"), Regression, "names nothing"}})
	check(t, Options{Accept: []string{"root-value", "Other0", "Other1"}}, []example{
		{"a value", pvs("1 root-value"), pvs("2 root-value"), Pass, "1 accepted change"},
		{"most vanished", x(100) + many(2, 6, 100), x(100), Pass, "Other1"},
	})
}

func TestPairing(t *testing.T) {
	edit := func(digest string) string {
		return header + results.Lines(results.Note{Run: &results.Run{Settings: results.Settings{Exec: "agent", Edit: digest}}})
	}
	named := func(name string) string {
		return header + results.Lines(results.Note{Run: &results.Run{Settings: results.Settings{Exec: "agent", Program: name}}})
	}
	check(t, Options{}, []example{
		{"vanished", x(100) + many(1, 6, 100), x(100), Pass, `"vanished":["Other0"]`},
		{"most vanished", header + x(100) + many(2, 6, 100) + passed, header + x(100) + passed, Undecided, "2 of the 3"},
		{"nothing in common", x(100), many(1, 6, 100), Undecided, "no benchmark in common"},
		{"another CPU", "cpu: A\n" + x(100), "cpu: B\n" + x(900), Undecided, "different CPUs"},
		{"named before goos", "cpu: A\ngoos: linux\n" + x(100), "cpu: B\ngoos: linux\n" + x(100), Undecided, "different CPUs"},
		{"another system", "goos: linux\n" + x(100), "goos: darwin\n" + x(100), Undecided, "different CPUs"},
		{"another architecture", "goarch: amd64\n" + x(100), "goarch: 386\n" + x(100), Undecided, "different CPUs"},
		{"counts from there", "cpu: A\n" + counted("a", "1 nodes/op"), "cpu: B\n" + timed("Search/a-2", 6, 900, "1 nodes/op"), Pass, "different CPUs"},
		{"few counts from there", "cpu: A\n" + counted("a", "1 nodes/op") + many(2, 6, 1), "cpu: B\n" + counted("a", "1 nodes/op") + many(2, 6, 1), Undecided, "2 of the 3"},
		{"one of three CPUs", "cpu: A\n" + x(1) + "cpu: B\n" + x(100) + "cpu: C\n" + x(1), "cpu: B\n" + x(100), Pass, ""},
		{"another suffix", x(100), timed("X-8", 6, 120, ""), Regression, "slower"},
		{"no suffix", x(100), timed("X", 6, 120, ""), Regression, "slower"},
		{"numbered names", timed("P/ply-3", 6, 1, "") + timed("P/ply-4", 6, 9, ""), timed("P/ply-4", 6, 9, "") + timed("P/ply-5", 6, 81, ""), Pass, `"added":["P/ply-5"]`},
		{"two packages", "pkg: a\n" + x(100) + "pkg: b\n" + x(300), "pkg: a\n" + x(300) + "pkg: b\n" + x(100), Regression, `"package":"a","unit":"ns/op","old":102.5,"new":307.5`},
		{"a renamed package", "pkg: a\n" + x(100), "pkg: b\n" + x(200), Regression, "slower"},
		{"a namesake in another", "pkg: a\n" + x(1) + many(1, 6, 1) + "pkg: b\n" + many(1, 6, 1), "pkg: a\n" + many(1, 6, 1) + "pkg: b\n" + x(9) + many(1, 6, 1), Pass, "X-2 in a"},
		{"two names for one command", named("a") + x(100) + named("b") + x(300), named("b") + x(300) + named("a") + x(200), Regression, `"program":"a","unit":"ns/op","old":102.5,"new":205`},
		{"across an edit", edit("1") + x(100), edit("2") + x(200), Regression, "slower"},
		{"the last edit counts", edit("1") + x(100), edit("1") + x(100) + edit("2") + x(200), Regression, "only the last"},
	})
}

func TestRunsThatDidNotFinish(t *testing.T) {
	whole := header + x(100) + many(2, 6, 100)
	check(t, Options{}, []example{
		{"a crash", x(100), x(100) + "panic: oh\n", Undecided, "failed at new:7"},
		{"killed", whole + passed, whole + "Killed\n", Undecided, "failed at"},
		{"a log in a run that passed", whole + passed, whole + "helper: signal: killed\n" + passed, Pass, ""},
		{"cut between benchmarks", whole + passed, header + x(100) + many(1, 6, 100), Undecided, "lacks 1 benchmark"},
		{"cut between samples", header + x(100) + passed, header + timed("X-2", 5, 100, ""), Undecided, "lacks samples"},
		{"no PASS, and nothing missing", whole + passed, whole, Pass, "no PASS"},
		{"no PASS in either, and another -count", header + timed("X-2", 10, 100, ""), header + x(100), Pass, "fewer samples"},
		{"removed on purpose", whole + passed, header + x(100) + many(1, 6, 100) + passed, Pass, "Other1"},
		{"the old run crashed", header + x(100) + "panic: oh\n", whole + passed, Undecided, "the old run"},
	})
}

func TestSweeps(t *testing.T) {
	// sweep measures that many depths, at 0.1 s each, under a limit.
	sweep := func(limit time.Duration, depths int, reason results.Reason) string {
		text := header + results.Lines(
			results.Note{Run: &results.Run{Settings: results.Settings{Plan: "p", Limit: limit, Memory: 1 << 30}}},
			results.Note{Series: "S", Start: &results.Start{}})
		for depth := 1; depth <= depths; depth++ {
			text += timed(results.NameAt("S", depth), 6, 1e8, "1 nodes/op")
		}
		if reason != "" {
			text += results.Lines(results.Note{Series: "S", Stop: &results.Stop{Reason: reason, Depth: depths + 1}})
		}
		return text
	}
	old := sweep(time.Second, 3, results.OutOfTime)
	check(t, Options{}, []example{
		{"the same", old, old, Pass, ""},
		{"deeper", old, sweep(time.Second, 4, results.OutOfTime), Pass, "S/depth=4"},
		{"interrupted", old, sweep(time.Second, 3, ""), Undecided, "interrupted"},
		{"now fails", old, sweep(time.Second, 2, results.Failed), Regression, `"unit":"depth","old":3,"new":2`},
		{"fails at once", old, sweep(time.Second, 0, results.Failed), Regression, "depth 1 (failed)"},
		{"fails where it ran out of time", old, sweep(time.Second, 3, results.Failed), Undecided, "depth 4 (failed)"},
		{"fails as before", sweep(time.Second, 3, results.Failed), sweep(time.Second, 3, results.Failed), Pass, ""},
		{"now too slow", old, sweep(time.Second, 2, results.OutOfTime), Regression, "(time)"},
		{"now too large", old, sweep(time.Second, 2, results.OutOfMemory), Regression, "(memory)"},
		{"now skipped", old, sweep(time.Second, 2, results.Skipped), Undecided, "--no-skip"},
		{"at the edge of the limit", old, sweep(110*time.Millisecond, 2, results.OutOfTime), Undecided, "near that limit"},
		{"on a slower CPU", old, strings.Replace(sweep(time.Second, 2, results.OutOfTime), "cpu: A", "cpu: B", 1), Pass, "different CPUs"},
	})
	check(t, Options{Accept: []string{"S depth"}}, []example{{"accepted", old, sweep(time.Second, 2, results.Skipped), Pass, "accepted"}})
}
