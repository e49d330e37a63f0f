package estimate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/positions"

	"github.com/plybench/plybench/scripts/internal/results"
)

// Many positions are surveyed with a built-in search, and its counts are then turned into the
// program's time, as the two compare on a few of the larger positions.

// The shares of the time for running the program, and for the survey.
const runningShare, surveyShare = 0.7, 0.25

// So many positions are looked at, and the program is run on the largest of them.
const lookedAt, runOn = 30, 10

// conversionError is the standard error of the logarithm of a time that is made from a built-in search's count.
const conversionError = 0.3

func (s proxy) ofGames(ctx context.Context) (*results.GameCosts, error) {
	set, err := positions.Generate(ctx, s.State, lookedAt, s.Seed+1)
	if err != nil { // a tiny board has too few
		set = positions.Of(s.State.Setup(), []string{s.State.Position()})
	}
	c, err := s.compare(ctx, set)
	if err != nil {
		return nil, err
	}
	survey, err := SurveyGames(ctx, oursAt(s.State, c.method), s.surveyOptions(c))
	if err != nil {
		return nil, err
	}
	survey.Convert = c.seconds.of
	weights := survey.Fitted()
	weights.Error = math.Hypot(weights.Error, conversionError)
	costs := survey.Costs(s.Budget.Seconds(), weights)
	for i, d := range costs.Depths {
		costs.Depths[i].Nodes = math.Round(c.nodes.of(d.Depth, d.Nodes))
	}
	return costs, nil
}

func (s proxy) ofSet(ctx context.Context) ([]results.Estimate, error) {
	c, err := s.compare(ctx, s.Set)
	if err != nil {
		return nil, err
	}
	ours := oursAt(s.State, c.method)
	ours.Set = s.Set
	survey, err := surveySet(ctx, ours, s.surveyOptions(c))
	if err != nil {
		return nil, err
	}
	survey.Convert = c.seconds.of
	estimates := survey.Estimates(s.Budget.Seconds())
	for i, e := range estimates {
		estimates[i].Nodes, estimates[i].Spread = math.Round(c.nodes.of(e.Depth, e.Nodes)), math.Hypot(e.Spread, conversionError)
	}
	return estimates, nil
}

// surveyOptions give our search the budget in which it goes as deep as the program does in its own.
func (s proxy) surveyOptions(c comparison) Options {
	return Options{Budget: max(part(s.Budget, c.quicker), time.Microsecond), Spend: part(s.Spend, surveyShare), Seed: s.Seed, Clock: s.Clock}
}

func part(whole time.Duration, share float64) time.Duration {
	return time.Duration(min(share*float64(whole), math.MaxInt64/100))
}

// largest returns the positions that the program is run on, in no order. They are chosen by
// their whole trees, and so not for any luck that our own pruning has in them.
func largest(ctx context.Context, set *positions.Set) (states []catalog.State, err error) {
	const plies = 4
	random := rand.New(rand.NewPCG(1, 0))
	order, sizes := random.Perm(len(set.Lines)), map[catalog.State]float64{}
	for _, i := range order[:min(len(order), lookedAt)] {
		state, err := set.Open(i)
		if err != nil {
			return nil, err
		}
		whole, _, err := wholeTree(ctx, state, plies, 1)
		if err != nil {
			return nil, err
		}
		if state.Outcome() == game.Ongoing && !state.InMidTurn() {
			states, sizes[state] = append(states, state), whole[len(whole)-1]
		}
	}
	if len(states) == 0 {
		return nil, errors.New("the game is over before any search can be made")
	}
	slices.SortStableFunc(states, func(a, b catalog.State) int { return cmp.Compare(sizes[b], sizes[a]) })
	states = states[:min(len(states), runOn)]
	random.Shuffle(len(states), func(i, j int) { states[i], states[j] = states[j], states[i] })
	return states, nil
}
