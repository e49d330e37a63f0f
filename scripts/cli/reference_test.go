package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
)

// The committed run is a released file: every later version must read all of it.
const referenceFile = repository + "/results/reference/" + results.FileName

func readReference(t *testing.T) (*results.Set, []*results.Series) {
	t.Helper()
	set, errRead := reader.ReadFiles(nil, referenceFile)
	series, errSeries := set.Series(results.DepthKey)
	if errRead != nil || errSeries != nil || len(set.Warnings) > 0 {
		t.Fatal(errRead, errSeries, set.Warnings)
	}
	return set, series
}

func TestTheReferenceRunOpensWhole(t *testing.T) {
	set, series := readReference(t)
	samples := 0
	for _, b := range set.Benchmarks {
		samples += len(b.Values(bench.UnitTime))
	}
	text := readText(t, referenceFile)
	if want := strings.Count(text, "\nBenchmark"); samples != want {
		t.Errorf("%d samples were read of %d", samples, want)
	}
	confirmations := 0
	for _, s := range series {
		confirmations += len(s.Confirmations)
		estimated := strings.Contains(text, `"`+s.Name+`","estimates"`)
		if s.Start == nil || s.Stop == nil || s.Run == nil || (s.Estimates != nil) != estimated {
			t.Errorf("%s has lost a note: %+v", s.Name, s.Notes)
		}
	}
	if want := strings.Count(text, `"confirmed":`); confirmations != want || want == 0 {
		t.Errorf("%d tests of forecasts were read of %d", confirmations, want)
	}
	var warnings strings.Builder
	if status := run(t.Context(), nil, io.Discard, &warnings, []string{"report", referenceFile, "--out", t.TempDir()}); status != 0 || warnings.Len() > 0 {
		t.Errorf("report: exit status %d: %s", status, &warnings)
	}
}

func TestTheReadmesCutoffsWereMeasuredInTheReferenceRun(t *testing.T) {
	set, _ := readReference(t)
	o, err := cutoffs.Find(set, results.DepthKey, 30)
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]string{
		"konane 8x8": "Konane 8x8", "konane 18x18": "Konane 18x18",
		"fanorona 9x5": "Fanorona 9x5", "fanorona 9x5 ply=step": "Fanorona 9x5, in steps",
	}
	readme := readText(t, repository+"/README.md")
	for _, b := range o.Boards {
		title, shown := rows[b.Label]
		if !shown {
			continue
		}
		delete(rows, b.Label)
		cutoffs := map[string]string{}
		for _, line := range b.Lines {
			if at, _ := line.Forecast.At(line.Forecast.Cutoff); at.Measured {
				cutoffs[line.Label] = strconv.Itoa(at.Depth)
			}
		}
		row := fmt.Sprintf("| %s | %s | %s | %s | %s |", title, cutoffs["tree"], cutoffs["minimax"], cutoffs["alphabeta"], cutoffs["pvs"])
		if !strings.Contains(readme, row) {
			t.Errorf("the README lacks the row %s", row)
		}
	}
	if len(rows) > 0 {
		t.Errorf("the reference run lacks %v", rows)
	}
}

func TestTheReferenceRunsSeriesCanBeRunAgain(t *testing.T) {
	const quick = 100_000 // nodes
	_, series := readReference(t)
	checked := 0
	for _, s := range series {
		var spec catalog.Spec
		if err := json.Unmarshal(s.Start.Spec, &spec); err != nil {
			t.Fatal(err)
		}
		subject, _, err := spec.Open()
		if err != nil || subject.Series() != s.Name {
			t.Fatalf("%s does not open as itself: %v", s.Name, err)
		}
		for _, p := range s.Points {
			// The counts of a search with a table may improve.
			if nodes := p.Median(bench.UnitNodes); nodes < quick && subject.TableBytes() == 0 {
				checked++
				if r, err := subject.Search(t.Context(), p.Depth); err != nil || float64(r.Nodes) != nodes {
					t.Errorf("%s at depth %d: %d nodes, %v; the file has %.0f", s.Name, p.Depth, r.Nodes, err, nodes)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no search was quick enough to check")
	}
}
