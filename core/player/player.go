// Package player holds ways to choose a move, for any [game.Game].
package player

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/plybench/plybench/core/game"
)

// ErrGameOver is returned when there is no move to choose.
var ErrGameOver = errors.New("the game is over")

// Player chooses moves. It must not be used by two goroutines at once.
type Player[P any] interface {
	// Choose picks a move from the last position of path, which is the game so far.
	Choose(ctx context.Context, path []P) (Choice, error)
}

// Choice is a move, and how far its player looked.
type Choice struct {
	// Move is an index among the successors of the position.
	Move int
	// Depth is the deepest search completed, or 0 if the player did not search.
	Depth int
	// Proven says that the search stopped there because the result was certain.
	Proven bool
	// Nodes is how many the search visited, and Value what it took the move to be worth.
	Nodes uint64
	Value game.Value
}

// simple is a player that only looks at the successors.
type simple[P any] struct {
	game     game.Game[P]
	referee  game.Referee[P]
	children []P
	pick     func(p *P, children []P) int
}

func newSimple[P any](g game.Game[P], pick func(p *P, children []P) int) Player[P] {
	return &simple[P]{game: g, referee: game.NewReferee(g), pick: pick}
}

func (s *simple[P]) Choose(_ context.Context, path []P) (Choice, error) {
	if len(path) == 0 || s.referee.Judge(path) != game.Ongoing {
		return Choice{}, ErrGameOver
	}
	p := &path[len(path)-1]
	s.children = s.game.Successors(s.children[:0], p)
	return Choice{Move: s.pick(p, s.children)}, nil
}

// First returns a player that takes the first legal move.
func First[P any](g game.Game[P]) Player[P] {
	return newSimple(g, func(*P, []P) int { return 0 })
}

// Random returns a player that takes any legal move, with equal chances drawn
// from source.
func Random[P any](g game.Game[P], source rand.Source) Player[P] {
	random := rand.New(source)
	return newSimple(g, func(_ *P, children []P) int { return random.IntN(len(children)) })
}

// Greedy returns a player that takes the first of the moves after which the
// evaluation is best for it. With a count of stones, that captures the most.
func Greedy[P any](g game.Game[P], evaluator game.Evaluator[P]) Player[P] {
	return newSimple(g, func(p *P, children []P) (move int) {
		best := -game.Infinity
		for i := range children {
			value := evaluator.Evaluate(&children[i])
			if g.Mover(&children[i]) != g.Mover(p) {
				value = -value
			}
			if value > best {
				best, move = value, i
			}
		}
		return move
	})
}
