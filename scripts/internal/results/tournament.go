package results

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// MoveBase starts the name of the benchmark that holds an entrant's time for a move, with a sample for each game.
const MoveBase = "Move"

// Tournament is one start, or one resumption, of a tournament.
type Tournament struct {
	Conditions
	// Games is how many each pairing plays.
	Games int `json:"games"`
	// Entrants follow in notes of their own, as a line holds only so much.
	Entrants []Entry `json:"-"`
}

// Conditions are what must be the same in all the games of a file.
type Conditions struct {
	Start catalog.Setup `json:"start"`
	// Time and Memory are where a game is forfeited.
	Time   time.Duration `json:"time_ns"`
	Memory int64         `json:"memory_bytes"`
	Seed   uint64        `json:"seed"`
	// OpeningPlies is negative if the openings are as long as they need to be.
	OpeningPlies int `json:"opening_plies"`
	// Book is the ID of the set that the openings are from, if they are not random.
	Book  string      `json:"book,omitempty"`
	Clock TimeControl `json:"clock,omitzero"`
}

// TimeControl is each side's time for a whole game, and what is added after each of its turns.
type TimeControl struct {
	Base      time.Duration `json:"base_ns"`
	Increment time.Duration `json:"increment_ns"`
}

func (c TimeControl) String() string { return fmt.Sprintf("%v+%v", c.Base, c.Increment) }

// Entry is an entrant of a tournament.
type Entry struct {
	Name string `json:"name"`
	// Edit changes with the player's settings, and with its files.
	Edit string `json:"edit,omitempty"`
	// Challenger marks, in a gauntlet, those who play all the others and not each other.
	Challenger bool `json:"challenger,omitempty"`
	// Error is why it did not load.
	Error string `json:"error,omitempty"`
}

// Bout is one game of a tournament. Its arrays are by side.
type Bout struct {
	Players [2]string `json:"players"`
	Edits   [2]string `json:"edits"`
	// Round counts the games of a pairing, from 1.
	Round int `json:"round"`
	// Score is dark's: 0, 0.5 or 1.
	Score float64 `json:"score"`
	// Position is that of a book, if the game began there and not at the tournament's start.
	Position string `json:"position,omitempty"`
	// Moves are the plies from where it began. The first Opening of them were given to the players.
	Moves   string    `json:"moves"`
	Opening int       `json:"opening"`
	Efforts [2]Effort `json:"efforts"`
	Forfeit *Forfeit  `json:"forfeit,omitempty"`
}

// Effort adds up how one player thought.
type Effort struct {
	Moves int `json:"moves"`
	// Timed are the moves whose time is known, and Late those that overstepped the player's own time.
	Timed   int           `json:"timed"`
	Late    int           `json:"late,omitempty"`
	Total   time.Duration `json:"total_ns"`
	Longest time.Duration `json:"longest_ns"`
	// Limited are the searches that a limit ended, which alone show how deep a player can look. Depths is their sum.
	Limited int `json:"limited,omitempty"`
	Depths  int `json:"depths,omitempty"`
}

// Add adds other to e.
func (e *Effort) Add(other Effort) {
	e.Moves, e.Timed, e.Late = e.Moves+other.Moves, e.Timed+other.Timed, e.Late+other.Late
	e.Total, e.Longest = e.Total+other.Total, max(e.Longest, other.Longest)
	e.Limited, e.Depths = e.Limited+other.Limited, e.Depths+other.Depths
}

// Seconds returns the mean time of a move.
func (e Effort) Seconds() float64 { return e.Total.Seconds() / float64(max(e.Timed, 1)) }

// Depth returns the mean depth of a search.
func (e Effort) Depth() float64 { return float64(e.Depths) / float64(max(e.Limited, 1)) }

// NameKey writes a player's name as the value of a key in the name of a benchmark.
func NameKey(name string) string {
	const longest = 60 // in letters, each of which may take twelve bytes of a name's thousand
	if letters := []rune(name); len(letters) > longest {
		name = fmt.Sprintf("%s~%08x", string(letters[:longest]), crc32.ChecksumIEEE([]byte(name)))
	}
	return strings.ReplaceAll(url.PathEscape(name), "%2C", ",")
}

// NameIn undoes [NameKey]. An earlier release may have written an absolute path there.
func NameIn(key string) string {
	if name, err := url.PathUnescape(key); err == nil {
		return human.Printable(human.Alias(name))
	}
	return key
}
