package gate

import (
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// The units of rows about how far a sweep got: how deep, and through how much of a set.
const (
	unitDepth     = "depth"
	unitPositions = "positions"
)

// onSharedPositions leaves out the positions of a set that only one side finished, or else
// giving up the hardest would pass for a gain. It adds a row if some no longer finish.
func (c *comparison) onSharedPositions(p pair) pair {
	if !p.before.OverSet {
		return p
	}
	shared := pair{p.before.OnlyOn(p.after), p.after.OnlyOn(p.before)}
	if was, still := len(p.before.ByPosition(bench.UnitTime)), len(shared.before.ByPosition(bench.UnitTime)); still < was {
		row := p.row(unitPositions, float64(was), float64(still))
		row.Verdict, row.Reason, row.glaring = Undecided, "no longer finishes "+human.Plural(was-still, "position"), true
		c.rows = append(c.rows, row)
	}
	return shared
}

// compareStops adds a row for each series that now stops short of a depth that it used to
// reach, or that has begun to fail. It returns the vanished benchmarks that no stop explains.
func (c *comparison) compareStops(vanished []*results.Benchmark) []*results.Benchmark {
	unexplained := map[*results.Benchmark]bool{}
	for _, b := range vanished {
		unexplained[b] = true
	}
	earlier := map[string][]*results.Series{}
	for _, s := range c.before.series {
		earlier[s.RecordedName()] = append(earlier[s.RecordedName()], s)
	}
	for _, now := range c.after.series {
		if now.Stop == nil {
			continue
		}
		was := namesake(earlier[now.RecordedName()], now)
		row := &Row{Name: now.RecordedName(), Package: now.Package, Unit: unitDepth, Old: deepest(was), New: deepest(now)}
		lost := slices.DeleteFunc(slices.Clone(was.Swept()), func(p results.Point) bool {
			return p.Depth < now.Stop.Depth || !unexplained[p.Benchmark]
		})
		if len(lost) > 0 {
			row.Verdict, row.Reason = c.judgeStop(was, now, lost[0])
		} else if failure := newFailure(was, now); failure != nil {
			row.Verdict, row.Reason = Undecided, failure.String()
		}
		if row.Verdict == "" {
			continue
		}
		row.glaring = row.Verdict == Undecided
		c.rows = append(c.rows, row)
		for _, p := range lost {
			delete(unexplained, p.Benchmark)
		}
	}
	return slices.DeleteFunc(vanished, func(b *results.Benchmark) bool { return !unexplained[b] })
}

// namesake picks the old series that is most like now. It is empty if there is none.
func namesake(candidates []*results.Series, now *results.Series) *results.Series {
	for _, alike := range []func(*results.Series) bool{
		func(s *results.Series) bool { return seriesLikeness(s) == seriesLikeness(now) },
		func(s *results.Series) bool { return s.Program.Command == now.Program.Command },
		func(*results.Series) bool { return true },
	} {
		if i := slices.IndexFunc(candidates, alike); i >= 0 {
			return candidates[i]
		}
	}
	return &results.Series{}
}

func deepest(s *results.Series) float64 {
	if points := s.Swept(); len(points) > 0 {
		return float64(points[len(points)-1].Depth)
	}
	return 0
}

// judgeStop weighs the loss of a depth. It gives no verdict if the stop says nothing of the program.
func (c *comparison) judgeStop(was, now *results.Series, lost results.Point) (Verdict, string) {
	var limits results.Settings // zero where the file does not give them
	if now.Run != nil {
		limits = now.Run.Settings
	}
	stop := now.Stop.String()
	// The old search must have had room to spare, or the same program might have stopped too.
	tight := func(unit string, limit float64) bool {
		return limit > 0 && lost.Median(unit)*max(roomToSpare, 1+c.Threshold) > limit
	}
	switch reason := now.Stop.Reason; {
	case reason == results.Failed:
		return Regression, stop
	case reason == results.OutOfMemory && tight(bench.UnitResident, float64(limits.Memory)):
		return Undecided, stop + ", and was near that limit or past it before"
	case reason == results.OutOfMemory:
		return Regression, stop
	case reason != results.OutOfTime && reason != results.Skipped, !c.sameMachine(was.Machine, now.Machine):
		return "", ""
	case tight(bench.UnitTime, float64(limits.Limit)):
		return Undecided, stop + ", and was near that limit or past it before"
	case reason == results.Skipped:
		return Undecided, stop + "; --no-skip would measure it"
	}
	return Regression, stop
}

// roomToSpare is the factor by which one sample must be under a limit for noise not to take the next one over it.
const roomToSpare = 1.5

// newFailure returns a failure of now that the old series did not have by that depth, or nil.
func newFailure(was, now *results.Series) *results.Stop {
	failures := func(s *results.Series) []results.Stop {
		stops := slices.Clone(s.Unrepeatable)
		if s.Stop != nil {
			stops = append(stops, *s.Stop)
		}
		return slices.DeleteFunc(stops, func(stop results.Stop) bool { return stop.Reason != results.Failed })
	}
	for _, failure := range failures(now) {
		if !slices.ContainsFunc(failures(was), func(old results.Stop) bool { return old.Depth <= failure.Depth }) {
			return &failure
		}
	}
	return nil
}
