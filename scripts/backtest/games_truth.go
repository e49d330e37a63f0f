package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/results"
)

// realGame is the costliest move of one game.
type realGame struct {
	Seconds float64 `json:"seconds"`
	Nodes   float64 `json:"nodes"`
	// Moves lead to it.
	Moves string `json:"moves,omitempty"`
	// Stopped says that a move passed the limit, and Complete that no deeper cutoff would cost more.
	Stopped  bool `json:"stopped,omitempty"`
	Complete bool `json:"complete,omitempty"`
}

// gamesByDepth starts at depth 1. It ends with the first depth that is hopeless or complete.
type gamesByDepth [][]realGame

// keep reports whether at least so many games in 20 kept to a budget at a depth.
func (all gamesByDepth) keep(depth int, budget float64, inTwenty int) bool {
	if depth < 1 {
		return true
	}
	games := all[min(depth, len(all))-1]
	over := len(slices.DeleteFunc(slices.Clone(games), func(g realGame) bool { return !g.Stopped && g.Seconds <= budget }))
	return 20*over <= (20-inTwenty)*len(games)
}

func (all gamesByDepth) cutoff(budget float64, inTwenty int) (depth int) {
	for depth < len(all) && all.keep(depth+1, budget, inTwenty) {
		depth++
	}
	return depth
}

// realGames plays count games at each depth, with no move longer than limit. Each depth is
// stored as it ends, and not played again.
func realGames(ctx context.Context, spec catalog.Spec, seed uint64, count int, limit time.Duration, show func(doing string)) (all gamesByDepth, err error) {
	entry, err := entryOf(spec)
	if err != nil {
		return nil, err
	}
	label := entry.Label()
	stored := recordOf("%s seed %d games %d limit %v", label, seed, count, limit)
	if err := stored.load(&all); err != nil {
		return nil, err
	}
	hopeless := func(games []realGame) bool {
		return 20*len(slices.DeleteFunc(slices.Clone(games), func(g realGame) bool { return !g.Stopped })) > (20-safeShare)*count
	}
	for len(all) == 0 || !hopeless(all[len(all)-1]) && slices.ContainsFunc(all[len(all)-1], func(g realGame) bool { return !g.Complete }) {
		var games []realGame
		for len(games) < count && !hopeless(games) {
			show(fmt.Sprintf("%s, depth %d", label, len(all)+1))
			g, err := estimate.SelfPlay(ctx, ours, entry.From(estimate.Opening(entry.State, seed, len(games))).Request(len(all)+1, limit))
			if err != nil {
				return nil, err
			}
			costliest := slices.MaxFunc(g, func(a, b referee.Move) int { return cmp.Compare(a.Nodes(), b.Nodes()) })
			played := realGame{Seconds: costliest.Seconds(), Nodes: costliest.Nodes(), Moves: costliest.From.Setup().Moves, Stopped: g.Stopped(), Complete: g.Complete()}
			games = append(games, played)
		}
		all = append(all, games)
		if err := stored.save(all); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// retime sets the seconds of each game by its nodes, at the pace that this machine has just now. The
// few costliest games of a depth decide a cutoff, so each of those has its move searched again.
func (all gamesByDepth) retime(ctx context.Context, spec catalog.Spec) error {
	const costliest = 4
	subject, start, err := spec.Open()
	if err != nil {
		return err
	}
	for shallower, games := range all {
		slices.SortFunc(games, func(a, b realGame) int { return cmp.Compare(b.Nodes, a.Nodes) })
		var paces []float64
		for i := range games {
			g, pace := &games[i], 0.0
			if i < costliest {
				pace, err = paceAfter(ctx, subject, start, g.Moves, shallower+1)
				paces = append(paces, pace)
			} else {
				pace = results.Median(paces)
			}
			if err != nil {
				return err
			}
			g.Seconds = g.Nodes * pace
		}
	}
	return nil
}

func paceAfter(ctx context.Context, subject catalog.Subject, start catalog.State, moves string, depth int) (float64, error) {
	state, err := start.PlayAll(moves)
	if err != nil {
		return 0, err
	}
	here, err := subject.At(state)
	if err == nil {
		err = here.Prepare()
	}
	if err != nil {
		return 0, err
	}
	sample, _, err := searchWithin(ctx, here, depth, gameLimit)
	return sample.Seconds() / float64(sample.Nodes), err
}
