package sweep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// slice is how long one series works on its positions before another has a turn, so that
// drift in the machine's speed falls on all alike.
const slice = 400 * time.Millisecond

// fewestTurns is how many turns the series take at a depth, if it has the positions for that.
// A time is compared turn by turn, so these are the samples that its interval rests on.
const fewestTurns = 12

// setTrack is how far a series over a set has got. Positions are counted from 0.
type setTrack struct {
	*track
	depths  map[int]*depthProgress
	leftOut map[int]results.Stop
}

// depthProgress is what is known of each position at one depth.
type depthProgress struct {
	samples []uint16
	// seconds and nodes are those of the first sample.
	seconds []float32
	nodes   []float64
	// unfinished counts those whose game goes on past the cutoff, as far as is known.
	unfinished int
}

func newSetTrack(one *track) *setTrack {
	return &setTrack{one, map[int]*depthProgress{}, map[int]results.Stop{}}
}

func (t *setTrack) at(depth int) *depthProgress {
	if t.depths[depth] == nil {
		size := len(t.Set.Lines)
		t.depths[depth] = &depthProgress{samples: make([]uint16, size), seconds: make([]float32, size), nodes: make([]float64, size)}
	}
	return t.depths[depth]
}

func (d *depthProgress) add(position int, seconds, nodes float64, complete bool) {
	if d.samples[position] == 0 {
		d.seconds[position], d.nodes[position] = float32(seconds), nodes
	}
	if !complete {
		d.unfinished++
	}
	d.samples[position]++
}

// recall takes up what an earlier run recorded, and returns how many samples that is.
func (t *setTrack) recall(recorded *results.Series) (samples int) {
	for _, p := range recorded.SetPoints {
		t.suffix = p.Suffix
		nodes := p.ByPosition(bench.UnitNodes)
		for _, sample := range p.Readings(bench.UnitTime) {
			if sample.Position >= 1 && sample.Position <= len(t.Set.Lines) {
				t.at(p.Depth).add(sample.Position-1, sample.Value/1e9, nodes[sample.Position], false)
				samples++
			}
		}
	}
	for _, stop := range recorded.LeftOut {
		t.leftOut[stop.Position-1] = stop
	}
	return samples
}

// before returns what each position came to short of a depth, by which a program is found complete.
func (t *setTrack) before(depth int) sampler.History {
	depths := slices.Sorted(maps.Keys(t.depths))
	return func(i int) (measured []forecast.Measurement) {
		for _, earlier := range depths {
			if d := t.depths[earlier]; earlier < depth && d.samples[i] > 0 {
				measured = append(measured, forecast.Measurement{Depth: earlier, Seconds: []float64{float64(d.seconds[i])}, Nodes: d.nodes[i]})
			}
		}
		return measured
	}
}

// wanting returns the positions in a range that lack a sample of the given round at a depth.
func (t *setTrack) wanting(settings results.Settings, depth, round, from, to int) (wanted []int) {
	d := t.at(depth)
	for i := from; i < min(to, len(d.samples)); i++ {
		stop, out := t.leftOut[i]
		due := int(d.samples[i]) == round && (round == 0 || round < samplesFor(settings, float64(d.seconds[i])))
		if due && (!out || depth < stop.Depth) {
			wanted = append(wanted, i)
		}
	}
	return wanted
}

// deepenSets takes the first sample of every position, a depth at a time.
func (s *sweeper) deepenSets(ctx context.Context) error {
	for depth := s.Settings.From; ; depth = depthAfter(s.Settings, depth) {
		open := slices.DeleteFunc(slices.Clone(s.sets), func(t *setTrack) bool { return !t.open() })
		if len(open) == 0 {
			return nil
		}
		for _, t := range open {
			if err := s.skipHopeless(t, depth); err != nil {
				return err
			}
		}
		if err := s.round(ctx, open, depth, 0); err != nil {
			return err
		}
		for _, t := range open {
			if stop := t.stopAt(s.Settings, depth); stop != nil {
				if err := s.keep(t.track, depth, sampler.Outcome{Stop: stop}); err != nil {
					return err
				}
			}
		}
	}
}

// repeatSets takes the further samples.
func (s *sweeper) repeatSets(ctx context.Context) error {
	depths := map[int]*depthProgress{}
	for _, t := range s.sets {
		maps.Copy(depths, t.depths)
	}
	for round := 1; round < s.Settings.Count; round++ {
		for _, depth := range slices.Sorted(maps.Keys(depths)) {
			if err := s.round(ctx, s.sets, depth, round); err != nil {
				return err
			}
		}
	}
	return nil
}

// round gives each series a sample of the given round on every position that it can do. In each
// turn, the first series goes as far as it can in a slice, and the others search the same positions.
func (s *sweeper) round(ctx context.Context, sets []*setTrack, depth, round int) error {
	const mostAtOnce = 2000
	size := 0
	for _, t := range sets {
		size = max(size, len(t.Set.Lines))
	}
	stride := mostAtOnce
	if len(sets) > 1 {
		stride = min(stride, max(1, (size*s.Settings.Count+fewestTurns-1)/fewestTurns))
	}
	start := time.Now()
	for from, to := 0, 0; from < size; from = to {
		to = from + stride
		first := true
		for _, t := range inTurn(sets, s.turns[depth]) {
			for batch := t.wanting(s.Settings, depth, round, from, to); len(batch) > 0; batch = t.wanting(s.Settings, depth, round, from, to) {
				left := time.Duration(float64(time.Since(start)) * float64(size-from) / float64(max(from, 1)))
				s.meter.Update(fmt.Sprintf("this depth; %s, depth %d, position %d of %d", t.Label(), depth, batch[0]+1, len(t.Set.Lines)), left)
				outcomes, err := s.sampler.SampleEach(ctx, t.Entry, depth, batch, t.before(depth), slice)
				if err := cmp.Or(s.keepEach(t, depth, batch, outcomes), err); err != nil {
					return err
				}
				if first {
					first, to = false, batch[len(outcomes)-1]+1
					s.turns[depth]++
				}
			}
		}
	}
	return nil
}

// keepEach writes the outcomes of a batch in one piece, and takes them into account.
func (s *sweeper) keepEach(t *setTrack, depth int, batch []int, outcomes []sampler.Outcome) error {
	var lines strings.Builder
	for i, o := range outcomes {
		position, d := batch[i], t.at(depth)
		switch {
		case o.Metrics != nil:
			lines.WriteString(o.LineAt(results.NameAt(t.Name, depth)+t.suffix, position))
			d.add(position, o.Seconds(), o.Value(bench.UnitNodes), o.Stop != nil)
		case d.samples[position] > 0: // it fitted once, and keeps the samples that it has
			d.samples[position] = math.MaxUint16
		default:
			o.Stop.Position = position + 1
			t.leftOut[position] = *o.Stop
			lines.WriteString(results.Lines(results.Note{Series: t.Name, LeftOut: []results.Stop{*o.Stop}}))
		}
		if o.Checked != nil {
			o.Checked.Position = position + 1
			lines.WriteString(results.Lines(results.Note{Series: t.Name, Checked: o.Checked}))
		}
		if o.Warning != "" && position == 0 && depth == s.Settings.From {
			s.meter.Say("warning: %s: %s", t.Label(), o.Warning)
		}
	}
	if lines.Len() == 0 {
		return nil
	}
	return s.write(lines.String())
}

// skipHopeless leaves out the positions whose growth so far would take them far past the limit.
func (s *sweeper) skipHopeless(t *setTrack, depth int) error {
	const margin, timeable = 6, 1e-3
	last, before := t.depths[depth-s.Settings.Step], t.depths[depth-2*s.Settings.Step]
	if s.Settings.NoSkip || last == nil || before == nil {
		return nil
	}
	var batch []int
	var outcomes []sampler.Outcome
	for i, seconds := range last.seconds {
		_, out := t.leftOut[i]
		if out || t.at(depth).samples[i] > 0 || before.seconds[i] < timeable {
			continue
		}
		if expected := float64(seconds * seconds / before.seconds[i]); expected > margin*s.Settings.Limit.Seconds() {
			batch, outcomes = append(batch, i), append(outcomes, sampler.Outcome{Stop: skipped(depth, expected, s.Settings.Limit)})
		}
	}
	return s.keepEach(t, depth, batch, outcomes)
}

// stopAt returns why the series ends with a depth that it has been through, or nil. Unless a
// last depth was asked for, it ends once fewer than 19 positions in 20 are left.
func (t *setTrack) stopAt(settings results.Settings, depth int) *results.Stop {
	size, out := len(t.Set.Lines), 0
	var example results.Stop
	for _, stop := range t.leftOut {
		if stop.Depth <= depth {
			out++
			if out == 1 || stop.Position < example.Position {
				example = stop
			}
		}
	}
	switch {
	case out == size || settings.To == 0 && size-out < results.NineteenInTwenty(size):
		example.Detail = fmt.Sprintf("%d of %s were left out, such as number %d: %s", out, prose.Plural(size, "position"), example.Position, example.Detail)
		example.Depth, example.Position = depth, 0
		return &example
	case depth == settings.To:
		return reached(depth)
	case settings.To == 0 && t.at(depth).unfinished == 0:
		return results.CompleteAt(depth)
	case depthAfter(settings, depth) > search.MaxDepth:
		return reached(depth)
	}
	return nil
}
