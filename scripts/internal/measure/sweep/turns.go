package sweep

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
)

// slice is how long one series works on its positions before another has a turn, so that
// drift in the machine's speed falls on all alike.
const slice = 400 * time.Millisecond

// fewestTurns is how many turns the series take at a depth, if it has the positions for that.
// A time is compared turn by turn, so these are the samples that its interval rests on.
const fewestTurns = 12

// inTurns visits the positions that are due at a depth. In each turn, the first series goes as
// far as it can in a slice, and the others search the same positions.
func (s *sweeper) inTurns(depth int, due func(*series.Deepening) bool, visit func(*series.Deepening) error) error {
	size, now := 0, s.Survey.Clock
	for _, t := range s.tracks {
		size = max(size, len(t.positions))
	}
	stride := max(1, (size*s.Settings.Count+fewestTurns-1)/fewestTurns)
	start := now.Now()
	for from, to := 0, 0; from < size; from = to {
		to = from + stride
		order, began := slices.Clone(s.tracks), now.Now()
		if s.turns[depth]%2 == 1 { // so that neither going first nor a steady drift favours any series
			slices.Reverse(order)
		}
		var leader *track
		for _, t := range order {
			for i := from; i < min(to, len(t.positions)); i++ {
				if !due(t.positions[i]) {
					continue
				}
				s.showSearch(t, depth, i, time.Duration(float64(now.Since(start))*float64(size-from)/float64(max(from, 1))))
				if err := visit(t.positions[i]); err != nil {
					return err
				}
				if leader = cmp.Or(leader, t); leader == t && now.Since(began) > slice {
					to = i + 1
				}
			}
			if err := s.out.flush(); err != nil {
				return err
			}
		}
		if leader != nil {
			s.turns[depth]++
		}
	}
	return nil
}

// repeat takes the further samples, a round of all depths at a time.
func (s *sweeper) repeat(ctx context.Context) error {
	depths := map[int]bool{}
	for _, t := range s.tracks {
		for _, d := range t.positions {
			for _, m := range d.Measured {
				depths[m.Depth] = true
			}
		}
	}
	for round := 1; round < s.Settings.Count; round++ {
		for _, depth := range slices.Sorted(maps.Keys(depths)) {
			due := func(d *series.Deepening) bool {
				return len(d.Samples(depth)) <= round && s.trackOf[d.Entry].missing(s.Settings, d, depth) > 0
			}
			if err := s.inTurns(depth, due, func(d *series.Deepening) error { return s.sampleAgain(ctx, d, depth) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sweeper) sampleAgain(ctx context.Context, d *series.Deepening, depth int) error {
	o, err := s.policy.Search(ctx, d, depth, s.Settings.Limit)
	if err != nil {
		return err
	}
	t, note := s.trackOf[d.Entry], results.Note{}
	if !o.Sampled() { // It fitted once, so the series stands. Trying until it fits again would keep only the lucky runs.
		t.unrepeatable[attempt{d.Position, depth}] = true
		if d.Position == 0 {
			note.Unrepeatable = o.Stop
		}
		if d.Position == 0 || series.Crashed(*o.Stop) {
			s.meter.Say("%s: depth %d keeps the samples it has, as a repeat stopped: %s", t.Label(), depth, o.Stop.Detail)
		}
	}
	o.Stop = nil
	d.Take(o)
	return s.record(t, d, o, note)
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

// SamplesOfEach returns how many samples each position of a set needs, up to most. The positions
// of a large set are samples enough.
func SamplesOfEach(setSize, most int) int {
	const inAll = 60
	return max(1, min(most, inAll/setSize))
}
