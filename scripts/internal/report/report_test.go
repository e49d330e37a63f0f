package report

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/scripts/internal/chart"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/record"
)

// written is the files of a report and its figures, by name.
type written map[string]string

func writeUp(t *testing.T, results string) written {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	set, err := record.Read(strings.NewReader(results), "f")
	check(err)
	o, err := outlook.New(set, record.DepthKey, 30)
	check(err)
	figures, err := chart.Figures(o)
	check(err)
	top := t.TempDir()
	dir := filepath.Join(top, "out")
	_, err = chart.Save(dir, figures)
	check(err)
	check(Write(dir, Source{Outlook: o, Figures: figures}))
	if beside, _ := os.ReadDir(top); len(beside) != 1 {
		t.Errorf("files were written outside the folder: %v", beside)
	}
	entries, err := os.ReadDir(dir)
	check(err)
	files := written{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if check(err); filepath.Ext(entry.Name()) == ".svg" {
			check(xml.NewDecoder(bytes.NewReader(data)).Decode(new(struct{})))
		}
		files[entry.Name()] = string(data)
	}
	return files
}

// tree returns results for a uniform tree.
func tree(name string, branching float64) (text string) {
	nodes := 1.0
	for depth := 1; depth <= 6; depth++ {
		nodes = nodes*branching + 1
		text += fmt.Sprintf("Benchmark%s/depth=%d 1 %.0f ns/op %.0f nodes/op\n", name, depth, 100*nodes, nodes)
	}
	return text
}

func TestTheFindingsAreComputedFromTheData(t *testing.T) {
	page := writeUp(t, tree("Search/game=toy/size=4/algo=minimax", 10)+tree("Search/game=toy/size=4/algo=alphabeta", 5))[HTMLFile]
	for _, want := range []string{
		"minimax should reach depth 8", "alphabeta should reach depth 11", "alphabeta visits 1.8% of the nodes",
		"branching factor is 5 against 10", `class="right predicted">~11.1 s<`, `class="right">111 ms<`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	for _, unwanted := range []string{"Where each series stopped", "Where the time goes", "How cost grows", "<script", "src=", `href="http`} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page has %q", unwanted)
		}
	}
}

func TestTrialsAndLimitsAreReported(t *testing.T) {
	const slow, quick = "Search/game=toy/algo=minimax", "Search/game=toy/algo=alphabeta"
	sweep := func(commit, name string, limit time.Duration, stop record.Stop) string {
		run := record.Run{Format: record.Format, Commit: commit, Settings: record.Settings{Plan: "p", Limit: limit}}
		return record.Lines(record.Note{Run: &run}, record.Note{Series: name, Start: &record.Start{}, Stop: &stop})
	}
	tested := func(cutoff int, trials ...record.Trial) string {
		return record.Lines(record.Note{Series: slow, Confirmed: &record.Confirmed{Budget: 30, Cutoff: cutoff, Trials: trials}})
	}
	files := writeUp(t, sweep("aaa", slow, time.Second, record.Stop{Reason: record.Skipped, Depth: 7})+tree(slow, 10)+
		sweep("bbb", quick, time.Hour, record.Stop{Reason: record.OutOfTime, Depth: 20, Seconds: 3600})+tree(quick, 5)+
		tested(8, record.Trial{Depth: 8, Forecast: 11, Low: 5, High: 20, Seconds: 60})+
		"Benchmark"+slow+"/depth=7 1 1.2e9 ns/op 11111111 nodes/op\nBenchmark"+slow+"/depth=9 1 999e9 ns/op 1111111111 nodes/op\n"+
		tested(8, record.Trial{Depth: 9, Forecast: 111, Low: 50, High: 200, Seconds: 60}, record.Trial{Depth: 10, Forecast: 999, Low: 500, High: 2000, Seconds: 60})+
		tested(7, record.Trial{Depth: 7, Forecast: 1.1, Low: 1, High: 2, Seconds: 1.2, Finished: true}))
	for _, want := range []string{
		"minimax reaches depth 7", "a miss: does not fit", "fits, as forecast", "rightly in 3 of 4 trials", "interval in 1 of the 3 where",
		"does not fit, as forecast; off the interval",
		"plybench aaa and bbb", "These are the limits of toy alphabeta.", "stopped by time or memory",
	} {
		if !strings.Contains(files[HTMLFile], want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestTheBestCaseIsKnuthAndMoores(t *testing.T) {
	if got := bestCase(3, 3); got != 1+3+5+11 {
		t.Error(got)
	}
	if got := branching(1+3+9+27, 3); math.Abs(got-3) > 1e-9 {
		t.Error(got)
	}
}

func TestNamesStayText(t *testing.T) {
	files := writeUp(t, "cpu: =cmd|'calc'\n"+tree(`Search/game=..\..\up/../algo=<script>&"]]>`, 4)+tree("Search/game=+1/algo=@日本語😀", 4))
	for name, text := range files {
		if name != "results.csv" && strings.Contains(text, "<script") || strings.Contains(name, "..") {
			t.Errorf("%s holds a name as it came", name)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(files["results.csv"])).ReadAll()
	if err != nil || len(rows) < 12 {
		t.Fatal(len(rows), "rows:", err)
	}
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Fatalf("a spreadsheet would run %q", cell)
			}
		}
	}
}

func TestOddResultsStillGiveAReport(t *testing.T) {
	var forty string
	for i := range 40 {
		forty += tree(fmt.Sprint("Search/algo=variant", i), 2+float64(i)/4)
	}
	for _, c := range []struct{ name, results, says string }{
		{"one sample", "BenchmarkX/depth=3 1 5 ns/op\n", "only depth 3 was measured"},
		{"zero times", "BenchmarkX/depth=1 1 0 ns/op\nBenchmarkX/depth=2 1 0 ns/op 0 nodes/op\n", "No cutoff for X"},
		{"a zero among times", "BenchmarkX/depth=0 1 0 ns/op\n" + tree("X", 4), "should reach depth"},
		{"forty series", forty, "(5 of 5): time against depth"},
		{"a long name", tree("X/"+strings.Repeat("long", 200), 4), "…"},
		{"two CPUs", "cpu: A\n" + tree("X", 4) + "cpu: B\n" + tree("X", 4), "2 different CPUs"},
	} {
		files := writeUp(t, c.results)
		if page := files[HTMLFile]; !strings.Contains(page, c.says) || strings.Contains(page, "NaN") || strings.Contains(page, "Inf") || !strings.HasPrefix(files["report.pdf"], "%PDF") {
			t.Errorf("%s: the report should say %q, and have no NaN", c.name, c.says)
		}
	}
}
