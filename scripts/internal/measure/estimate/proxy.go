package estimate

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
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
)

// proxy forecasts a user's program, whose tree cannot be sampled, from what can be: the whole
// tree of the game, and the built-in search that is most like the program.
type proxy struct {
	series.Entry
	Options
}

// oursAt returns one of the searches that plybench comes with, which need no process of their own.
func oursAt(state catalog.State, method catalog.Method) series.Entry {
	return series.Of(new(programs.Host).Catalog(), state, method)
}

// ofPosition estimates the depths past those that were measured. It returns nothing if they are too few to go on.
func (s proxy) ofPosition(ctx context.Context, measured []forecast.Measurement) ([]results.Estimate, error) {
	if len(measured) == 0 {
		return nil, nil
	}
	until := s.Clock.Now().Add(s.Spend)
	counted := isCounted(measured)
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
	var elsewhere forecast.Share
	if counted {
		err = s.fillIn(ctx, cost, last)
	}
	if counted && err == nil && s.NoGames() == nil && !forecast.ShareOf(cost, whole).Unpruned() {
		elsewhere, err = ShareBelow(ctx, s.Entry, s.Options, until)
	}
	var estimates []results.Estimate
	for _, p := range forecast.GrowthOfUnknown(cost, whole).Extend(forecast.Past{Sizes: cost, Elsewhere: elsewhere}, forecast.Shape{Whole: whole}, cost[last.Depth]+room) {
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
func costsOf(measured []forecast.Measurement, counted bool, startUp float64) forecast.Sizes {
	const timeable = 200e-6
	cost := forecast.Sizes{}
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
func (s proxy) fillIn(ctx context.Context, cost forecast.Sizes, last forecast.Measurement) error {
	for _, depth := range []int{last.Depth - 1, last.Depth - 3} {
		if _, known := cost[depth]; known || depth < 1 || results.Median(last.Seconds) > s.Spend.Seconds() {
			continue
		}
		a, err := s.Program.Search(ctx, s.Request(depth, max(s.Spend/2, time.Millisecond)))
		if err != nil {
			return err
		}
		if nodes := a.Nodes(); a.Finished() && nodes > 0 {
			cost[depth] = math.Log(nodes)
		}
	}
	return nil
}

// ShareBelow runs a program from positions a few plies on, whose trees are more like the
// deep part of this one than its own top is.
func ShareBelow(ctx context.Context, entry series.Entry, o Options, until time.Time) (all forecast.Share, err error) {
	const plies, most = 4, 10
	random := rand.New(rand.NewPCG(o.Seed, 0))
	for n := 0; n < most && o.Clock.Until(until) > 0 && entry.State.Outcome() == game.Ongoing; n++ {
		below := entry.From(positions.Wander(entry.State, plies, random))
		start, spend, d := o.Clock.Now(), o.Clock.Until(until)/time.Duration(most-n), below.Deepenings()[0]
		err := series.Policy{PastEnd: true, Allow: func(*series.Deepening, int) (time.Duration, *results.Stop) {
			if o.Clock.Since(start) >= spend/3 { // the next depth takes a few times as long as all before it
				return 0, nil
			}
			return max(2*spend, time.Millisecond), nil
		}}.Deepen(ctx, d)
		if err != nil {
			return all, err
		}
		if len(d.Measured) >= fewestDepths && isCounted(d.Measured) {
			whole, _, err := wholeTree(ctx, below.State, len(d.Measured)+1, spend/20)
			if err != nil {
				return all, err
			}
			all = all.Plus(forecast.ShareOf(costsOf(d.Measured, true, 0), whole))
		}
	}
	return all, nil
}

func isCounted(measured []forecast.Measurement) bool {
	return !slices.ContainsFunc(measured, func(m forecast.Measurement) bool { return m.Nodes <= 0 })
}

func wholeTree(ctx context.Context, state catalog.State, depth int, spend time.Duration) (sizes forecast.Sizes, completeAt int, err error) {
	subject, err := state.Subject(catalog.Method{Algo: catalog.Textbook(search.WholeTree)})
	if err != nil {
		return nil, 0, err
	}
	return Sampler(treesize.Of(subject).EstimateMinimax).Sizes(ctx, depth, spend, 0)
}
