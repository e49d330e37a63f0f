package search

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// solverEntry is what a [Solver] knows of one position. It has the size of an [entry], and is kept as one:
//
//	bits  0-15  a lower bound on its value, with a win or a loss counted from there
//	     16-19  the candidate that gives that, or noCandidate
//	     20-23  the logarithm of the nodes that it took
//	     24-39  an upper bound
//
// The table takes bits 16-23 for a depth, and so keeps the entries that took longest.
type solverEntry entry

// noCandidate stands for no candidate, or for one whose index does not fit.
const noCandidate = 15

func newSolverEntry(low, high game.Value, move, work int) solverEntry {
	return solverEntry(uint16(low)) | solverEntry(min(move, noCandidate))<<16 | solverEntry(work)<<20 | solverEntry(uint16(high))<<24
}

func (e solverEntry) low() game.Value  { return game.Value(int16(e)) }
func (e solverEntry) high() game.Value { return game.Value(int16(e >> 24)) }
func (e solverEntry) move() int        { return int(e >> 16 & 15) }
func (e solverEntry) work() int        { return int(e >> 20 & 15) }

// workOf returns about the logarithm of nodes to base 4. It stops at 14, so that what the table
// takes for a depth stays within [MaxDepth].
func workOf(nodes uint64) int { return min(bits.Len64(nodes)/2, 14) }

// sign returns -1, 0 or 1 as v is negative, zero or positive, with no branch.
func sign(v game.Value) game.Value { return v>>31 | game.Value(uint32(-v)>>31) }

// toParent turns the value of a position to its mover into that of the opponent's move that led there.
func toParent(value game.Value) game.Value { return sign(value) - value }

// toChild returns the beta at which a successor must fail low, if the move to it is to fail high.
func toChild(beta game.Value) game.Value { return 1 - beta - sign(beta) }
