package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
)

// lookCloser shares the time until a share of the whole among the positions that now look costliest.
func (s *surveyor) lookCloser(ctx context.Context, count int, until float64) error {
	target := s.targetOf(&s.Survey.Survey)
	below, above := s.At(max(target-1, 1), forecast.TailWeights{}), s.At(target, forecast.TailWeights{})
	order := s.byCost(func(i int) float64 { return below.Means[i] + above.Means[i] })
	// The few costliest games would otherwise take all the looks, and a percentile needs more of them.
	mostInAGroup, looks := max(2, count/12), map[int]int{}
	order = slices.DeleteFunc(order, func(i int) bool {
		looks[s.Positions[i].Group]++
		return looks[s.Positions[i].Group] > mostInAGroup
	})
	// The costliest of each phase come first, as a phase that looks cheap may yet grow the fastest.
	inPhase := map[int]int{}
	var leaders, others []int
	for _, i := range order {
		phase := forecast.PhaseOf(s.Positions[i].Ply)
		inPhase[phase]++
		if inPhase[phase] <= count/16 {
			leaders = append(leaders, i)
		} else {
			others = append(others, i)
		}
	}
	order = append(leaders, others...)[:min(count, len(order))]
	for n, i := range order {
		spend := s.left(until) / time.Duration(len(order)-n)
		if spend <= 0 {
			break
		}
		if err := s.look(ctx, i, spend); err != nil {
			return err
		}
	}
	s.setPace()
	return nil
}

func (s *surveyor) look(ctx context.Context, i int, spend time.Duration) error {
	here, err := s.subject.At(s.States[i])
	if err != nil {
		return err
	}
	const beyondBudget = 8 // so that the estimates reach the depths after the cutoff
	found, err := sampleTree(ctx, s.entry.From(s.States[i]), here, Options{Clock: s.options.Clock, Budget: beyondBudget * s.options.Budget, Spend: spend, Broad: true})
	if err != nil || len(found.Samples) == 0 || len(found.Estimates) == 0 {
		return err
	}
	for _, sample := range found.Samples[max(0, len(found.Samples)-2):] {
		s.time(sample.Cutoff, sample.Seconds(), sample.Nodes())
	}
	if last := found.Samples[len(found.Samples)-1]; last.Value(bench.UnitPeak) == last.Nodes() && last.Value(bench.UnitBytes) > last.Nodes() {
		s.BytesPerNode = last.Value(bench.UnitBytes) / last.Nodes()
	}
	look := s.Positions[i]
	look.Sizes, look.Known = []float64{0}, len(found.Samples)
	for _, e := range found.Estimates {
		look.Sizes = append(look.Sizes, math.Log(e.Nodes))
		if e.Spread < nearlyKnown || s.Visits == search.WholeTree {
			look.Known = max(look.Known, e.Depth)
		}
		if e.Complete {
			look.CompleteAt = e.Depth
		}
	}
	s.extend(&look)
	if look.Known >= max(s.Shallow, s.Positions[i].Known) || look.CompleteAt > 0 && look.CompleteAt <= look.Known {
		s.Positions[i] = look
	}
	return nil
}

// extend carries a position's sizes on to the deepest depth, at their last share of the guide's growth.
func (s *surveyor) extend(p *forecast.Surveyed) {
	guide := func(depth int) float64 { return p.Guide[min(max(depth, 0), len(p.Guide)-1)] }
	last := len(p.Sizes) - 1
	share := min((p.Sizes[last]-p.Sizes[max(last-2, 0)])/max(guide(last)-guide(last-2), 1e-9), 1)
	for depth := last + 1; depth <= min(s.Deepest, cmp.Or(p.CompleteAt, s.Deepest)); depth++ {
		p.Sizes = append(p.Sizes, max(p.Sizes[depth-1], p.Sizes[max(depth-2, 0)]+share*(guide(depth)-guide(depth-2))))
	}
}
