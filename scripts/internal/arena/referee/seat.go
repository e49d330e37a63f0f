package referee

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/plybench/plybench/bench/catalog"
)

// Seat is a contestant as it plays, one game at a time. Each game must be ended.
type Seat interface {
	// NewGame makes the player forget any earlier game, and seeds its chance.
	NewGame(dice rand.PCG)
	// Move has the player move. An error is a [*results.Forfeit], the end of ctx, or trouble of plybench's own.
	Move(ctx context.Context, s catalog.State) (Move, error)
	// End ends the player's processes, and returns the last that they wrote on stderr.
	End() (stderr string)
}

// Move is a legal move, and what it took.
type Move struct {
	After catalog.State
	// Took is zero if it is not known.
	Took time.Duration
	// Depth is zero unless a search was ended by its limit.
	Depth int
}

// Seat readies a contestant to play games that follow from start.
func (r *Referee) Seat(c *Contestant, start catalog.State) (Seat, error) {
	if c.newRival != nil {
		return &outsider{Contestant: c, limits: r.Limits, rival: c.newRival()}, nil
	}
	b := &builtIn{limit: r.Time}
	var err error
	b.player, err = start.Player(c.Style, &b.dice)
	return b, err
}
