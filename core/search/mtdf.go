package search

import "github.com/plybench/plybench/core/game"

var mtdfAlgorithm = Algorithm{
	Name: "mtdf", Exact: true, Deepens: true, Parallel: true,
	About: "MTD(f) closes in on the value from a guess, by searches that each ask only whether it is above a bound. " +
		"It searches the shallower depths first, and remembers positions in a table.",
}

func newMTDF[P any](p config[P]) Searcher[P] { return newIterativeSearch(p, mtdf[P]) }

// mtdf is Plaat's MTD(f). It returns the exact value of root to the side to move,
// looking depth plies ahead; a good guess only makes it quicker. Each null-window
// search says whether the value is at least beta, and so moves one of two bounds
// until they meet. The table saves each search from repeating the last.
func mtdf[P any](s *pvs[P], root *P, depth int, guess game.Value) game.Value {
	lower, upper := -game.Infinity, game.Infinity
	for lower < upper && s.limits.err == nil {
		beta := max(guess, lower+1)
		s.cutNode = upper == game.Infinity
		guess = s.value(root, depth, beta-1, beta)
		if guess < beta {
			upper = guess
		} else {
			lower = guess
		}
		s.recorder.research()
	}
	// Null windows prove the value but leave no line of play. The narrowest
	// window that holds the value finds one, mostly from the table.
	return s.value(root, depth, guess-1, guess+1)
}
