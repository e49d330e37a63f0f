package search

import (
	"math"

	"github.com/plybench/plybench/core/game"
)

// This is the graph history interaction problem.
//
// Where a game can be drawn by repetition, a position's key covers its path, and two orders of
// the same moves share no entry. Yet half of what a search proves holds on any path. Another path
// can only add draws, and no draw lifts a value of "at most 3" above 3, or drops "at least -3"
// below -3. So such a bound is kept under the key of the board alone, unless it rests on a draw
// that needs this path.

// Besides an index in the path, [worker.drawDependency] may hold one of these. They lie above and
// below every index, so that min joins the needs of two subtrees.
const (
	// noDraw says that no draw met so far needs any of the path.
	noDraw = math.MaxInt
	// unknownPath says that the draws may rest on any of the path. A search starts with it, which
	// spares a search that never asks the work of finding out.
	unknownPath = -1
)

// drawn is [game.Drawer.Drawn] for the current node. At a draw it also finds the shortest end of
// the path that gives one, and notes in drawDependency where that starts.
func (w *worker[P]) drawn(p *P) bool {
	drawn := w.drawer.Drawn(p, w.path)
	if drawn && w.drawDependency != unknownPath {
		from := len(w.path)
		for from > 0 && !w.drawer.Drawn(p, w.path[from:]) {
			from--
		}
		if from == len(w.path) { // p itself says so, as by a count of moves
			from = unknownPath
		}
		w.drawDependency = min(w.drawDependency, from)
	}
	return drawn
}

// onAnyPath returns the part of e that holds whatever the path, and that is of use above alpha.
func (e entry) onAnyPath(alpha game.Value) entry {
	value, b := min(e.value(0), 0), e.bound()&lowerBound
	if alpha >= 0 {
		value, b = max(e.value(0), 0), e.bound()&upperBound
	}
	return e&^(0xFFFF|entry(exact)<<24) | entry(uint16(value)) | entry(b)<<24
}

// holdsOnAnyPath reports whether onAnyPath would keep all that the search behind e has shown.
func (e entry) holdsOnAnyPath(alpha, beta game.Value) bool {
	return e.bound() == upperBound && alpha >= 0 || e.bound() == lowerBound && beta <= 0
}
