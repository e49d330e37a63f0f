package estimate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// The shares of the time by which each stage has ended. The last takes the rest.
const (
	shallowBy = 0.3
	guidesBy  = 0.42
	closerBy  = 0.65
)

// How many positions get a closer look, and how many of those the closest.
const (
	closerLooks  = 64
	closestLooks = 14
)

// nearlyKnown is the spread of an estimate that is as good as a search, beside the other errors of a survey.
const nearlyKnown = 0.1

// DefaultSurveySpend is the time that a survey takes unless told otherwise.
func DefaultSurveySpend(budget time.Duration) time.Duration { return max(budget/4, time.Second) }

// Survey is what the costliest moves of a game, or the costliest positions of a set, will cost.
//
// It searches many positions to a shallow depth, ranks them by cheap estimates, and spends
// the rest of its time on ever fewer of the costliest, as they decide the answer.
type Survey struct {
	forecast.Survey
	States []catalog.State
	// BytesPerNode is what the search allocates, if it holds its tree.
	BytesPerNode float64
}

// surveyor is a survey in progress.
type surveyor struct {
	Survey
	entry series.Entry
	// subject is what the trees are sampled with.
	subject catalog.Subject
	options Options
	start   time.Time
	// timings are those of the largest searches, at even and at odd depths.
	timings [2][]timing
}

type timing struct {
	depth          int
	seconds, nodes float64
}

func newSurveyor(ctx context.Context, entry series.Entry, options Options) (s *surveyor, err error) {
	s = &surveyor{entry: entry, options: options}
	s.subject, err = entry.State.Subject(entry.Method)
	if err == nil {
		err = warmUp(ctx, entry)
	}
	algorithm, _ := catalog.FindAlgorithm(entry.Method.Algo) // Subject has found it
	s.Visits, s.DrawsByPath, s.start = algorithm.Visits, entry.State.DrawsByPath(), options.Clock.Now()
	return s, err
}

// request returns a shallow search of a position.
func (s *surveyor) request(state catalog.State) runner.Request {
	return runner.Request{State: state, Method: s.entry.Method, Depth: s.Shallow, Limit: s.options.Spend}
}

// left returns the time until a share of the whole has been spent.
func (s *surveyor) left(share float64) time.Duration {
	return time.Duration(share*float64(s.options.Spend)) - s.options.Clock.Since(s.start)
}

// finish takes the stages after the shallow searches.
func (s *surveyor) finish(ctx context.Context) (*Survey, error) {
	if len(s.Positions) == 0 {
		return nil, errors.New("the game is over before any search can be made")
	}
	s.setPace()
	if err := s.sampleGuides(ctx); err != nil {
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
		timings = timings[:min(largest, len(timings))]
		var paces []float64
		for _, t := range timings {
			paces = append(paces, t.seconds/t.nodes)
		}
		s.Pace[parity] = results.Median(paces)
		if middle := timings[len(timings)/2]; middle.nodes > s.PaceNodes {
			s.PaceNodes, s.PaceDepth = middle.nodes, middle.depth
		}
	}
}

func (s *surveyor) time(depth int, seconds, nodes float64) {
	s.timings[depth%2] = append(s.timings[depth%2], timing{depth, seconds, max(nodes, 1)})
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

// targetOf returns the first depth at which the tail is expected to pass the budget.
func (s *surveyor) targetOf(survey *forecast.Survey) int {
	depth := s.Shallow
	for ; depth < survey.Deepest; depth++ {
		if m := survey.At(depth, s.Fitted()); m.Seconds(m.OfGroups()) > s.options.Budget.Seconds() {
			break
		}
	}
	return depth
}
