package search

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// proof is what a [Solver] knows of one position. It has the size of a [memo], and is kept as one:
//
//	bits  0-15  the least that it is worth, with a win or a loss counted from there
//	     16-19  the candidate that is worth that, or unnamed
//	     20-23  the logarithm of the nodes that it took
//	     24-39  the most that it is worth
//
// The table takes bits 16-23 for a depth, and so keeps the proofs that took longest.
type proof memo

// unnamed stands for no candidate, or for one whose index does not fit.
const unnamed = 15

func newProof(low, high game.Value, move, work int) proof {
	return proof(uint16(low)) | proof(min(move, unnamed))<<16 | proof(work)<<20 | proof(uint16(high))<<24
}

func (p proof) low() game.Value  { return game.Value(int16(p)) }
func (p proof) high() game.Value { return game.Value(int16(p >> 24)) }
func (p proof) move() int        { return int(p >> 16 & 15) }
func (p proof) work() int        { return int(p >> 20 & 15) }

// workOf returns about the logarithm of nodes to base 4. It stops at 14, so that what the table
// takes for a depth stays within [MaxDepth].
func workOf(nodes uint64) int { return min(bits.Len64(nodes)/2, 14) }

// sign returns -1, 0 or 1 as v is negative, zero or positive, with no branch.
func sign(v game.Value) game.Value { return v>>31 | game.Value(uint32(-v)>>31) }

// toParent turns the worth of a position to its mover into that of the opponent's move that led there.
func toParent(worth game.Value) game.Value { return sign(worth) - worth }

// toChild returns the mark that a successor must fall short of, if the move to it is to reach mark.
func toChild(mark game.Value) game.Value { return 1 - mark - sign(mark) }
