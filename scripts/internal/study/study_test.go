package study

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// swept returns the findings of a made-up sweep of p.
func swept(t *testing.T, p catalog.Plan) *cutoffs.Findings {
	t.Helper()
	entries, err := series.Plan{Plan: p}.Entries(t.Context(), new(programs.Host).Catalog())
	assert.NilError(t, err)
	text := results.Preamble(results.Settings{Plan: "p"}, "")
	for _, e := range entries {
		text += results.Lines(e.Note())
		for depth, ns := range []float64{1e3, 1e4, 1e5} {
			text += results.ResultLine(results.NameAt(e.Name, depth+1), 1, []bench.Metric{{Value: ns, Unit: bench.UnitTime}})
		}
	}
	set, err := resultfile.Read(strings.NewReader(text), "f")
	assert.NilError(t, err)
	findings, err := cutoffs.OfSweep(set, 30)
	assert.NilError(t, err)
	return findings
}

func saveProfile(t *testing.T, dir, prefix string) {
	t.Helper()
	function := &profile.Function{ID: 1, Name: "example.org/toy.Evaluate[go.shape.a/b.C]", Filename: filepath.Join(dir, "toy", "eval.go")}
	location := &profile.Location{ID: 1, Line: []profile.Line{{Function: function}}}
	cpu := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, {Type: "cpu", Unit: "nanoseconds"}},
		Sample:     []*profile.Sample{{Location: []*profile.Location{location}, Value: []int64{70, 7e8}}},
		Function:   []*profile.Function{function}, Location: []*profile.Location{location},
		Comments: []string{hotspots.TitleMark + "toy"},
		Mapping:  []*profile.Mapping{{ID: 1, File: filepath.Join(dir, "plybench")}},
	}
	hot, err := hotspots.Summarise(cpu, "toy")
	assert.NilError(t, err)
	assert.NilError(t, SaveProfiles(files.NewWriter(t.Errorf), dir, prefix, runner.Profile{CPU: cpu, Allocations: &profile.Profile{}}, hot))
}

func TestWhichFileGoesWhere(t *testing.T) {
	s := Study{Out: t.TempDir(), Name: "a run", Fonts: new(chart.Fonts), Writer: files.NewWriter(t.Errorf)}
	saveProfile(t, s.folder(profilesFolder), "toy-")
	assert.NilError(t, s.writeUp(swept(t, catalog.Plan{Algos: []string{"minimax"}})))
	var files strings.Builder
	assert.NilError(t, fs.WalkDir(os.DirFS(s.Out), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files.WriteString(path + "\n")
		}
		return err
	}))
	golden.Assert(t, files.String(), "files.golden")
	page, err := os.ReadFile(filepath.Join(s.Results(), "report.html"))
	assert.NilError(t, err)
	assert.Assert(t, bytes.Contains(page, []byte("toy.Evaluate")), "the report lacks the profile")

	assert.Equal(t, s.File(), filepath.Join(s.Out, "results", "a run", "bench.txt"))
	assert.Equal(t, ProfilesBeside(s.File()), filepath.Join(s.Out, "profiles", "a run"))
	assert.Equal(t, ProfilesBeside(filepath.Join("elsewhere", "a run", "bench.txt")), "")
	s.Settings.Shard, s.Settings.Shards = 3, 8
	assert.Equal(t, filepath.Base(s.File()), "bench-3-of-8.txt")
}

func TestAProfileLoadsFromItsFolderAndHoldsNoPath(t *testing.T) {
	dir := t.TempDir()
	_, _, err := LoadProfile(dir)
	assert.ErrorContains(t, err, "holds 0 files named *cpu.pprof")
	saveProfile(t, dir, "a-")
	cpu, hot, err := LoadProfile(dir)
	assert.NilError(t, err)
	assert.Equal(t, hot.Samples, int64(70))
	assert.Equal(t, cpu.Mapping[0].File, "plybench")
	assert.Equal(t, cpu.Function[0].Filename, "example.org/toy/eval.go")
	saveProfile(t, dir, "b-")
	_, _, err = LoadProfile(dir)
	assert.ErrorContains(t, err, "holds 2 files")
}

func TestWhichSeriesIsProfiled(t *testing.T) {
	g, err := catalog.FindGame("konane")
	assert.NilError(t, err)
	for _, c := range []struct {
		sizes, algos string
		shards       int
		want         string
	}{
		{"6 8 10", "minimax alphabeta pvs", 0, "konane 8x8 pvs"},
		{"6 8", "minimax alphabeta", 0, "konane 8x8 alphabeta"},
		{"6", "tree minimax", 0, "konane 6x6 minimax"},
		{"8", "tree", 0, ""},
		{"8", "pvs", 2, "konane 8x8 pvs"},
		{"6", "pvs", 2, ""},
	} {
		var s Study
		s.Settings.Shards, s.Entries = c.shards, []series.Entry{{Program: new(programs.Host).Catalog()}}
		chosen := ""
		if line, ok := s.worthProfiling(swept(t, catalog.Plan{Sizes: strings.Fields(c.sizes), Algos: strings.Fields(c.algos)}).Lines(), g); ok {
			chosen = results.Label(line.Name)
		}
		assert.Equal(t, chosen, c.want, "%+v", c)
	}
}

func TestWhatWasAddedBeforeAFailureIsKept(t *testing.T) {
	path, failure := filepath.Join(t.TempDir(), results.FileName), errors.New("stopped")
	_, err := AddTo(path, func(file *resultfile.Journal, _ *results.Set) error {
		return errors.Join(file.Append(results.Preamble(results.Settings{}, "")+"BenchmarkA 1 5 ns/op\n"), failure)
	})
	assert.ErrorIs(t, err, failure)
	set, err := AddTo(path, func(file *resultfile.Journal, earlier *results.Set) error {
		assert.Equal(t, len(earlier.Benchmarks), 1)
		return file.Append("BenchmarkB 1 5 ns/op\n")
	})
	assert.NilError(t, err)
	assert.Equal(t, len(set.Benchmarks), 2)
}
