package gate

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
)

// run is the part of a file that is judged. A file may hold several edits or commits of one
// program, and then only the last of them counts.
type run struct {
	*results.Set
	benchmarks []*results.Benchmark
	series     []*results.Series
	// superseded says that an earlier version of some program was left out.
	superseded      bool
	severalPrograms bool
}

func newRun(set *results.Set) run {
	r := run{Set: set}
	all, _ := set.Series(results.DepthKey) // the only error is that there are none
	lastSeries := map[likeness]*results.Series{}
	for _, s := range all {
		lastSeries[seriesLikeness(s)] = s
	}
	outdated := map[*results.Benchmark]bool{}
	for _, s := range all {
		if s.Program == lastSeries[seriesLikeness(s)].Program {
			r.series = append(r.series, s)
			continue
		}
		for _, p := range s.Points {
			outdated[p.Benchmark] = true
		}
	}
	last := map[likeness]*results.Benchmark{}
	for _, b := range set.Benchmarks {
		id := likeness{wholeName(b), b.Package, b.Program.Command, b.Program.Name, b.Machine}
		if !outdated[b] {
			outdated[last[id]], last[id] = true, b
		}
	}
	r.benchmarks = slices.DeleteFunc(slices.Clone(set.Benchmarks), func(b *results.Benchmark) bool { return outdated[b] })
	r.severalPrograms = slices.ContainsFunc(r.benchmarks, func(b *results.Benchmark) bool {
		return b.Program.Command != r.benchmarks[0].Program.Command || b.Program.Name != r.benchmarks[0].Program.Name
	})
	r.superseded = len(r.benchmarks) < len(set.Benchmarks)
	return r
}

func seriesLikeness(s *results.Series) likeness {
	return likeness{s.RecordedName(), s.Package, s.Program.Command, s.Program.Name, s.Machine}
}

// interrupted returns a series that a sweep began and did not bring to a stop, or nil.
func (r run) interrupted() *results.Series {
	for _, s := range r.series {
		if s.Interrupted() {
			return s
		}
	}
	return nil
}
