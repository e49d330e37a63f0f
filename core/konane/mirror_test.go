package konane

import (
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/core/game"
)

func TestOnlyImagesThatKeepTheColoursShareAKey(t *testing.T) {
	for _, size := range []game.Size{{Width: 10, Height: 10}, {Width: 10, Height: 9}, {Width: 9, Height: 10}, {Width: 9, Height: 9}} {
		keyOf := func(flipRows, flipColumns bool) uint64 {
			board := game.NewBoard(size, game.Dark, func(c game.Cell) game.Stone {
				stone := map[bool]game.Stone{true: game.DarkStone, false: game.LightStone}[c.Even()]
				if flipRows {
					c.Row = size.Height - 1 - c.Row
				}
				if flipColumns {
					c.Col = size.Width - 1 - c.Col
				}
				if c.Row == 1 && c.Col < 4 {
					return game.Empty
				}
				return stone
			})
			g, p, err := NewLarge(board.String(), Rules{})
			assert.NilError(t, err)
			return g.MirrorHash(&p)
		}
		key := keyOf(false, false)
		assert.Equal(t, keyOf(true, false) == key, size.Height%2 == 1, "%v, rows", size)
		assert.Equal(t, keyOf(false, true) == key, size.Width%2 == 1, "%v, columns", size)
		assert.Equal(t, keyOf(true, true) == key, size.Width%2 == size.Height%2, "%v, both", size)
	}
}
