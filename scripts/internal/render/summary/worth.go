package summary

import (
	"fmt"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Worth says in words that a position is proved to be worth from low to high to its mover.
func Worth(mover game.Side, low, high game.Value) string {
	if high < 0 || high == 0 && low < 0 { // speak of the side that cannot lose
		mover, low, high = mover.Other(), -high, -low
	}
	soonest, latest := int(game.Won-high), int(game.Won-low)
	switch {
	case high == 0:
		return "a draw"
	case low == high:
		return fmt.Sprintf("%s wins in %s", mover, human.Plies(soonest))
	case low > 0:
		return fmt.Sprintf("%s wins in %d to %d plies", mover, soonest, latest)
	case low == 0:
		return fmt.Sprintf("%s draws, or wins in %s or more", mover, human.Plies(soonest))
	}
	if safe := min(soonest, int(game.Won+low)) - 1; safe > 0 {
		return "neither side wins within " + human.Plies(safe)
	}
	return "nothing is proved"
}

// Winner says who wins, given the least and the most that the mover can get, from -1 for a loss to 1 for a win.
func Winner(mover game.Side, low, high game.Value) string {
	switch {
	case low > 0:
		return mover.String() + " wins"
	case high < 0:
		return mover.Other().String() + " wins"
	case low == high:
		return "a draw"
	case high == 0:
		return mover.String() + " cannot win"
	case low == 0:
		return mover.String() + " cannot lose"
	}
	return "nothing is proved"
}
