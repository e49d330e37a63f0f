package standin

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/programs/program"
)

// run is one search of one position, by the program or by a built-in search.
type run struct {
	seconds, nodes float64
	// after is the position that its move leads to.
	after string
}

// runs go by depth, from 1, and then by position. A deeper row may have only the first positions.
type runs [][]run

// comparison turns the counts of a built-in search into the program's figures.
type comparison struct {
	method         catalog.Method
	seconds, nodes powerLaw
	// quicker is our time over the program's, at the deepest depth that was run.
	quicker float64
}

// compare runs the program on the largest positions of a set, and finds the built-in search that is most like it.
func (s Search) compare(ctx context.Context, set *positions.Set) (c comparison, err error) {
	states, err := largest(ctx, set)
	if err != nil {
		return c, err
	}
	theirs, startUp, err := s.runTheirs(ctx, states)
	if err != nil {
		return c, err
	}
	method, err := s.likeliestEvaluation(ctx, states, theirs)
	if err != nil {
		return c, err
	}
	unlike := math.Inf(1)
	for _, algo := range standIns() {
		method.Algo = algo
		ours, err := runOurs(ctx, method, states, theirs, part(s.Spend, 0.1))
		if err != nil {
			return c, err
		}
		seconds, nodes := fit(ours, theirs, func(r run) float64 { return r.seconds }, startUp), fit(ours, theirs, func(r run) float64 { return r.nodes }, 0)
		power := seconds.power
		if nodes.fitted {
			power = nodes.power // counts have no noise
		}
		// One that cannot keep up is taken only if none can.
		if distance := math.Abs(power-1) + float64(len(theirs)-len(ours)); seconds.fitted && distance < unlike {
			last := len(ours) - 1
			unlike, c = distance, comparison{method, seconds, nodes, total(ours[last]) / total(theirs[last])}
		}
	}
	if !c.seconds.fitted {
		return c, errors.New("its time hardly grew with the depth")
	}
	return c, nil
}

// standIns are a search that does not prune, one that only prunes, and one that orders its moves too.
func standIns() []string {
	return []string{catalog.Textbook(search.AlphaBetaTree), catalog.Textbook(search.WholeTree), plan.DeepeningAlgorithm()}
}

func total(row []run) (seconds float64) {
	for _, r := range row {
		seconds += r.seconds
	}
	return max(seconds, 1e-9)
}

// runTheirs deepens on all the positions together. It also returns the seconds of each run that are not the search's.
func (s Search) runTheirs(ctx context.Context, states []catalog.State) (all runs, startUp float64, err error) {
	const fewest, usualGrowth = 3, 5.0
	until := time.Now().Add(part(s.Spend, runningShare))
	for depth := 1; depth <= search.MaxDepth; depth++ {
		each := 0.0
		if n := len(all); n > 0 {
			each = startUp + usualGrowth*max(total(all[n-1])/float64(len(all[n-1]))-startUp, 0)
		}
		// The first depths are needed whatever they take, unless they are already far past the budget.
		needed := depth <= 2 || total(all[len(all)-1]) < 4*startUp*float64(len(all[len(all)-1]))
		if needed && each > 4*s.Budget.Seconds() || !needed && fewest*each > time.Until(until).Seconds() || time.Since(until) > 4*s.Spend {
			break
		}
		var row []run
		for i, state := range states {
			if i >= fewest && time.Until(until).Seconds() < each {
				break
			}
			limit := max(time.Until(until), s.Spend/4)
			if needed {
				limit = max(limit, 2*s.Budget)
			}
			a, err := s.ask(ctx, state, depth, limit)
			switch _, timed := a.Figures[program.Seconds]; {
			case err != nil:
				return nil, 0, err
			case a.Failure != "" && !a.OutOfMemory:
				return nil, 0, fmt.Errorf("it failed at depth %d from %s: %s", depth, state.Position(), a.Failure)
			case !a.Finished() && depth == 1:
				return nil, 0, fmt.Errorf("even depth 1 passed the limits, from %s", state.Position())
			case !a.Finished(): // the rest of the row would be only its quicker searches
				return all, startUp, nil
			case depth == 1 && !timed && (i == 0 || a.Seconds() < startUp):
				startUp = a.Seconds()
			}
			r := run{seconds: a.Seconds(), nodes: a.Figures[program.Nodes]}
			if after, err := state.Play(a.Move); err == nil {
				r.after = after.Position()
			}
			row = append(row, r)
		}
		all, states = append(all, row), states[:len(row)]
	}
	return all, startUp, nil
}

// runOurs makes the searches that the program made, as far as there is time.
func runOurs(ctx context.Context, method catalog.Method, states []catalog.State, theirs runs, spend time.Duration) (all runs, err error) {
	subject, err := states[0].Subject(method)
	if err == nil {
		err = subject.Prepare()
	}
	limited, cancel := context.WithTimeout(ctx, spend)
	defer cancel()
	for depth := 1; depth <= len(theirs) && err == nil; depth++ {
		row := make([]run, len(theirs[depth-1]))
		for i := range row {
			here, err := subject.At(states[i])
			if err != nil {
				return nil, err
			}
			start := time.Now()
			result, err := here.Search(limited, depth)
			if errors.Is(err, context.DeadlineExceeded) && depth == 1 {
				result, err = here.Search(ctx, depth)
			}
			if errors.Is(err, context.DeadlineExceeded) {
				return all, ctx.Err()
			} else if err != nil {
				return nil, err
			}
			row[i] = run{time.Since(start).Seconds(), float64(result.Nodes), states[i].After(result.PV[0]).Position()}
		}
		all = append(all, row)
	}
	return all, err
}

// likeliestEvaluation is the one that most often chooses the program's move, and so plays games most like its own.
func (s Search) likeliestEvaluation(ctx context.Context, states []catalog.State, theirs runs) (best catalog.Method, err error) {
	const deepest = 4
	most := -1
	for _, e := range s.State.Game().Evaluations {
		method := catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree), Eval: e.Name}
		if _, err := s.State.Subject(method); err != nil { // it need not be for every board
			continue
		}
		ours, err := runOurs(ctx, method, states, theirs[:min(len(theirs), deepest)], s.Spend)
		if err != nil {
			return best, err
		}
		same := 0
		for depth, row := range ours {
			for i, r := range row {
				if r.after == theirs[depth][i].after {
					same++
				}
			}
		}
		if same > most {
			best, most = method, same
		}
	}
	return best, nil
}
