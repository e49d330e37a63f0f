package results

import "fmt"

// Offence is why a game was forfeited.
type Offence string

// The offences.
const (
	IllegalMove Offence = "illegal"
	Crashed     Offence = "crash"
	OverTime    Offence = "time"
	OverMemory  Offence = "memory"
	Flooded     Offence = "flood"
)

// Forfeit is a game that a player lost by an offence.
type Forfeit struct {
	// Game is its number, from 1.
	Game     int     `json:"game"`
	Player   string  `json:"player"`
	Opponent string  `json:"opponent"`
	Reason   Offence `json:"reason"`
	Detail   string  `json:"detail"`
	// Position is where the player was to move, and Moves led there.
	Position string `json:"position"`
	Moves    string `json:"moves"`
	// Stderr is the last that the player wrote there.
	Stderr string `json:"stderr"`
}

func (f *Forfeit) Error() string { return fmt.Sprintf("%s: %s", f.Reason, f.Detail) }
