package player

import (
	"cmp"
	"time"
)

// Clock is one side's time for the rest of a game.
type Clock struct {
	Left time.Duration
	// Increment is added after each move.
	Increment time.Duration
	// MovesToGo is how many the time left has to last for, or 0 for the whole game.
	MovesToGo int
}

// TimeFor returns how long to think about a move, on a board of so many cells, or of 0 if that is not known.
// Early moves get the most, since the last of a game are proven long before their time is up.
func (c Clock) TimeFor(cells int) time.Duration {
	const (
		// reserve is kept in hand for the moments when a busy machine runs something else.
		reserve = 250 * time.Millisecond
		least   = 100 * time.Microsecond
	)
	moves := cmp.Or(c.MovesToGo, max(cmp.Or(cells, 80)/4, 10))
	share := max(c.Left-reserve, c.Left/8)/time.Duration(moves) + c.Increment/2
	if c.Left > 2*reserve {
		share += c.Increment / 2
	}
	return max(min(share, c.Left/2), least)
}
