// Package sweep deepens each of many series until it stops, and records every
// sample, and why each series stopped, as it goes.
//
// It keeps no state but its results file: what is left to do is worked out from
// what the file holds, so a sweep that was cut off carries on from there.
package sweep

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/journal"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Config is a sweep to carry out.
type Config struct {
	Entries []plan.Entry
	// Settings are stored with the results. The sweep fills in their Plan.
	Settings results.Settings
	// Survey, unless its Spend is zero, adds estimates of the depths not measured.
	Survey estimate.Options
	Remark string
	// Files are those of the program of Settings.Exec.
	Files source.Files
	// CheckPlay looks for faults in the entries that ask for that.
	CheckPlay func(context.Context, plan.Entry) (*results.PlayCheck, error)
}

// sweeper is a sweep in progress.
type sweeper struct {
	Config
	tracks  []*track
	sets    []*setTrack // one for each track, if the sweep is over sets
	sampler sampler.Sampler
	journal *journal.Journal
	meter   *progress.Meter
	turns   map[int]int // taken at each depth of the sets
	writer  *results.Writer
}

// Run adds to file what it does not yet hold of a sweep. earlier is what it does hold.
func Run(ctx context.Context, config Config, searches sampler.Sampler, file *journal.Journal, earlier *results.Set, meter *progress.Meter) error {
	s := &sweeper{Config: config, sampler: searches, journal: file, meter: meter, turns: map[int]int{}}
	s.chooseShard()
	if err := s.resume(ctx, earlier); err != nil {
		return err
	}
	phases := []func(context.Context) error{s.announce, s.deepen, s.repeat, s.estimate, s.estimateGames, s.check}
	if s.sets != nil {
		phases = []func(context.Context) error{s.announce, s.deepenSets, s.repeatSets, s.estimate, s.check}
	}
	for _, phase := range phases {
		if err := phase(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *sweeper) write(lines string) error {
	if err := s.journal.Append(s.writer.Headed(lines)); err != nil {
		return fmt.Errorf("%w; the results so far are kept, and the same command carries on", err)
	}
	return nil
}

// announce notes every series before any is measured, so that a file cut short
// still shows what is missing from it.
func (s *sweeper) announce(context.Context) error {
	var notes []results.Note
	listed := map[*positions.Set]bool{nil: true}
	for _, one := range s.tracks {
		if one.announced {
			continue
		}
		if !listed[one.Set] {
			listed[one.Set] = true
			notes = append(notes, results.SetNotes(one.Set.ID(), one.Set.Texts())...)
		}
		notes = append(notes, one.Note())
	}
	if len(notes) == 0 && len(s.tracks) > 0 {
		return nil
	}
	return s.write(results.Lines(notes...))
}

// deepen takes the first sample of each depth. It goes round the series a depth
// at a time, so that all are measured in the same conditions.
func (s *sweeper) deepen(ctx context.Context) error {
	for slices.ContainsFunc(s.tracks, (*track).open) {
		for _, one := range s.tracks {
			if one.open() {
				if err := s.goDeeper(ctx, one); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *sweeper) goDeeper(ctx context.Context, one *track) error {
	depth := one.nextDepth(s.Settings)
	if to := s.Settings.To; to > 0 && depth > to { // a trial, or an earlier sweep, has measured it
		return s.keep(one, to, sampler.Outcome{Stop: reached(to)})
	}
	if depth > search.MaxDepth {
		detail := fmt.Sprintf("no depth past %d can be searched", search.MaxDepth)
		return s.keep(one, depth, sampler.Outcome{Stop: &results.Stop{Reason: results.Failed, Depth: depth, Detail: detail}})
	}
	if expected, skip := s.clearlyTooLong(one, depth); skip {
		return s.keep(one, depth, sampler.Outcome{Stop: skipped(depth, expected, s.Settings.Limit)})
	}
	o, err := s.sample(ctx, one, depth)
	if err != nil {
		return err
	}
	if to := s.Settings.To; to > 0 && o.Metrics != nil { // every series is to have the same depths, complete or not
		if depth < to {
			o.Stop = nil
		} else if o.Stop == nil {
			o.Stop = reached(depth)
		}
		return s.keep(one, depth, o)
	}
	if o.Stop != nil && o.Stop.Reason == results.Complete && o.Stop.Depth < depth && !one.has(o.Stop.Depth) {
		// The sweep's step went past the first complete depth, so measure that one.
		depth = o.Stop.Depth
		o, err = s.sample(ctx, one, depth)
	}
	if err != nil {
		return err
	}
	return s.keep(one, depth, o)
}

func skipped(depth int, expected float64, limit time.Duration) *results.Stop {
	detail := fmt.Sprintf("skipped: about %s expected, against a limit of %s", units.Seconds(expected), units.Seconds(limit.Seconds()))
	return &results.Stop{Reason: results.Skipped, Depth: depth, Detail: detail}
}

func reached(depth int) *results.Stop {
	return &results.Stop{Reason: results.Reached, Depth: depth, Detail: "the last depth asked for"}
}

// clearlyTooLong also returns the seconds expected.
func (s *sweeper) clearlyTooLong(one *track, depth int) (float64, bool) {
	const fewestDepths, margin = 3, 1.5
	limit := s.Settings.Limit.Seconds()
	if s.Settings.NoSkip || len(one.Measured) < fewestDepths || one.MemoryMayRunOutBy(limit) {
		return 0, false
	}
	d, ok := forecast.Predict(one.Evidence, depth)
	return d.Seconds, ok && d.Low-one.StartUp() > margin*limit
}

// repeat takes the further samples, a round of all depths at a time. The series take each
// depth in turns, so that drift in the machine's speed falls on all alike.
func (s *sweeper) repeat(ctx context.Context) error {
	type due struct {
		*track
		depth int
	}
	for round := 1; round < s.Settings.Count; round++ {
		var all []due
		for _, one := range inTurn(s.tracks, round) {
			for _, m := range one.Measured {
				if !one.unrepeatable[m.Depth] && len(m.Seconds) <= round && len(m.Seconds) < samplesFor(s.Settings, m.Seconds[0]) {
					all = append(all, due{one, m.Depth})
				}
			}
		}
		slices.SortStableFunc(all, func(a, b due) int { return a.depth - b.depth })
		for _, next := range all {
			if err := s.sampleAgain(ctx, next.track, next.depth); err != nil {
				return err
			}
		}
	}
	return nil
}

// inTurn returns the series in the order of a turn. Every other turn goes backwards, so that
// neither going first nor a steady drift favours any of them.
func inTurn[T any](series []T, turn int) []T {
	series = slices.Clone(series)
	if turn%2 == 1 {
		slices.Reverse(series)
	}
	return series
}

func (s *sweeper) sampleAgain(ctx context.Context, one *track, depth int) error {
	o, err := s.sample(ctx, one, depth)
	if err != nil {
		return err
	}
	if o.Metrics == nil {
		// It fitted once, so the series stands. Trying until it fits again would keep only the lucky runs.
		s.meter.Say("%s: depth %d keeps the samples it has, as a repeat stopped: %s", one.Label(), depth, o.Stop.Detail)
		one.unrepeatable[depth] = true
		return s.write(results.Lines(results.Note{Series: one.Name, Unrepeatable: o.Stop}))
	}
	o.Stop = nil
	return s.keep(one, depth, o)
}

// check looks for faults, in a series that has failed too: that may show why.
func (s *sweeper) check(ctx context.Context) error {
	for _, one := range s.tracks {
		if !one.Check || one.checked {
			continue
		}
		found, err := s.CheckPlay(ctx, one.Entry)
		if err == nil {
			err = s.write(results.Lines(results.Note{Series: one.Name, PlayCheck: found}))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// samplesFor returns how many samples a search of the given seconds gets: all
// that were asked for if it is short, and fewer as it gets longer.
func samplesFor(settings results.Settings, seconds float64) int {
	if seconds > settings.Limit.Seconds() { // a trial, which had a limit of its own
		return 1
	}
	short := min(settings.Limit, time.Minute).Seconds() / 2
	return max(1, int(float64(settings.Count)*min(1, short/max(seconds, 1e-9))))
}

func (s *sweeper) sample(ctx context.Context, one *track, depth int) (sampler.Outcome, error) {
	s.show(fmt.Sprintf("%s, depth %d", one.Label(), depth))
	return s.sampler.Sample(ctx, one.Entry, depth, one.Measured)
}

// keep writes an outcome in one piece, and only then takes it into account.
func (s *sweeper) keep(one *track, depth int, o sampler.Outcome) error {
	var lines string
	if o.Metrics != nil {
		lines = results.ResultLine(results.NameAt(one.Name, depth)+one.suffix, o.Runs, o.Metrics)
	}
	if o.Checked != nil || o.Stop != nil {
		lines += results.Lines(results.Note{Series: one.Name, Checked: o.Checked, Stop: o.Stop})
	}
	if err := s.write(lines); err != nil {
		return err
	}
	one.take(depth, o)
	if o.Checked != nil && o.Checked.Difference != "" {
		s.meter.Say("%s: %s", one.Label(), o.Checked.Fault())
	}
	if o.Warning != "" {
		s.meter.Say("warning: %s: %s", one.Label(), o.Warning)
	}
	if o.Stop != nil {
		s.meter.Say("%s: %s", one.Label(), o.Stop)
	}
	return nil
}
