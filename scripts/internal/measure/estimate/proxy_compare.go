package estimate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// run is one search of one position, by the program or by a built-in search.
type run struct {
	seconds, nodes float64
	// after is the position that its move leads to.
	after       string
	timesItself bool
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
func (s proxy) compare(ctx context.Context, set *positions.Set) (c comparison, err error) {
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
		ours, err := s.runOurs(ctx, method, states, theirs, part(s.Spend, 0.1))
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
	return []string{catalog.Textbook(search.AlphaBetaTree), catalog.Textbook(search.WholeTree), series.DeepeningAlgorithm()}
}

func total(row []run) (seconds float64) {
	for _, r := range row {
		seconds += r.seconds
	}
	return max(seconds, 1e-9)
}

func runOf(from catalog.State, sample runner.Sample) run {
	r := run{seconds: sample.Seconds(), nodes: sample.Nodes(), timesItself: sample.OwnTime}
	if after, err := sample.Play(from); err == nil {
		r.after = after.Position()
	}
	return r
}

// runAll deepens a search on all the positions together. allow is given the rows so far and the part of the
// next, and returns the limit on the next search, or 0 to end that row. A row with a search that passed a limit
// is left out, as the rest would be only its quicker searches, and its stop is returned.
func runAll(ctx context.Context, entry series.Entry, states []catalog.State, allow func(all runs, row []run) time.Duration) (all runs, stop *results.Stop, err error) {
	var each []*series.Deepening
	for _, state := range states {
		each = append(each, new(entry.From(state)).Deepenings()...)
	}
	var row []run
	ended := false
	err = series.Policy{
		PastEnd: true,
		Turns: func(_ int, visit func(*series.Deepening) error) (err error) {
			row, ended = nil, stop != nil
			for i := 0; i < len(each) && err == nil; i++ {
				err = visit(each[i])
			}
			if stop == nil && row != nil {
				all = append(all, row)
			}
			return err
		},
		Allow: func(*series.Deepening, int) (limit time.Duration, _ *results.Stop) {
			if !ended {
				limit = allow(all, row)
			}
			ended = limit <= 0
			return limit, nil
		},
		Keep: func(d *series.Deepening, o *series.Outcome) error {
			if o.Stop != nil && series.Crashed(*o.Stop) {
				return fmt.Errorf("it failed at depth %d from %s: %s", o.Cutoff, d.State.Position(), o.Detail)
			}
			row, stop, ended = append(row, runOf(d.State, o.Sample)), o.Stop, o.Stop != nil
			return nil
		},
	}.Deepen(ctx, each...)
	return all, stop, err
}

// runTheirs also returns the seconds of each run that are not the search's.
func (s proxy) runTheirs(ctx context.Context, states []catalog.State) (all runs, startUp float64, err error) {
	const fewest, usualGrowth = 3, 5.0
	until := s.Clock.Now().Add(part(s.Spend, runningShare))
	all, stop, err := runAll(ctx, s.Entry, states, func(all runs, row []run) time.Duration {
		each, needed, left := 0.0, true, s.Clock.Until(until)
		if n := len(all); n > 0 {
			if !all[0][0].timesItself {
				startUp = slices.MinFunc(all[0], func(a, b run) int { return cmp.Compare(a.seconds, b.seconds) }).seconds
			}
			mean := total(all[n-1]) / float64(len(all[n-1]))
			// The first depths are needed whatever they take, unless they are already far past the budget.
			each, needed = startUp+usualGrowth*max(mean-startUp, 0), n < 2 || mean < 4*startUp
		}
		hopeless := needed && each > 4*s.Budget.Seconds() || !needed && fewest*each > left.Seconds() || -left > 4*s.Spend
		switch limit := max(left, s.Spend/4, time.Millisecond); {
		case len(row) == 0 && hopeless, len(row) >= fewest && left.Seconds() < each:
			return 0
		case needed:
			return max(limit, 2*s.Budget)
		default:
			return limit
		}
	})
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("it %v", stop)
	}
	return all, startUp, err
}

// runOurs makes the searches that the program made, as far as there is time.
func (s proxy) runOurs(ctx context.Context, method catalog.Method, states []catalog.State, theirs runs, spend time.Duration) (runs, error) {
	ours := oursAt(states[0], method)
	if err := warmUp(ctx, ours); err != nil {
		return nil, err
	}
	until := s.Clock.Now().Add(spend)
	all, _, err := runAll(ctx, ours, states, func(all runs, row []run) time.Duration {
		switch {
		case len(all) == len(theirs) || len(row) == len(theirs[len(all)]):
			return 0
		case len(all) == 0:
			return time.Minute // the first depth is needed whatever it takes
		}
		return max(s.Clock.Until(until), 1)
	})
	return all, err
}

// likeliestEvaluation is the one that most often chooses the program's move, and so plays games most like its own.
func (s proxy) likeliestEvaluation(ctx context.Context, states []catalog.State, theirs runs) (best catalog.Method, err error) {
	const deepest = 4
	most := -1
	for _, e := range s.State.Game().Evaluations {
		method := catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree), Eval: e.Name}
		if _, err := s.State.Subject(method); err != nil { // it need not be for every board
			continue
		}
		ours, err := s.runOurs(ctx, method, states, theirs[:min(len(theirs), deepest)], s.Spend)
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
