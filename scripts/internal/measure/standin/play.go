package standin

import (
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Play plays a real game of the program against itself, until it ends or a move passes the limit.
func (s Search) Play(ctx context.Context, from catalog.State, depth int, limit time.Duration) (g wholegame.Game, err error) {
	for state := from; state.Outcome() == game.Ongoing && len(g.Moves) < wholegame.LongestGame; {
		r := s.From(state).Request(depth, limit)
		r.Continues = len(g.Moves) > 0
		var a program.Answer
		a, err = s.Theirs.Ask(ctx, r)
		g.Moves = append(g.Moves, wholegame.Move{State: state, Seconds: a.Seconds(), Counts: search.Counts{Nodes: uint64(a.Figures[program.Nodes])}})
		switch {
		case err != nil:
			return g, err
		case a.Failure != "" && !a.OutOfMemory:
			return g, fmt.Errorf("it failed from %s: %s", state.Position(), a.Failure)
		case !a.Finished():
			g.Stopped, g.OutOfMemory = true, a.OutOfMemory || a.Breach == process.Memory
			return g, nil
		}
		state, err = s.after(ctx, state, a.Move, depth)
		if err != nil {
			return g, err
		}
	}
	return g, nil
}

// after makes a sensible move for a command that prints none, so that it can still be timed through a game.
func (s Search) after(ctx context.Context, state catalog.State, move string, depth int) (catalog.State, error) {
	if move != "" || s.Theirs.AsCommand == nil {
		next, err := state.Play(move)
		if err != nil {
			return nil, fmt.Errorf("it played %.40q from %s, which is not legal; plybench check may show why", move, state.Position())
		}
		return next, nil
	}
	const deepest = 6
	subject, err := state.Subject(catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree)})
	if err != nil {
		return nil, err
	}
	result, err := subject.Search(ctx, min(depth, deepest))
	if err != nil {
		return nil, err
	}
	return state.After(result.PV[0]), nil
}
