// Package sweep deepens each of many series until it stops, and records every
// sample, and why each series stopped, as it goes.
//
// It keeps no state but its results file: what is left to do is worked out from
// what the file holds, so a sweep that was cut off carries on from there.
package sweep

import (
	"cmp"
	"context"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/check"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Config is a sweep to carry out.
type Config struct {
	// Entries may be of several programs, which then take turns.
	Entries []series.Entry
	// Settings are stored with the results. The sweep adds each program's identity and plan.
	Settings results.Settings
	// Survey, unless its Spend is zero, adds estimates of the depths not measured.
	Survey estimate.Options
	Remark string
	// CheckFigures compares the figures that a program prints with ours.
	CheckFigures bool
}

// sampleTime is how long a short search is repeated for, to make one sample.
const sampleTime = 15 * time.Millisecond

// sweeper is a sweep in progress.
type sweeper struct {
	Config
	policy  series.Policy
	tracks  []*track
	trackOf map[*series.Entry]*track
	out     recorder
	meter   *progress.Meter
	// turns counts those that were taken at each depth.
	turns map[int]int
}

// Run adds to file what it does not yet hold of a sweep. earlier is what it does hold.
func Run(ctx context.Context, config Config, file *resultfile.Journal, earlier *results.Set, meter *progress.Meter) error {
	s := &sweeper{Config: config, trackOf: map[*series.Entry]*track{}, out: recorder{file: file, clock: config.Survey.Clock}, meter: meter, turns: map[int]int{}}
	s.policy = series.Policy{
		From: s.Settings.From, Step: s.Settings.Step, To: s.Settings.To, Isolate: true, Repeat: sampleTime, Allow: s.allow, Turns: s.deeperInTurns,
		Keep: func(d *series.Deepening, o *series.Outcome) error { return s.keepFirst(ctx, d, o) },
	}
	for _, warning := range earlier.Warnings {
		meter.Say("warning: %s", warning)
	}
	if err := s.resume(ctx, earlier); err != nil {
		return err
	}
	for _, phase := range []func(context.Context) error{s.announce, s.deepen, s.repeat, s.estimate, s.check} {
		if err := phase(ctx); err != nil {
			return cmp.Or(s.out.flush(), err)
		}
	}
	return s.out.flush()
}

// announce notes every series before any is measured, so that a file cut short
// still shows what is missing from it.
func (s *sweeper) announce(context.Context) error {
	listed := map[*positions.Set]bool{nil: true}
	for _, t := range s.tracks {
		if t.announced {
			continue
		}
		var notes []results.Note
		if !listed[t.Set] {
			listed[t.Set], notes = true, results.SetNotes(t.Set.ID(), t.Set.Texts())
		}
		if err := s.out.add(t.writer, results.Lines(append(notes, t.Note())...)); err != nil {
			return err
		}
	}
	return s.out.flush()
}

// deepen takes the first sample of each depth.
func (s *sweeper) deepen(ctx context.Context) error {
	var all []*series.Deepening
	for _, t := range s.tracks {
		all = append(all, t.positions...)
	}
	err := s.policy.Deepen(ctx, all...)
	for _, t := range s.tracks {
		if err == nil && t.stop == nil { // a trial or an earlier sweep has measured the last depth, or there is no deeper one
			err = s.end(t, reached(cmp.Or(s.Settings.To, t.deepest())))
		}
	}
	return err
}

// deeperInTurns visits the positions at a depth, and then ends the sets that go no deeper.
func (s *sweeper) deeperInTurns(depth int, visit func(*series.Deepening) error) error {
	err := s.inTurns(depth, func(d *series.Deepening) bool { return d.Open() && s.isDue(d, depth) }, visit)
	for _, t := range s.tracks {
		if err == nil && t.Set != nil && t.stop == nil {
			err = s.end(t, t.stopOfSet(s.Settings, depth))
		}
	}
	return err
}

// isDue reports whether a depth is still to be tried. All the positions of a set have the same depths, so they leave none out.
func (s *sweeper) isDue(d *series.Deepening, depth int) bool {
	if d.Samples(depth) != nil {
		return false
	}
	if s.Settings.EvenPast == 0 || depth%2 == 0 || depth == s.Settings.To || d.Position > 0 {
		return true
	}
	before, known := forecast.Predict(d.Evidence, depth-1)
	return !known || before.Seconds <= s.Settings.EvenPast.Seconds()
}

func (s *sweeper) allow(d *series.Deepening, depth int) (time.Duration, *results.Stop) {
	limit := s.Settings.Limit
	if !s.Settings.NoSkip && s.hopeless(d, depth) {
		detail := "skipped: expected to take well over the limit of " + human.Seconds(limit.Seconds())
		return 0, &results.Stop{Reason: results.Skipped, Depth: depth, Detail: detail}
	}
	return limit, nil
}

// hopeless reports whether a search would clearly pass the limit.
func (s *sweeper) hopeless(d *series.Deepening, depth int) bool {
	limit := s.Settings.Limit.Seconds()
	if d.Position > 0 { // a set has too many for a forecast of each
		const margin, timeable = 6, 1e-3
		last, before := d.Samples(depth-s.Settings.Step), d.Samples(depth-2*s.Settings.Step)
		if last == nil || before == nil || before[0] < timeable {
			return false
		}
		return last[0]*last[0]/before[0] > margin*limit
	}
	const fewestDepths, margin = 3, 1.2
	if len(d.Measured) < fewestDepths || d.MemoryMayRunOutBy(limit) {
		return false
	}
	predicted, ok := forecast.Predict(d.Evidence, depth)
	return ok && predicted.Low-d.StartUp() > margin*limit
}

func reached(depth int) *results.Stop {
	return &results.Stop{Reason: results.Reached, Depth: depth, Detail: "the last depth asked for"}
}

// keepFirst settles what the first outcome at a depth means for its series, and records it.
func (s *sweeper) keepFirst(ctx context.Context, d *series.Deepening, o *series.Outcome) (err error) {
	t, to := s.trackOf[d.Entry], s.Settings.To
	switch complete := o.Sampled() && o.Stop != nil; {
	case complete && d.Position > 0: // all the positions of a set have the same depths
		t.complete[o.Cutoff]++
		o.Stop = nil
	case complete && o.Cutoff < to: // and so do all series, where the last is given
		o.Stop = nil
	case complete && to == 0 && o.Stop.Depth < o.Cutoff && d.Samples(o.Stop.Depth) == nil:
		*o, err = s.policy.Search(ctx, d, o.Stop.Depth, s.Settings.Limit) // the step went past the first complete depth
	case o.Sampled() && d.Position == 0 && o.Cutoff == to:
		o.Stop = cmp.Or(o.Stop, reached(to))
	}
	note := results.Note{}
	if err == nil && o.Sampled() && t.figures != nil {
		note.Checked, err = t.figures.Compare(ctx, d, *o)
	}
	if err != nil {
		return err
	}
	if o.Stop != nil && d.Position > 0 {
		o.Stop.Position = d.Position
		note.LeftOut = []results.Stop{*o.Stop}
	}
	if err := s.record(t, d, *o, note); err != nil || d.Position > 0 {
		return err
	}
	return s.end(t, o.Stop)
}

// record writes any sample and any note in one piece, and says what the user should know of them.
func (s *sweeper) record(t *track, d *series.Deepening, o series.Outcome, note results.Note) error {
	lines := ""
	if o.Sampled() {
		lines = o.ResultLine(t.Name, t.suffix, d.Position)
	}
	if note.Checked != nil || note.LeftOut != nil || note.Unrepeatable != nil {
		note.Series = t.Name
		lines += results.Lines(note)
	}
	if c := note.Checked; c != nil && c.Difference != "" && d.Position == 0 {
		s.meter.Say("%s: %s", t.Label(), c.Fault())
	}
	if o.Sampled() && o.Warning != "" && !t.warned {
		t.warned = true
		s.meter.Say("warning: %s: %s", t.Label(), o.Warning)
	}
	t.secondsToStop = -1
	return s.out.add(t.writer, lines)
}

// end records the stop of a series, unless that is nil.
func (s *sweeper) end(t *track, stop *results.Stop) error {
	if stop == nil {
		return nil
	}
	t.close(stop)
	if err := s.note(t, results.Note{Stop: stop}); err != nil {
		return err
	}
	s.meter.Say("%s: %s", t.Label(), stop)
	return nil
}

func (s *sweeper) note(t *track, note results.Note) error {
	note.Series = t.Name
	return cmp.Or(s.out.add(t.writer, results.Lines(note)), s.out.flush())
}

// check looks for faults, in a series that has failed too: that may show why.
func (s *sweeper) check(ctx context.Context) error {
	options := check.Defaults()
	options.Unasked, options.Clock = true, s.Survey.Clock
	options.Time = min(max(6*min(s.Settings.Limit, time.Minute), 3*time.Second), options.Time) // so that a quick study stays quick
	options.Limit = min(options.Limit, options.Time/3)
	for _, t := range s.tracks {
		if !t.Check || t.checked {
			continue
		}
		entry := *t.Entry
		entry.Set = nil // its positions were chosen to be timed, and may be slow
		found, err := check.Moves(ctx, entry, options, s.meter)
		if err == nil {
			err = s.note(t, results.Note{PlayCheck: found})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
