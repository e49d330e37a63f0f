package estimate

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
)

// sampleGuides shows how the branching below each position will change. Those that there
// is no time for take the shape of a neighbour.
func (s *surveyor) sampleGuides(ctx context.Context) error {
	order := s.byCost(func(i int) float64 { return s.Positions[i].Shallow })
	if err := s.chooseDeepest(ctx, order[0]); err != nil {
		return err
	}
	// The costliest matter most, but every few turns go to any other, to show how its phase grows.
	const turns = 4
	others := rand.New(rand.NewPCG(surveySeed, 1)).Perm(len(order))
	var queue []int
	for n, i := range order {
		queue = append(queue, i)
		if n%turns == 0 {
			queue = append(queue, others[n])
		}
	}
	for n, i := range queue {
		if n > 0 && s.left(guidesBy) < 0 {
			break
		}
		if err := s.sampleGuide(ctx, i); err != nil {
			return err
		}
	}
	s.borrowShapes()
	return nil
}

// chooseDeepest looks far enough past the budget for the cheaper phases of a game.
func (s *surveyor) chooseDeepest(ctx context.Context, costliest int) error {
	const beyond = 6
	s.Deepest = search.MaxDepth
	sizes, _, err := s.guideOf(ctx, costliest)
	if err != nil {
		return err
	}
	probe := s.Survey.Survey
	probe.Positions, probe.Groups = []forecast.Surveyed{s.Positions[costliest]}, 1
	probe.Positions[0].Group, probe.Positions[0].Guide, probe.Deepest = 0, sizes, len(sizes)
	reach := s.targetOf(&probe)
	s.Deepest = min(reach+reach/2+beyond, search.MaxDepth)
	return nil
}

// guideOf returns the sizes of a position's whole tree or, for a search that prunes, a blend of those with
// its minimal tree's, which has about half the growth. It also returns the depth by which every game has ended, or 0.
func (s *surveyor) guideOf(ctx context.Context, i int) (sizes []float64, completeAt int, err error) {
	const ofWhole, ofMinimal = 0.45, 1.1
	here, err := s.subject.At(s.States[i])
	if err != nil {
		return nil, 0, err
	}
	// The least spend gives one walk of the smallest crowd.
	whole, completeAt, err := Sampler(treesize.Of(here).EstimateMinimax).Sizes(ctx, s.Deepest, 1, uint64(i))
	for depth := range len(whole) {
		sizes = append(sizes, whole[depth])
	}
	if err != nil || s.Visits == search.WholeTree {
		return sizes, completeAt, err
	}
	minimal, _, err := Sampler(treesize.Of(here).EstimateMinimal).Sizes(ctx, s.Deepest, 1, uint64(i))
	for depth := range sizes {
		sizes[depth] = ofWhole*sizes[depth] + ofMinimal*minimal[min(depth, len(minimal)-1)]
	}
	return sizes, completeAt, err
}

func (s *surveyor) sampleGuide(ctx context.Context, i int) (err error) {
	p := &s.Positions[i]
	if p.Guide != nil {
		return nil
	}
	var completeAt int
	p.Guide, completeAt, err = s.guideOf(ctx, i)
	p.CompleteAt = cmp.Or(p.CompleteAt, completeAt)
	return err
}

// borrowShapes gives a position with no guide that of the one most like it.
func (s *surveyor) borrowShapes() {
	sampled := slices.DeleteFunc(slices.Clone(s.Positions), func(p forecast.Surveyed) bool { return p.Guide == nil })
	for i := range s.Positions {
		p := &s.Positions[i]
		if p.Guide != nil {
			continue
		}
		unlike := func(other forecast.Surveyed) float64 {
			return math.Abs(other.Shallow-p.Shallow) + math.Abs(float64(other.Ply-p.Ply))/8
		}
		nearest := slices.MinFunc(sampled, func(a, b forecast.Surveyed) int { return cmp.Compare(unlike(a), unlike(b)) })
		p.Guide = nearest.Guide
		if p.CompleteAt == 0 && nearest.CompleteAt > s.Shallow {
			p.CompleteAt = nearest.CompleteAt
		}
	}
}
