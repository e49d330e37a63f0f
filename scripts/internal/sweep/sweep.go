// Package sweep deepens each of many series until it stops, and records every
// sample, and why each series stopped, as it goes.
//
// It keeps no state but its results file: what is left to do is worked out from
// what the file holds, so a sweep that was cut off carries on from there.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/forecast"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
	"github.com/plybench/plybench/scripts/internal/supervise"
	"github.com/plybench/plybench/scripts/internal/survey"
	"github.com/plybench/plybench/scripts/internal/worker"
)

// Config is a sweep to carry out.
type Config struct {
	Plan     catalog.Plan
	Settings record.Settings
	// Check compares the program of Settings.Exec with the built-in searches.
	Check bool
	// Survey, unless its Spend is zero, adds estimates of the depths not measured.
	Survey survey.Options
	Remark string
}

// sweeper is a sweep in progress.
type sweeper struct {
	Config
	series     []*series
	source     source
	journal    *record.Journal
	supervisor *supervise.Supervisor
	meter      *progress.Meter
	// preamble is written before the next line, so that a run with nothing to
	// do leaves the file as it is.
	preamble string
}

// Run carries out what the file at path does not yet hold of a sweep, and returns
// all that it then holds.
func Run(ctx context.Context, config Config, path string, meter *progress.Meter) (set *record.Set, err error) {
	s := &sweeper{Config: config, meter: meter}
	if err := s.plan(); err != nil {
		return nil, err
	}
	if s.journal, set, err = record.OpenJournal(path); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.journal.Close()) }()
	if err := s.resume(set); err != nil {
		return nil, err
	}
	if s.supervisor, err = supervise.New(); err != nil {
		return nil, err
	}
	defer func() { _ = s.supervisor.Close() }() // the guard has nothing to lose
	if text := supervise.Shortcomings(); text != "" {
		meter.Say("warning: %s", text)
	}
	for _, phase := range []func(context.Context) error{s.announce, s.deepen, s.repeat, s.estimate} {
		if err := phase(ctx); err != nil {
			return nil, err
		}
	}
	return s.journal.Read()
}

func (s *sweeper) write(lines string) error {
	if err := s.journal.Append(s.preamble + lines); err != nil {
		return fmt.Errorf("%w; the results so far are kept, and the same command carries on", err)
	}
	s.preamble = ""
	return nil
}

// announce notes every series before any is measured, so that a file cut short
// still shows what is missing from it.
func (s *sweeper) announce(context.Context) error {
	var notes []record.Note
	for _, one := range s.series {
		if !one.announced {
			notes = append(notes, record.Note{Series: one.name, Start: one.start()})
		}
	}
	if len(notes) == 0 && len(s.series) > 0 {
		return nil
	}
	return s.write(record.Lines(notes...))
}

// deepen takes the first sample of each depth. It goes round the series a depth
// at a time, so that all are measured in the same conditions.
func (s *sweeper) deepen(ctx context.Context) error {
	for slices.ContainsFunc(s.series, (*series).open) {
		for _, one := range s.series {
			if one.open() {
				if err := s.goDeeper(ctx, one); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *sweeper) goDeeper(ctx context.Context, one *series) error {
	depth := one.nextDepth(s.Settings)
	if depth > search.MaxDepth {
		detail := fmt.Sprintf("no depth past %d can be searched", search.MaxDepth)
		return s.keep(one, depth, outcome{stop: &record.Stop{Reason: record.Failed, Depth: depth, Detail: detail}})
	}
	if expected, skip := s.clearlyTooLong(one, depth); skip {
		detail := fmt.Sprintf("skipped: about %s expected, against a limit of %v", human.Seconds(expected), s.Settings.Limit)
		return s.keep(one, depth, outcome{stop: &record.Stop{Reason: record.Skipped, Depth: depth, Detail: detail}})
	}
	o, err := s.sample(ctx, one, depth)
	if err == nil && o.stop != nil && o.stop.Reason == record.Complete && o.stop.Depth < depth && !one.has(o.stop.Depth) {
		// The sweep's step went past the first complete depth, so measure that one.
		depth = o.stop.Depth
		o, err = s.sample(ctx, one, depth)
	}
	if err == nil && s.Check && o.readings != nil && !one.differs {
		o.checked, err = check(ctx, one, depth, o.printed, s.Settings.Limit)
	}
	if err != nil {
		return err
	}
	return s.keep(one, depth, o)
}

// clearlyTooLong also returns the seconds expected.
func (s *sweeper) clearlyTooLong(one *series, depth int) (float64, bool) {
	const fewestDepths, margin = 3, 1.5
	limit := s.Settings.Limit.Seconds()
	if s.Settings.NoSkip || len(one.Measured) < fewestDepths || one.MemoryMayRunOutBy(limit) {
		return 0, false
	}
	d, ok := forecast.Predict(one.Evidence, depth)
	return d.Seconds, ok && d.Low > margin*limit
}

// repeat takes the further samples, a round of all series and depths at a time,
// so that drift in the machine's speed falls on all alike.
func (s *sweeper) repeat(ctx context.Context) error {
	for round := 1; round < s.Settings.Count; round++ {
		busy := false
		for _, one := range s.series {
			for _, m := range one.Measured {
				if one.unrepeatable[m.Depth] || len(m.Seconds) >= samplesFor(s.Settings, m.Seconds[0]) {
					continue
				}
				if busy = true; len(m.Seconds) <= round {
					if err := s.sampleAgain(ctx, one, m.Depth); err != nil {
						return err
					}
				}
			}
		}
		if !busy {
			break
		}
	}
	return nil
}

func (s *sweeper) sampleAgain(ctx context.Context, one *series, depth int) error {
	o, err := s.sample(ctx, one, depth)
	if err != nil {
		return err
	}
	if o.readings == nil {
		// It fitted once, so the series stands. Trying until it fits again would keep only the lucky runs.
		s.meter.Say("%s: depth %d keeps the samples it has, as a repeat stopped: %s", one.label(), depth, o.stop.Detail)
		one.unrepeatable[depth] = true
		return s.write(record.Lines(record.Note{Series: one.name, Unrepeatable: o.stop}))
	}
	o.stop = nil
	return s.keep(one, depth, o)
}

// samplesFor returns how many samples a search of the given seconds gets: all
// that were asked for if it is short, and fewer as it gets longer.
func samplesFor(settings record.Settings, seconds float64) int {
	if seconds > settings.Limit.Seconds() { // a trial, which had a limit of its own
		return 1
	}
	short := min(settings.Limit, time.Minute).Seconds() / 2
	return max(1, int(float64(settings.Count)*min(1, short/max(seconds, 1e-9))))
}

func (s *sweeper) estimate(ctx context.Context) error {
	for _, one := range s.series {
		if !s.wantsEstimates(one) {
			continue
		}
		s.show("sampling the tree of " + one.label())
		one.surveyed = true
		twin, found := s.source.twin(ctx, one)
		if !found {
			continue
		}
		request := worker.Request{Series: twin, Survey: &s.Survey, Limit: 4 * s.Survey.Spend}
		reply, err := worker.Ask(ctx, s.supervisor, request, s.Settings.Memory)
		if err != nil {
			return err
		}
		if reply.Breach != supervise.None || reply.Failure != "" {
			s.meter.Say("%s: sampling did not fit the limits, so its forecast fits a curve", one.label())
			continue
		}
		if len(reply.Estimates) == 0 {
			continue
		}
		if s.Plan.Foreign { // the twin's pace is not the program's
			for i := range reply.Estimates {
				reply.Estimates[i].Seconds = 0
			}
		}
		if err := s.write(record.Lines(record.Note{Series: one.name, Estimates: reply.Estimates})); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *sweeper) wantsEstimates(one *series) bool {
	if s.Survey.Spend <= 0 || one.surveyed {
		return false
	}
	return one.open() || len(one.Measured) > 0 && one.Stop.Reason != record.Complete && one.Stop.Reason != record.Failed
}

func (s *sweeper) sample(ctx context.Context, one *series, depth int) (outcome, error) {
	s.show(fmt.Sprintf("%s, depth %d", one.label(), depth))
	return s.source.sample(ctx, s.supervisor, one, depth)
}

// keep writes an outcome in one piece, and only then takes it into account.
func (s *sweeper) keep(one *series, depth int, o outcome) error {
	var lines string
	if o.readings != nil {
		lines = record.ResultLine(record.NameAt(one.name, depth)+one.suffix, o.runs, o.readings)
	}
	if o.checked != nil || o.stop != nil {
		lines += record.Lines(record.Note{Series: one.name, Checked: o.checked, Stop: o.stop})
	}
	if err := s.write(lines); err != nil {
		return err
	}
	one.take(depth, o)
	if o.checked != nil && o.checked.Difference != "" {
		s.meter.Say("%s: %s", one.label(), o.checked)
	}
	if o.stop != nil {
		s.meter.Say("%s: %s", one.label(), o.stop)
	}
	return nil
}
