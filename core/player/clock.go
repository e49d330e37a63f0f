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
	// MovesToGo is how many the time left has to last for, or 0 if that is not known.
	MovesToGo int
}

// TimeFor returns how long to think about a move.
func (c Clock) TimeFor() time.Duration {
	const (
		// reserve is kept in hand for the moments when a busy machine runs something else.
		reserve = 250 * time.Millisecond
		least   = 100 * time.Microsecond
	)
	share := max((c.Left-reserve)/time.Duration(cmp.Or(c.MovesToGo, 20)), c.Left/100) + c.Increment/2
	if c.Left > reserve {
		share += c.Increment / 2
	}
	return max(min(share, c.Left/2), least)
}
