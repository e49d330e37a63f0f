package konane

import "github.com/plybench/plybench/core/game"

// possibleJumps is how many jumps one colour could ever make on 8x8. From each of its 32
// cells there are three landings along the row, and three along the column.
const possibleJumps = 192

// patterns lists the possible jumps of one colour in the order of the rules, for vector code to
// test them all at once. It sees a board as 16 lines of a byte each: the rows, then the columns.
// Jump i is legal if the cells[i] of line[i] hold just the stones[i].
type patterns struct {
	line, cells, stones [possibleJumps]uint8
	changes             [possibleJumps]uint64 // the cells of the board that it fills or empties
}

func (t *patterns) build(size game.Size, colour uint64) {
	i := 0
	for _, from := range size.Cells() {
		if smallBit(from)&colour == 0 {
			continue
		}
		for _, direction := range []game.Cell{up, right, down, left} {
			line, inLine := from.Row, func(steps int) uint8 { return 1 << from.Step(direction, steps).Col }
			if direction.Col == 0 {
				line, inLine = smallSide+from.Col, func(steps int) uint8 { return 1 << from.Step(direction, steps).Row }
			}
			cells, stones, victims := inLine(0), inLine(0), uint64(0)
			for steps := 2; size.Contains(from.Step(direction, steps)); steps += 2 {
				cells, stones = cells|inLine(steps-1)|inLine(steps), stones|inLine(steps-1)
				victims |= smallBit(from.Step(direction, steps-1))
				t.line[i], t.cells[i], t.stones[i] = uint8(line), cells, stones
				t.changes[i] = smallBit(from) | victims | smallBit(from.Step(direction, steps))
				i++
			}
		}
	}
	for ; i < possibleJumps; i++ {
		t.stones[i] = 1 // outside its cells, so it never matches
	}
}
