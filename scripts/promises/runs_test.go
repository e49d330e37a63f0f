package promises

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
)

// storedRun is the files of one run of a release, and what this version reads in them.
type storedRun struct {
	folder, text string
	set          *results.Set
	series       []*results.Series
}

func eachRun(t *testing.T, test func(*testing.T, storedRun)) {
	t.Helper()
	for _, folder := range glob(t, "testdata", "*", runsFolder, "*") {
		t.Run(folder, func(t *testing.T) {
			set, err := reader.ReadFiles(nil, folder)
			assert.NilError(t, err)
			series, err := set.Series(results.DepthKey)
			assert.NilError(t, err)
			assert.Assert(t, len(set.Warnings) == 0, set.Warnings)
			run := storedRun{folder: folder, set: set, series: series}
			for _, path := range glob(t, folder, "bench*.txt") {
				run.text += read(t, path)
			}
			test(t, run)
		})
	}
}

func TestEverySampleIsRead(t *testing.T) {
	eachRun(t, func(t *testing.T, run storedRun) {
		want, got := map[string][]float64{}, map[string][]float64{}
		for line := range strings.Lines(run.text) {
			if sample, ok := strings.CutPrefix(line, "Benchmark"); ok {
				words := strings.Fields(sample) // the name, the runs, and then each value and its unit
				for metric := range slices.Chunk(words[2:], 2) {
					value, err := strconv.ParseFloat(metric[0], 64)
					assert.NilError(t, err)
					key := words[0] + " " + metric[1]
					want[key] = append(want[key], value)
				}
			}
		}
		for _, b := range run.set.Benchmarks {
			for _, unit := range b.Units() {
				got[b.Name+b.Suffix+" "+unit] = b.Values(unit)
			}
		}
		assert.Assert(t, len(want) > 0)
		assert.DeepEqual(t, got, want)
	})
}

func TestEveryNoteIsRead(t *testing.T) {
	eachRun(t, func(t *testing.T, run storedRun) {
		written := map[string][]any{} // by series and kind
		for _, note := range notesIn(t, run.text) {
			series, _ := note["series"].(string)
			delete(note, "series")
			for kind, content := range note {
				written[series+" "+kind] = append(written[series+" "+kind], content)
			}
		}
		kept := map[string]any{" run": run.set.Runs}
		for _, s := range run.series {
			for kind, all := range map[string]any{"checked": s.Checks, "confirmed": s.Confirmations, "unrepeatable": s.Unrepeatable} {
				kept[s.Name+" "+kind] = all
			}
			// Of these, a series keeps only the latest.
			for kind, latest := range map[string]any{"start": s.Start, "stop": s.Stop, "estimates": s.Estimates} {
				if all := written[s.Name+" "+kind]; all != nil {
					written[s.Name+" "+kind], kept[s.Name+" "+kind] = all[len(all)-1:], []any{latest}
				}
			}
		}
		for key, notes := range written {
			text, err := json.Marshal(kept[key])
			assert.NilError(t, err)
			assertWithin(t, key, notes, decode(t, string(text)))
		}
	})
}

// assertWithin checks that the JSON value now has all that old has. It may have more fields.
func assertWithin(t *testing.T, path string, old, now any) {
	t.Helper()
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, field := range old {
			assertWithin(t, path+"."+name, field, fields[name])
		}
	case []any:
		items, _ := now.([]any)
		assert.Equal(t, len(items), len(old), path)
		for i, item := range old {
			assertWithin(t, fmt.Sprintf("%s[%d]", path, i), item, items[i])
		}
	default:
		assert.Equal(t, now, old, path)
	}
}

func TestAReportHasTheSameSeriesUnderTheSameNames(t *testing.T) {
	eachRun(t, func(t *testing.T, run storedRun) {
		want := readList(t, filepath.Join(run.folder, seriesFile))
		assert.DeepEqual(t, current.reportedSeries(t, run.folder), want)
		assert.Equal(t, len(run.series), len(want))
	})
}

// reportedSeries writes up a run, which must give no warning, and returns the series in its CSV.
func (p program) reportedSeries(t *testing.T, run string) (names []string) {
	t.Helper()
	out := t.TempDir()
	_, warnings := p.run(t, "", "report", run, "--out", out)
	assert.Equal(t, warnings, "")
	for _, row := range readCSV(t, out)[1:] {
		names = append(names, row[0])
	}
	return sortedSet(names)
}

func TestBuiltInSeriesRunAgainAsThemselves(t *testing.T) {
	const quick = 100_000 // nodes
	searched := 0
	eachRun(t, func(t *testing.T, run storedRun) {
		for _, s := range run.series {
			spec, err := plan.Recorded(s, nil)
			if s.Run.Settings.Exec != "" {
				assert.ErrorContains(t, err, "never run from a results file")
				continue
			}
			assert.NilError(t, err)
			subject, state, err := spec.Open()
			assert.NilError(t, err)
			assert.Equal(t, subject.Series(), s.Name)
			assert.Equal(t, state.Position(), s.Start.Position, s.Name)
			for _, p := range s.Points {
				// The counts of a search with a table may improve.
				if nodes := p.Median(bench.UnitNodes); nodes < quick && subject.TableBytes() == 0 {
					searched++
					r, err := subject.Search(t.Context(), p.Depth)
					assert.NilError(t, err)
					assert.Equal(t, float64(r.Nodes), nodes, "%s at depth %d", s.Name, p.Depth)
				}
			}
		}
	})
	assert.Assert(t, searched > 0, "no search was quick enough to check")
}
