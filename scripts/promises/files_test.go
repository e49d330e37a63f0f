package promises

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// storedRun is the files of one run of a release, and what this version reads in them.
type storedRun struct {
	folder, text string
	set          *results.Set
	series       []*results.Series
}

func TestReleasedFilesOpenWhole(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("testdata/*/*/bench*.txt")
	assert.Assert(t, err == nil && len(files) > 0)
	texts := map[string]string{}
	for _, path := range files {
		text, err := os.ReadFile(path)
		assert.NilError(t, err)
		texts[filepath.Dir(path)] += string(text)
	}
	for folder, text := range texts {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			set, err := resultfile.ReadFiles(nil, folder)
			assert.NilError(t, err)
			assert.Assert(t, len(set.Warnings) == 0, set.Warnings)
			run := storedRun{folder: folder, text: text, set: set}
			run.checkSamples(t)
			// A tournament or a run of matches has no series, and so no list of their names.
			if names, err := os.ReadFile(filepath.Join(folder, "series.txt")); err == nil {
				run.series, err = set.Series(results.DepthKey)
				assert.NilError(t, err)
				run.checkSeries(t, strings.Fields(string(names)))
			}
			run.checkNotes(t)
			run.checkCommand(t)
		})
	}
}

func (run storedRun) checkSamples(t *testing.T) {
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
			key := b.Name + b.Suffix + " " + unit
			for _, r := range b.Readings(unit) {
				got[key] = append(got[key], r.Value)
				if position := b.Name + b.Suffix + " position"; b.OverSet && unit == "ns/op" {
					got[position] = append(got[position], float64(r.Position))
				}
			}
		}
	}
	assert.Assert(t, len(want) > 0)
	assert.DeepEqual(t, got, want)
}

// checkSeries checks the names of the series, and that those of built-in searches run again as themselves.
func (run storedRun) checkSeries(t *testing.T, want []string) {
	const quick = 100_000 // nodes
	var names []string
	for _, s := range run.series {
		names = append(names, s.Name)
		spec, err := series.Recorded(s, []*programs.Program{new(programs.Host).Catalog()})
		if s.Run.Settings.Exec != "" {
			assert.ErrorContains(t, err, "never run from a results file")
			continue
		}
		if s.Positions != nil {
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
				r, err := subject.Search(t.Context(), p.Depth)
				assert.NilError(t, err)
				assert.Equal(t, float64(r.Nodes), nodes, "%s at depth %d", s.Name, p.Depth)
			}
		}
	}
	slices.Sort(names)
	assert.DeepEqual(t, names, want)
}

// writtenNotes reads the notes that still hold, by series and kind, without the reader that is under test.
func (run storedRun) writtenNotes(t *testing.T) map[string][]any {
	written := map[string][]any{}
	for line := range strings.Lines(run.text) {
		text, isNote := strings.CutPrefix(line, "# plybench ")
		if !isNote {
			continue
		}
		var note map[string]any
		assert.NilError(t, json.Unmarshal([]byte(text), &note))
		series, _ := note["series"].(string)
		for kind, content := range note {
			switch key := series + " " + kind; kind {
			case "series":
			case "reopened":
				written[series+" left_out"] = nil
			case "left_out":
				written[key] = append(written[key], content.([]any)...)
			case "set":
				written[key] = content.(map[string]any)["positions"].([]any)
			case "start", "stop", "estimates", "game", "play_check": // the latest replaces the others
				written[key] = []any{content}
			default:
				written[key] = append(written[key], content)
			}
		}
	}
	return written
}

func (run storedRun) checkNotes(t *testing.T) {
	kept := map[string]any{" run": run.set.Runs, " tournament": run.set.Tournaments, " bout": run.set.Bouts}
	for _, tournament := range run.set.Tournaments {
		kept[" entrant"] = tournament.Entrants
	}
	for _, s := range run.series {
		kept[" set"] = s.Positions
		for kind, notes := range map[string]any{
			"checked": s.Checks, "confirmed": s.Confirmations, "unrepeatable": s.Unrepeatable, "played": s.Played, "left_out": s.LeftOut,
			"start": []any{s.Start}, "stop": []any{s.Stop}, "estimates": []any{s.Estimates}, "game": []any{s.Game}, "play_check": []any{s.PlayCheck},
		} {
			kept[s.Name+" "+kind] = notes
		}
	}
	for key, notes := range run.writtenNotes(t) {
		text, err := json.Marshal(kept[key])
		assert.NilError(t, err)
		var now any
		assert.NilError(t, json.Unmarshal(text, &now))
		assertWithin(t, key, notes, now)
	}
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

// checkCommand checks that a run is written up with no warning, or only forecast if its report would take long.
func (run storedRun) checkCommand(t *testing.T) {
	const large = 20_000 // bytes
	args := []string{"report", run.folder, "--out", t.TempDir()}
	if len(run.text) > large {
		args = []string{"forecast", run.folder}
	}
	var warnings strings.Builder
	cmd := exec.CommandContext(t.Context(), "plybench", args...)
	cmd.Stderr = &warnings
	assert.NilError(t, cmd.Run(), &warnings)
	assert.Equal(t, warnings.String(), "")
}
