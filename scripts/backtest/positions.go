package main

import (
	"math/rand/v2"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// ground is where the positions of one game come from.
type ground struct {
	boards []catalog.Setup // taken in turn
	// lateShare is the share of the board that is empty in the late middle game.
	lateShare float64
}

var grounds = []ground{
	{lateShare: 0.45, boards: []catalog.Setup{
		{Game: "konane", Size: "8x8"}, {Game: "konane", Size: "10x10"}, {Game: "konane", Size: "8x8"},
		{Game: "konane", Size: "9x7"}, {Game: "konane", Size: "6x6"},
	}},
	{lateShare: 0.7, boards: []catalog.Setup{
		{Game: "fanorona", Size: "9x5"}, {Game: "fanorona", Size: "7x5"}, {Game: "fanorona", Size: "9x5"},
		{Game: "fanorona", Size: "9x7"}, {Game: "fanorona", Size: "9x5", Switches: map[string]string{"ply": "step"}},
	}},
}

// positions returns n positions of each game, reached by random play and spread
// evenly from the opening to the late middle game.
func positions(n int, seed uint64) ([]catalog.Setup, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	var all []catalog.Setup
	for _, g := range grounds {
		for i := range n {
			start, err := g.boards[i%len(g.boards)].Open()
			if err != nil {
				return nil, err
			}
			all = append(all, playUntil(start, g.lateShare*float64(i+1)/float64(n), random).Setup())
		}
	}
	return all, nil
}

// playUntil plays at random until the given share of the board is empty, and
// starts again if the game ends first.
func playUntil(start catalog.State, share float64, random *rand.Rand) catalog.State {
	for s := start; ; s = s.After(random.IntN(s.MoveCount())) {
		if s.Outcome() != game.Ongoing {
			s = start
		}
		if board, _ := game.ParseBoard(s.Position()); float64(len(board.Find(game.Empty))) >= share*float64(board.Area()) && !s.InMidTurn() {
			return s
		}
	}
}
