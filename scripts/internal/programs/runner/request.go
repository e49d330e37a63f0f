package runner

import (
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
)

// Request is one search.
type Request struct {
	// State is the position. It is nil in a game that plybench does not know, of which Setup
	// has the user's own words.
	State catalog.State `json:"-"`
	Setup catalog.Setup
	// Method holds the program's own names, such as that of a [Search].
	Method catalog.Method
	Depth  int
	// MoveTime and MaxNodes tell the program when to stop thinking, in place of a depth or beside it.
	MoveTime time.Duration
	MaxNodes uint64
	// Clocks, in a game that is played to them, are those of the side to move and of the other.
	Clocks [2]player.Clock
	// Limit is where the search is stopped from outside, start-up apart. Zero is no limit.
	Limit time.Duration

	// InMatch says that the program is playing to win. Only its move and its time matter.
	InMatch bool
	// Uncounted says that its counts are not wanted, which spares a program that takes a second run for them.
	Uncounted bool
	// Continues says that this is a later move of the same game, so the program keeps what it
	// has learnt. Otherwise it starts afresh, and takes its random numbers from Seed and Stream if it can.
	Continues    bool
	Seed, Stream uint64

	// Isolate asks for a process apart from plybench's own, so that its memory can be read and limited.
	Isolate bool
	// OneOfMany says that it is one position of a set, and is not worth a process of its own.
	OneOfMany bool
	// Repeat is how long a short search is repeated for, by a program that can, to time it well.
	Repeat time.Duration
	// Trace asks for [Sample.Reach], and Stats for [Sample.Stats]. Each slows the search.
	Trace, Stats bool
}

// OnClock reports whether the game is played to a clock.
func (r Request) OnClock() bool { return r.Clocks[0].Left > 0 }
