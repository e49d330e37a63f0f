// Package standin forecasts a user's program, whose tree cannot be sampled, from what can be:
// the whole tree of the game, and the built-in search that is most like the program.
package standin

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/analyse/share"
	"github.com/plybench/plybench/scripts/internal/arena/openings"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Search is one search of a user's program, in a game whose rules are known.
type Search struct {
	plan.Entry
	Theirs *given.Program
	estimate.Options
}

func (s Search) ask(ctx context.Context, state catalog.State, depth int, limit time.Duration) (program.Answer, error) {
	return s.Theirs.Ask(ctx, s.From(state).Request(depth, max(limit, time.Millisecond)))
}

// OfPosition estimates the depths past those that were measured. It returns nothing if they are too few to go on.
func (s Search) OfPosition(ctx context.Context, measured []forecast.Measurement) ([]results.Estimate, error) {
	if len(measured) == 0 {
		return nil, nil
	}
	until := time.Now().Add(s.Spend)
	counted := !slices.ContainsFunc(measured, func(m forecast.Measurement) bool { return m.Nodes <= 0 })
	if counted {
		if estimates, err := s.ofTwin(ctx, measured); estimates != nil || err != nil {
			return estimates, err
		}
	}
	startUp := (&forecast.Evidence{Measured: measured}).StartUp()
	cost := costsOf(measured, counted, startUp)
	last := measured[len(measured)-1]
	if _, known := cost[last.Depth]; !known || len(cost) < 2 {
		return nil, nil
	}
	const beyondBudget, slowestGrowth = 4, 0.3
	room := math.Log(beyondBudget * s.Budget.Seconds() / max(results.Median(last.Seconds)-startUp, 1e-6))
	whole, completeAt, err := wholeTree(ctx, s.State, last.Depth+4+int(max(room, 0)/slowestGrowth), s.Spend/10)
	if err != nil {
		return nil, err
	}
	var elsewhere share.Share
	if counted {
		err = s.fillIn(ctx, cost, last)
	}
	if counted && err == nil && s.Theirs.TakesPositions() && !share.Of(cost, whole).Unpruned() {
		elsewhere, err = s.ShareBelow(ctx, until)
	}
	var estimates []results.Estimate
	for _, p := range share.OfUnknown(cost, whole).Extend(share.Past{Sizes: cost, Elsewhere: elsewhere}, share.Shape{Whole: whole}, cost[last.Depth]+room) {
		e := results.Estimate{Depth: p.Depth, Spread: math.Round(1e4*p.Spread) / 1e4, Complete: completeAt > 0 && p.Depth >= completeAt}
		if counted {
			e.Nodes = math.Round(math.Exp(p.Cost))
		} else {
			e.Seconds = math.Exp(p.Cost)
		}
		estimates = append(estimates, e)
	}
	return estimates, err
}

// costsOf goes by counts if there are any, and otherwise by the times that stand clear of the start-up.
func costsOf(measured []forecast.Measurement, counted bool, startUp float64) share.Sizes {
	const timeable = 200e-6
	cost := share.Sizes{}
	for _, m := range measured {
		if seconds := results.Median(m.Seconds) - startUp; counted {
			cost[0], cost[m.Depth] = 0, math.Log(m.Nodes)
		} else if seconds > max(startUp/2, timeable) {
			cost[m.Depth] = math.Log(seconds)
		}
	}
	return cost
}

// fillIn runs the odd depths of a sweep that took only even ones, or the reverse, if they are quick enough.
func (s Search) fillIn(ctx context.Context, cost share.Sizes, last forecast.Measurement) error {
	for _, depth := range []int{last.Depth - 1, last.Depth - 3} {
		if _, known := cost[depth]; known || depth < 1 || results.Median(last.Seconds) > s.Spend.Seconds() {
			continue
		}
		a, err := s.ask(ctx, s.State, depth, s.Spend/2)
		if err != nil {
			return err
		}
		if nodes := a.Figures[program.Nodes]; a.Finished() && nodes > 0 {
			cost[depth] = math.Log(nodes)
		}
	}
	return nil
}

// ShareBelow runs the program from positions a few plies on, whose trees are more like the
// deep part of this one than its own top is.
func (s Search) ShareBelow(ctx context.Context, until time.Time) (all share.Share, err error) {
	const plies, most = 4, 10
	random := rand.New(rand.NewPCG(s.Seed, 0))
	for n := 0; n < most && time.Now().Before(until) && s.State.Outcome() == game.Ongoing; n++ {
		state, spend := openings.Wander(s.State, plies, random), time.Until(until)/time.Duration(most-n)
		cost, depth := share.Sizes{0: 0}, 1
		// The next depth takes a few times as long as all before it.
		for start := time.Now(); depth <= search.MaxDepth && time.Since(start) < spend/3; depth++ {
			a, err := s.ask(ctx, state, depth, 2*spend)
			if err != nil {
				return all, err
			}
			if !a.Finished() || a.Figures[program.Nodes] <= 0 {
				break
			}
			cost[depth] = math.Log(a.Figures[program.Nodes])
		}
		const fewestDepths = 3
		if depth > fewestDepths {
			whole, _, err := wholeTree(ctx, state, depth, spend/20)
			if err != nil {
				return all, err
			}
			all = all.Plus(share.Of(cost, whole))
		}
	}
	return all, nil
}

func wholeTree(ctx context.Context, state catalog.State, depth int, spend time.Duration) (sizes share.Sizes, completeAt int, err error) {
	subject, err := state.Subject(catalog.Method{Algo: catalog.Textbook(search.WholeTree)})
	if err != nil {
		return nil, 0, err
	}
	return estimate.Sampler(treesize.Of(subject).EstimateMinimax).Sizes(ctx, depth, spend, 0)
}
