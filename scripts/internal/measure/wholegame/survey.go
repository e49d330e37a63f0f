// Package wholegame finds out what the costliest moves of a game, or the costliest positions
// of a set, will cost, in a small part of the time that searching them would take.
//
// It searches many positions to a shallow depth, ranks them by cheap estimates, and spends
// the rest of its time on ever fewer of the costliest, as they decide the answer.
package wholegame

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/tail"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/results"
)

// The shares of the time by which each stage has ended. The last takes the rest.
const (
	shallowBy = 0.3
	wholeBy   = 0.42
	closerBy  = 0.65
)

// How many positions get a closer look, and how many of those the closest.
const (
	closerLooks  = 64
	closestLooks = 14
)

// nearlyKnown is the spread of an estimate that is as good as a search, beside the other errors of a survey.
const nearlyKnown = 0.1

// DefaultSpend is the time that a survey takes unless told otherwise.
func DefaultSpend(budget time.Duration) time.Duration { return max(budget/4, time.Second) }

// Survey is a [tail.Survey], with the positions that it is about.
type Survey struct {
	tail.Survey
	States []catalog.State
	// BytesPerNode is what the search allocates, if it holds its tree.
	BytesPerNode float64
}

// surveyor is a survey in progress.
type surveyor struct {
	Survey
	subject catalog.Subject
	method  catalog.Method
	options estimate.Options
	start   time.Time
	// timings are those of the largest searches, at even and at odd depths.
	timings [2][]timing
}

type timing struct{ seconds, nodes float64 }

func newSurveyor(spec catalog.Spec, options estimate.Options) (*surveyor, catalog.State, error) {
	subject, start, err := spec.Open()
	if err == nil {
		err = subject.Prepare()
	}
	algorithm, _ := catalog.FindAlgorithm(spec.Method.Algo) // Open has found it
	s := &surveyor{subject: subject, method: spec.Method, options: options, start: time.Now()}
	s.Visits = algorithm.Visits
	return s, start, err
}

// left returns the time until a share of the whole has been spent.
func (s *surveyor) left(share float64) time.Duration {
	return time.Duration(share*float64(s.options.Spend)) - time.Since(s.start)
}

// finish takes the stages after the shallow searches.
func (s *surveyor) finish(ctx context.Context) (*Survey, error) {
	if len(s.Positions) == 0 {
		return nil, errors.New("the game is over before any search can be made")
	}
	s.setPace()
	if err := s.sampleWholeTrees(ctx); err != nil {
		return nil, err
	}
	if err := s.lookCloser(ctx, closerLooks, closerBy); err != nil {
		return nil, err
	}
	err := s.lookCloser(ctx, closestLooks, 1)
	return &s.Survey, err
}

// setPace goes by the middle of the largest searches, which a stalled one does not move.
func (s *surveyor) setPace() {
	const largest = 15
	all := slices.Concat(s.timings[:]...)
	for parity, timings := range s.timings {
		if len(timings) == 0 {
			timings = all
		}
		slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(b.nodes, a.nodes) })
		var paces, sizes []float64
		for _, t := range timings[:min(largest, len(timings))] {
			paces, sizes = append(paces, t.seconds/t.nodes), append(sizes, t.nodes)
		}
		s.Pace[parity], s.PaceNodes = results.Median(paces), max(s.PaceNodes, results.Median(sizes))
	}
}

func (s *surveyor) time(depth int, seconds float64, nodes uint64) {
	s.timings[depth%2] = append(s.timings[depth%2], timing{seconds, float64(max(nodes, 1))})
}

// byCost returns the indexes of the positions, the largest by the given sizes first.
func (s *surveyor) byCost(size func(i int) float64) []int {
	order := make([]int, len(s.Positions))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(size(b), size(a)) })
	return order
}

// sampleWholeTrees shows how the branching below each position will change. Those that there
// is no time for take the shape of a neighbour.
func (s *surveyor) sampleWholeTrees(ctx context.Context) error {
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
		if n > 0 && s.left(wholeBy) < 0 {
			break
		}
		if err := s.sampleWholeTree(ctx, i); err != nil {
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
	sizes, _, err := s.wholeTree(ctx, costliest)
	if err != nil {
		return err
	}
	probe := tail.Survey{Positions: []tail.Position{s.Positions[costliest]}, Groups: 1, Shallow: s.Shallow, Pace: s.Pace, PaceNodes: s.PaceNodes, Visits: s.Visits}
	probe.Positions[0].Group, probe.Positions[0].Whole, probe.Deepest = 0, sizes, len(sizes)
	reach := s.targetOf(&probe)
	s.Deepest = min(reach+reach/2+beyond, search.MaxDepth)
	return nil
}

// targetOf returns the first depth at which the tail is expected to pass the budget.
func (s *surveyor) targetOf(survey *tail.Survey) int {
	depth := s.Shallow
	for ; depth < survey.Deepest; depth++ {
		if m := survey.At(depth, tail.Fitted[s.Visits]); m.Seconds(m.OfGroups()) > s.options.Budget.Seconds() {
			break
		}
	}
	return depth
}

func (s *surveyor) wholeTree(ctx context.Context, i int) (sizes []float64, completeAt int, err error) {
	here, err := s.subject.At(s.States[i])
	if err != nil {
		return nil, 0, err
	}
	// The least spend gives one walk of the smallest crowd.
	byDepth, completeAt, err := estimate.Sampler(here.EstimateMinimax).Sizes(ctx, s.Deepest, 1, uint64(i))
	for depth := range len(byDepth) {
		sizes = append(sizes, byDepth[depth])
	}
	if os.Getenv("MIN") != "" && s.Visits != search.WholeTree {
		m, _, _ := estimate.Sampler(here.EstimateMinimal).Sizes(ctx, s.Deepest, 1, uint64(i))
		for d := range sizes {
			sizes[d] = 0.45*sizes[d] + 1.1*m[min(d, len(m)-1)]
		}
	}
	return sizes, completeAt, err
}

func (s *surveyor) sampleWholeTree(ctx context.Context, i int) (err error) {
	p := &s.Positions[i]
	if p.Whole != nil {
		return nil
	}
	var completeAt int
	p.Whole, completeAt, err = s.wholeTree(ctx, i)
	p.CompleteAt = cmp.Or(p.CompleteAt, completeAt)
	return err
}

// borrowShapes gives a position with no whole tree that of the one most like it.
func (s *surveyor) borrowShapes() {
	sampled := slices.DeleteFunc(slices.Clone(s.Positions), func(p tail.Position) bool { return p.Whole == nil })
	for i := range s.Positions {
		p := &s.Positions[i]
		if p.Whole != nil {
			continue
		}
		unlike := func(other tail.Position) float64 {
			return math.Abs(other.Shallow-p.Shallow) + math.Abs(float64(other.Ply-p.Ply))/8
		}
		nearest := slices.MinFunc(sampled, func(a, b tail.Position) int { return cmp.Compare(unlike(a), unlike(b)) })
		p.Whole = nearest.Whole
		if p.CompleteAt == 0 && nearest.CompleteAt > s.Shallow {
			p.CompleteAt = nearest.CompleteAt
		}
	}
}

// lookCloser shares the time until a share of the whole among the positions that now look costliest.
func (s *surveyor) lookCloser(ctx context.Context, count int, until float64) error {
	target := s.targetOf(&s.Survey.Survey)
	below, above := s.At(max(target-1, 1), tail.Weights{}), s.At(target, tail.Weights{})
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
		phase := tail.Phase(s.Positions[i].Ply)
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
	found, err := estimate.Of(ctx, here, s.method, estimate.Options{Budget: beyondBudget * s.options.Budget, Spend: spend})
	if err != nil || len(found.Samples) == 0 || len(found.Estimates) == 0 {
		return err
	}
	for _, sample := range found.Samples[max(0, len(found.Samples)-2):] {
		s.time(sample.Depth, sample.Seconds(), sample.Nodes)
	}
	if last := found.Samples[len(found.Samples)-1]; last.PeakNodes == last.Nodes && last.Bytes > last.Nodes {
		s.BytesPerNode = float64(last.Bytes) / float64(last.Nodes)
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

// extend carries a position's sizes on to the deepest depth, at their last share of the whole tree's growth.
func (s *surveyor) extend(p *tail.Position) {
	whole := func(depth int) float64 { return p.Whole[min(max(depth, 0), len(p.Whole)-1)] }
	last := len(p.Sizes) - 1
	share := min((p.Sizes[last]-p.Sizes[max(last-2, 0)])/max(whole(last)-whole(last-2), 1e-9), 1)
	for depth := last + 1; depth <= min(s.Deepest, cmp.Or(p.CompleteAt, s.Deepest)); depth++ {
		p.Sizes = append(p.Sizes, max(p.Sizes[depth-1], p.Sizes[max(depth-2, 0)]+share*(whole(depth)-whole(depth-2))))
	}
}
