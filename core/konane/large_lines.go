package konane

import (
	"math/bits"
	"sync"
)

// A jump stays within one row or column, so mobility is a sum over those lines, and a hop
// changes just four of them. On boards of up to maxLookupSide a side, each is looked up.
const maxLookupSide = 18

// line is the stones of a row or a column of n cells, under two more bits that make it an
// index of lineJumps. Bit n+1 is set, and bit n says that the first cell is the opponent's.
type line uint32

// jumpCounts has the jumps of the mover in its low half, and the opponent's in its high half.
type jumpCounts uint32

func (c jumpCounts) own() int { return int(uint16(c)) }
func (c jumpCounts) foe() int { return int(c >> 16) }

// lineJumps is filled in only for the lengths in use.
var (
	lineJumps   [4 << maxLookupSide]jumpCounts
	linesFilled [maxLookupSide + 1]sync.Once
)

// fullLine returns a line without holes. It starts with one of the mover's cells if offset is even.
func fullLine(length, offset int) line { return line(2+offset&1)<<length | (1<<length - 1) }

func (l line) jumps() jumpCounts { return lineJumps[l%line(len(lineJumps))] }

// fillLineTable counts the jumps that have an end on the first cell of each line, as [spans] would,
// and takes the rest from the line that is one shorter.
func fillLineTable(length int) {
	if length < 3 {
		return
	}
	linesFilled[length].Do(func() {
		fillLineTable(length - 1)
		ownFirst, foeFirst, shorter := lineJumps[2<<length:3<<length], lineJumps[3<<length:4<<length], lineJumps[3<<(length-1):]
		for stones := range ownFirst {
			counts := shorter[stones>>1]
			for far := 2; far < length && stones>>(far-1)&1 != 0; far += 2 {
				counts += jumpCounts((stones ^ stones>>far) & 1)
				if stones>>far&1 != 0 {
					break
				}
			}
			ownFirst[stones], foeFirst[stones] = counts, jumpCounts(bits.RotateLeft32(uint32(counts), 16))
		}
	})
}
