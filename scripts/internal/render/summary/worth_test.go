package summary

import (
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/core/game"
)

func TestWorthSaysNoMoreThanIsProved(t *testing.T) {
	const won = game.Won
	for limits, want := range map[[2]game.Value]string{
		{0, 0}:               "a draw",
		{won - 1, won - 1}:   "dark wins in 1 ply",
		{-won, -won}:         "light wins in 0 plies",
		{won - 31, won - 17}: "dark wins in 17 to 31 plies",
		{18 - won, 30 - won}: "light wins in 18 to 30 plies",
		{0, won - 17}:        "dark draws, or wins in 17 plies or more",
		{18 - won, 0}:        "light draws, or wins in 18 plies or more",
		{6 - won, won - 17}:  "neither side wins within 5 plies",
		{-won, won - 5}:      "nothing is proved",
	} {
		assert.Equal(t, Worth(game.Dark, limits[0], limits[1]), want)
	}
}
