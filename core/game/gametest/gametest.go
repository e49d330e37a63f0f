// Package gametest checks a game, an evaluation or a search of your own. Call it
// from a test, and fail the test on any error.
//
// The checks play seeded random games, so a failure repeats, and the error gives
// the moves that lead to it.
package gametest

import (
	"fmt"
	"math/rand/v2"

	"github.com/plybench/plybench/core/game"
)

// How much is played. A game need not end.
const (
	playouts   = 40
	mostPlies  = 200
	searchRate = 8 // one position in so many is also searched
)

// eachPosition calls check with the path to each position of the random games.
func eachPosition[P any](g game.Game[P], start P, check func(path []P) error) error {
	random := rand.New(rand.NewPCG(1, 0))
	for range playouts {
		path, moves := []P{start}, []int{}
		for len(moves) <= mostPlies {
			if err := check(path); err != nil {
				return fmt.Errorf("after the moves with indexes %v: %w", moves, err)
			}
			children := g.Successors(nil, &path[len(path)-1])
			if len(children) == 0 || game.Judge(g, path) != game.Ongoing {
				break
			}
			moves = append(moves, random.IntN(len(children)))
			path = append(path, children[moves[len(moves)-1]])
		}
	}
	return nil
}
