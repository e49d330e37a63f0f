package main

import (
	"context"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
)

// ground is where the positions of one game come from.
type ground struct {
	boards []catalog.Setup // taken in turn
}

var grounds = []ground{
	{boards: []catalog.Setup{
		{Game: "konane", Size: "8x8"}, {Game: "konane", Size: "10x10"}, {Game: "konane", Size: "8x8"}, {Game: "konane", Size: "9x7"},
	}},
	{boards: []catalog.Setup{
		{Game: "fanorona", Size: "9x5"}, {Game: "fanorona", Size: "7x5"}, {Game: "fanorona", Size: "9x5"}, {Game: "fanorona", Size: "9x5", Switches: map[string]string{"ply": "step"}},
	}},
	{boards: []catalog.Setup{{Game: "connect4", Size: "7x6"}, {Game: "connect4", Size: "8x7"}}},
}

// positions returns n positions from sensible games, spread over the first part of a game, past
// which most searches see to the end. The first on each board is its start.
func (g ground) positions(ctx context.Context, n int, seed uint64) (all []catalog.State, err error) {
	const firstPart = 0.4
	for i, board := range g.boards {
		start, err := board.Open()
		if err != nil {
			return nil, err
		}
		mine := (n + len(g.boards) - 1 - i) / len(g.boards)
		set, err := positions.Generate(ctx, start, int(float64(mine)/firstPart), seed*uint64(len(g.boards))+uint64(i))
		if err != nil {
			return nil, err
		}
		for j := range mine {
			state, err := set.Open(j)
			if err != nil {
				return nil, err
			}
			if repeat := slices.ContainsFunc(g.boards[:i], func(b catalog.Setup) bool { return b.KeyPath() == board.KeyPath() }); j == 0 && !repeat {
				state = start
			}
			all = append(all, state)
		}
	}
	return all, nil
}
