package gametest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

// searchRate is how many positions are played through for each that is searched.
const searchRate = 8

// CheckSearcher reports the first position on which s is not exact, at any depth up
// to the one given. s must search g with evaluator.
func CheckSearcher[P any](g game.Game[P], evaluator game.Evaluator[P], start P, s search.Searcher[P], depth int) error {
	w := &walk[P]{game: g, calling: "the search or the game"}
	referee, seen := game.NewReferee(g), 0
	return w.run(start, func() []P {
		seen++
		if seen%searchRate == 1 {
			if err := CheckSearch(g, evaluator, w.path, s, seen/searchRate%(max(depth, 0)+1)); err != nil {
				failf("%w", err)
			}
		}
		if referee.Judge(w.path) != game.Ongoing {
			return nil
		}
		return g.Successors(nil, w.here())
	})
}

// CheckSearch reports whether one search from the last position of path returns the
// value of plain minimax, a move that achieves it, and a line of legal moves.
func CheckSearch[P any](g game.Game[P], evaluator game.Evaluator[P], path []P, s search.Searcher[P], depth int) error {
	result, err := s.Search(context.Background(), path, depth)
	if err != nil {
		return err
	}
	m := newReference(g, evaluator, path)
	path = slices.Clone(path)
	switch want := m.value(path, depth); {
	case result.Value != want:
		return fmt.Errorf("at depth %d the value is %d, but minimax gives %d", depth, result.Value, want)
	case result.Nodes == 0:
		return errors.New("the search counts no nodes, not even the root")
	case (len(result.PV) == 0) != (depth == 0 || m.referee.Judge(path) != game.Ongoing):
		return fmt.Errorf("at depth %d the line has %d moves, but it must be empty exactly when there is nothing to search", depth, len(result.PV))
	}
	for i, move := range result.PV {
		children := g.Successors(nil, &path[len(path)-1])
		if move < 0 || move >= len(children) {
			return fmt.Errorf("move %d of the line has index %d, among %d successors", i+1, move, len(children))
		}
		path = append(path, children[move])
		if i == 0 && m.valueToParent(path, depth-1) != result.Value {
			return fmt.Errorf("at depth %d the move with index %d does not achieve the value %d", depth, move, result.Value)
		}
	}
	return nil
}

// reference is minimax with nothing but the required methods of a game.
type reference[P any] struct {
	game      game.Game[P]
	referee   game.Referee[P]
	evaluator game.Evaluator[P]
	root      int // the length of the path to the root
	nodesLeft int // below 0, the search has given up and its value means nothing
}

func newReference[P any](g game.Game[P], evaluator game.Evaluator[P], path []P) *reference[P] {
	return &reference[P]{g, game.NewReferee(g), evaluator, len(path), math.MaxInt}
}

func (m *reference[P]) value(path []P, depth int) game.Value {
	m.nodesLeft--
	p, ply := &path[len(path)-1], game.Value(len(path)-m.root)
	switch outcome := m.referee.Judge(path); {
	case outcome == game.Loss:
		return ply - game.Won
	case outcome == game.Win:
		return game.Won - ply
	case outcome == game.Draw, m.nodesLeft < 0:
		return 0
	case depth == 0:
		return m.evaluator.Evaluate(p)
	}
	best := -game.Infinity
	for _, child := range m.game.Successors(nil, p) {
		best = max(best, m.valueToParent(append(path, child), depth-1))
	}
	return best
}

func (m *reference[P]) valueToParent(path []P, depth int) game.Value {
	if last := len(path) - 1; m.game.Mover(&path[last]) != m.game.Mover(&path[last-1]) {
		return -m.value(path, depth)
	}
	return m.value(path, depth)
}
