package summary

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// samples returns six results whose times rise from base in steps of 1%.
func samples(name string, base float64, rest string) (text string) {
	for i := range 6 {
		text += fmt.Sprintf("Benchmark%s 10 %g ns/op %s\n", name, base*(1+float64(i)/100), rest)
	}
	return text
}

func judge(t *testing.T, before, after string) *gate.Report {
	t.Helper()
	old, errOld := resultfile.Read(strings.NewReader(before), "old")
	fresh, errNew := resultfile.Read(strings.NewReader(after), "new")
	if errOld != nil || errNew != nil {
		t.Fatal(errOld, errNew)
	}
	return gate.Compare(old, fresh, gate.Options{Threshold: 0.1})
}

func TestTheGateNamesPackagesAndScalesUnits(t *testing.T) {
	before := "pkg: a\n" + samples("X", 100, "2000 MB/s 1000000 nodes/op") + "pkg: b\n" + samples("X", 100, "-3 root-value 0 allocs/op") + samples("Y", 1, "")
	after := "pkg: a\n" + samples("X", 200, "1000 MB/s 1000001 nodes/op") + "pkg: b\n" + samples("X", 100, "0 root-value 0 allocs/op")
	const want = `package  benchmark  metric            old        new   change  noise      p  verdict
a        X          time           102 ns     205 ns  +100.0%   5.2%  0.002  REGRESSION: slower
a        X          B/s          1907.3Mi    953.7Mi   -50.0%     0%  0.002  REGRESSION: slower
b        X          time           102 ns     102 ns    +0.0%   5.2%  1.000  pass
a        X          nodes/op    1,000,000  1,000,001       +1                REGRESSION: an exact metric got worse
b        X          root-value         -3          0       +3                REGRESSION: the search returns another value

Exact metrics that did not change: 1.
Vanished: Y in b
REGRESSION: 4 regressions in 2 benchmarks
`
	if got := Gate(judge(t, before, after)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	results := samples("X/<img>|[a](b)", 100, "")
	if got := GateMarkdown(judge(t, results, results)); !strings.Contains(got, `| X/&lt;img\>\|\[a\](b) |`) {
		t.Error(got)
	}
}
