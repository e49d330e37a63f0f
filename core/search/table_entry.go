package search

import "github.com/plybench/plybench/core/game"

// bound says how a stored value relates to the true one.
type bound uint8

const (
	lowerBound bound = 1 << iota
	upperBound
	exact = lowerBound | upperBound
)

// boundOf returns what a search in the given window has shown by returning value.
func boundOf(value, alpha, beta game.Value) bound {
	switch {
	case value <= alpha:
		return upperBound
	case value >= beta:
		return lowerBound
	}
	return exact
}

// entry is what the transposition table holds of one position, packed into a word:
//
//	bits  0-15  value, with a win counted from this position and not the root
//	     16-23  remaining depth
//	     24-25  bound
//	        26  the value rests on an evaluation
//	     27-39  best move, which is the hash move of a later search
//	     40-63  the generation of the table, which says what search stored it
type entry uint64

const (
	heuristicBit    = 1 << 26
	moveShift       = 27
	noMove          = 1<<13 - 1
	generationShift = 40
	lastGeneration  = 1<<(64-generationShift) - 1
)

func newEntry(value game.Value, ply, depth int, b bound, heuristic bool, move int) entry {
	e := entry(uint16(adjustWin(value, ply))) | entry(depth)<<16 | entry(b)<<24 | entry(min(move, noMove))<<moveShift
	// A forced win or loss stands, whatever was evaluated on the way to it.
	if forced := b&lowerBound != 0 && value > game.MaxEvaluation || b&upperBound != 0 && value < -game.MaxEvaluation; heuristic && !forced {
		e |= heuristicBit
	}
	return e
}

func (e entry) value(ply int) game.Value { return adjustWin(game.Value(int16(e)), -ply) }
func (e entry) depth() int               { return int(uint8(e >> 16)) }
func (e entry) bound() bound             { return bound(e>>24) & exact }
func (e entry) heuristic() bool          { return e&heuristicBit != 0 }
func (e entry) move() int                { return int(e >> moveShift & noMove) }

// adjustWin brings a win or loss nearer by the given number of plies. A search counts
// the distance from its root, but the table counts it from the position itself,
// which may come up again at another ply.
func adjustWin(value game.Value, plies int) game.Value {
	switch {
	case value > game.MaxEvaluation:
		return value + game.Value(plies)
	case value < -game.MaxEvaluation:
		return value - game.Value(plies)
	}
	return value
}

// boundAt returns what e says for certain about a search to the given depth, or 0.
// A result from another depth usually says nothing: even a deeper one is not
// what minimax would return.
func (e entry) boundAt(depth int) bound {
	value := e.value(0)
	switch {
	case e.depth() == depth, e.depth() < depth && !e.heuristic():
		// A shallower search that used no evaluation met only finished games.
		return e.bound()
	case e.bound() != exact && (e.bound() == lowerBound) != (value > 0):
		// "At best a win in n" and "at worst a loss in n" show no forced
		// result, so they hold only at the depth that was searched.
		return 0
	case value.Decisive() && pliesToEnd(value) <= depth:
		// A forced result holds at every depth that reaches the end of the game.
		return e.bound()
	}
	return 0
}

// givesCutoff reports whether e can stand in for a search, in the given window, of a
// node ply plies from the root. A value inside the window cannot, as that node
// is a PV node, and only a search gives the moves that follow it.
func (e entry) givesCutoff(ply, depth int, alpha, beta game.Value) bool {
	value, b := e.value(ply), e.boundAt(depth)
	return b&lowerBound != 0 && value >= beta || b&upperBound != 0 && value <= alpha
}
