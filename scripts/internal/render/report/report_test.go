package report

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// written is the files of a report and its figures, by name.
type written map[string]string

func writeUp(t *testing.T, text string) written {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	set, err := resultfile.Read(strings.NewReader(text), "f")
	check(err)
	o, err := cutoffs.Find(set, results.DepthKey, 30)
	check(err)
	fonts := new(chart.Fonts)
	figures, err := chart.Figures(fonts, o)
	check(err)
	s := Source{Findings: o, Figures: figures, Fonts: fonts}
	pdf, err := s.Document().PDF()
	check(err)
	files := written{"report.html": pageOf(t, s), "report.md": string(s.Document().Markdown("report-figures")), "report.pdf": string(pdf), "results.csv": string(s.CSV())}
	for i, name := range chart.Names(figures) {
		svg, err := figures[i].SVG()
		check(err)
		check(xml.Unmarshal(svg, new(struct{})))
		files[name+".svg"] = string(svg)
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
	page := writeUp(t, tree("Search/game=toy/size=4/algo=minimax", 10)+tree("Search/game=toy/size=4/algo=alphabeta", 5))["report.html"]
	for _, want := range []string{
		"one-position cutoff is 8 for minimax (forecast) and 11 for alphabeta (forecast).", "alphabeta visits 1.8% of the nodes",
		"branching factor is 5 against 10", `class="right predicted">~11.1 s<`, `class="right">111 ms<`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	for _, unwanted := range []string{"Where each series stopped", "Deeper until", "Where the time goes", "How cost grows", "<script", "src=", `href="http`} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page has %q", unwanted)
		}
	}
}

func TestTrialsAndLimitsAreReported(t *testing.T) {
	const slow, quick = "Search/game=toy/algo=minimax", "Search/game=toy/algo=alphabeta"
	sweep := func(commit, name string, limit time.Duration, stop results.Stop) string {
		run := results.Run{Format: results.Format, Commit: commit, Settings: results.Settings{Plan: "p", Limit: limit}}
		return results.Lines(results.Note{Run: &run}, results.Note{Series: name, Start: &results.Start{}, Stop: &stop})
	}
	tested := func(cutoff int, trials ...results.Trial) string {
		return results.Lines(results.Note{Series: slow, Confirmed: &results.Confirmed{Budget: 30, Cutoff: cutoff, Trials: trials}})
	}
	files := writeUp(t, sweep("aaa", slow, time.Second, results.Stop{Reason: results.Skipped, Depth: 7})+tree(slow, 10)+
		sweep("bbb", quick, time.Hour, results.Stop{Reason: results.OutOfTime, Depth: 20, Seconds: 3600})+tree(quick, 5)+
		tested(8, results.Trial{Depth: 8, Forecast: 11, Low: 5, High: 20, Seconds: 60})+
		"Benchmark"+slow+"/depth=7 1 1.2e9 ns/op 11111111 nodes/op\nBenchmark"+slow+"/depth=9 1 999e9 ns/op 1111111111 nodes/op\n"+
		tested(8, results.Trial{Depth: 9, Forecast: 111, Low: 50, High: 200, Seconds: 60}, results.Trial{Depth: 10, Forecast: 999, Low: 500, High: 2000, Seconds: 60})+
		tested(7, results.Trial{Depth: 7, Forecast: 1.1, Low: 1, High: 2, Seconds: 1.2, Finished: true}))
	for _, want := range []string{
		"7 for minimax (searched)", "a miss: does not fit", "fits, as forecast", "rightly in 3 of 4 trials", "interval in 1 of the 3 where",
		"does not fit, as forecast; off the interval",
		"plybench aaa and bbb", "limits of toy minimax.", "limits of toy alphabeta (swept by plybench bbb).", "stopped by time or memory",
	} {
		if !strings.Contains(files["report.html"], want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	files := writeUp(t, "cpu: =cmd|'calc'\n"+tree(`Search/game=..\..\up/../algo=<script>&"]]>`, 4)+tree("Search/game=+1/algo=@日本語😀", 4))
	for name, text := range files {
		if name != "results.csv" && strings.Contains(text, "<script") || !filepath.IsLocal(name) || strings.Contains(name, "..") {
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
		{"a zero among times", "BenchmarkX/depth=0 1 0 ns/op\n" + tree("X", 4), "for X (forecast)"},
		{"forty series", forty, "(5 of 5): time against depth"},
		{"a long name", tree("X/"+strings.Repeat("long", 200), 4), "…"},
		{"two CPUs", "cpu: A\n" + tree("X", 4) + "cpu: B\n" + tree("X", 4), "2 different CPUs"},
	} {
		files := writeUp(t, c.results)
		if page := files["report.html"]; !strings.Contains(page, c.says) || strings.Contains(page, "NaN") || strings.Contains(page, "Inf") || !strings.HasPrefix(files["report.pdf"], "%PDF") {
			t.Errorf("%s: the report should say %q, and have no NaN", c.name, c.says)
		}
	}
}
