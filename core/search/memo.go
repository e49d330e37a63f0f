package search

import "github.com/plybench/plybench/core/game"

// bound says how a stored value relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

// boundOf returns what a search in the given window has shown by returning value.
func boundOf(value, alpha, beta game.Value) bound {
	switch {
	case value <= alpha:
		return atMost
	case value >= beta:
		return atLeast
	}
	return exactly
}

// memo is what a search learnt about one position, packed into a word:
//
//	bits  0-15  value, with a win counted from this position and not the root
//	     16-23  remaining depth
//	     24-25  bound
//	        26  the value rests on an evaluation
//	     27-39  best move
//	     40-63  the generation of the table, which says what search stored it
type memo uint64

const (
	guessedBit      = 1 << 26
	moveShift       = 27
	noMove          = 1<<13 - 1
	generationShift = 40
	lastGeneration  = 1<<(64-generationShift) - 1
)

func newMemo(value game.Value, ply, depth int, b bound, guessed bool, move int) memo {
	m := memo(uint16(moveWin(value, ply))) | memo(depth)<<16 | memo(b)<<24 | memo(min(move, noMove))<<moveShift
	// A forced win or loss stands, whatever was guessed on the way to it.
	if forced := b&atLeast != 0 && value > game.MaxEvaluation || b&atMost != 0 && value < -game.MaxEvaluation; guessed && !forced {
		m |= guessedBit
	}
	return m
}

func (m memo) value(ply int) game.Value { return moveWin(game.Value(int16(m)), -ply) }
func (m memo) depth() int               { return int(uint8(m >> 16)) }
func (m memo) bound() bound             { return bound(m>>24) & exactly }
func (m memo) guessed() bool            { return m&guessedBit != 0 }
func (m memo) move() int                { return int(m >> moveShift & noMove) }

// moveWin brings a win or loss nearer by the given number of plies. A search counts
// the distance from its root, but the table counts it from the position itself,
// which may come up again at another ply.
func moveWin(value game.Value, plies int) game.Value {
	switch {
	case value > game.MaxEvaluation:
		return value + game.Value(plies)
	case value < -game.MaxEvaluation:
		return value - game.Value(plies)
	}
	return value
}

// boundAt returns what m says for certain about a search to the given depth, or 0.
// A result from another depth usually says nothing: even a deeper one is not
// what minimax would return.
func (m memo) boundAt(depth int) bound {
	value := m.value(0)
	switch {
	case m.depth() == depth, m.depth() < depth && !m.guessed():
		// A shallower search that used no evaluation met only finished games.
		return m.bound()
	case m.bound() != exactly && (m.bound() == atLeast) != (value > 0):
		// "At best a win in n" and "at worst a loss in n" promise no forced
		// result, so they hold only at the depth that was searched.
		return 0
	case value.Decisive() && pliesToEnd(value) <= depth:
		// A forced result holds at every depth that reaches the end of the game.
		return m.bound()
	}
	return 0
}

// settles reports whether m can stand in for a search, in the given window, of a
// node ply plies from the root. A value inside the window cannot, as that node
// is on the best line, and only a search gives the moves that follow it.
func (m memo) settles(ply, depth int, alpha, beta game.Value) bool {
	value, b := m.value(ply), m.boundAt(depth)
	return b&atLeast != 0 && value >= beta || b&atMost != 0 && value <= alpha
}
