// Package game defines what a two-player, perfect-information game must
// provide to be searched.
//
// A game is a set of rules over a position type P, a small value that can be
// copied. [Game] is all that is required. The other interfaces here are
// optional: a search looks for them once and uses those it finds.
//
// A move has no type of its own. It is the index of a position among the
// successors of its parent, so two moves that give the same board stay apart.
//
// Every method must be safe for concurrent use, and must neither change nor
// keep the positions it is given.
package game

// Side is one of the two players.
type Side uint8

// The two sides.
const (
	Dark Side = iota
	Light
)

// Other returns the opponent of s.
func (s Side) Other() Side { return s ^ 1 }

// String returns "dark" or "light".
func (s Side) String() string {
	if s == Dark {
		return "dark"
	}
	return "light"
}

// Outcome is how a game stands for the side to move.
type Outcome uint8

// The outcomes of a position.
const (
	Ongoing Outcome = iota
	Loss
	Draw
	Win
)

// Game is the rules of a game with positions of type P.
type Game[P any] interface {
	// Successors appends to dst the position after each legal move from p,
	// always in the same order, and returns the longer slice. The caller owns
	// dst; p may point into it. Spare capacity of dst may be overwritten.
	Successors(dst []P, p *P) []P

	// Outcome is Ongoing if p has a successor, and otherwise says how the game
	// ended for the side to move.
	Outcome(p *P) Outcome

	// Mover returns the side to move. It may be the same in a successor.
	Mover(p *P) Side
}

// Drawer is a game that can be drawn while moves remain, by repetition say.
type Drawer[P any] interface {
	// Drawn reports whether p is a draw. earlier holds the positions that led
	// to it, oldest first. The [Game.Outcome] of a finished game overrules it.
	Drawn(p *P, earlier []P) bool
}

// Alternator is a game that can promise that no side moves twice running,
// which saves a search from asking for the mover of every node.
type Alternator interface {
	Alternates() bool
}

// Counter is a game that can count moves faster than it can make them.
type Counter[P any] interface {
	// Count returns how many successors the positions have between them. They
	// are all successors of one position.
	Count(siblings []P) uint64
}

// Hasher is a game whose positions can be kept in a transposition table.
type Hasher[P any] interface {
	// Hash returns a well-mixed key of everything that the value of p depends
	// on: the board, the side to move, and for a [Drawer] whatever part of the
	// path can still cause a draw. It must be the same on every run.
	Hash(p *P) uint64
}

// Hinter is a game with advice on which moves to try first. Advice changes how
// long a search takes, never its value.
type Hinter[P any] interface {
	// Hint sets hints[i] for the move from p to children[i].
	Hint(hints []Hint, p *P, children []P)
}

// Hint is advice on one move.
type Hint struct {
	// Label is the same for like moves from different positions, so that a
	// move that did well in one is tried early in another. See [LabelOf].
	Label uint16
	// Bias is added to the evaluation of the move, in units of the evaluation.
	Bias int16
}

// Tactician is a game with positions that are too unsettled to evaluate well. Only
// a search that need not be exact looks past its cutoff at them.
type Tactician[P any] interface {
	// Forcing reports whether every move from p changes its worth sharply, as a
	// compulsory capture does.
	Forcing(p *P) bool
}

// Roller is a game that can play itself out faster than through its successors. It is
// not used in a [Drawer].
type Roller[P any] interface {
	// Roll plays on from p to the end, taking each legal move with equal chances, and
	// returns the outcome for the side to move in p.
	Roll(p *P, dice *Dice) Outcome
}

// Dice are quick random numbers, the same on every machine. Their value is their seed.
type Dice uint64

// Roll returns a number from 0 to n-1, for an n below 2³².
func (d *Dice) Roll(n int) int {
	*d += 0x9E3779B97F4A7C15
	return int(Mix(uint64(*d)) >> 32 * uint64(n) >> 32)
}

// Notation is a game whose positions and moves have names.
type Notation[P any] interface {
	// Format returns p on one line.
	Format(p *P) string

	// Moves names the moves from p, in the order of its successors. The names
	// differ, and hold no space or comma, as those separate the moves of a list.
	Moves(p *P) []string

	// ParseMove returns the plies that text stands for, each as an index into
	// the successors of the position before it, or says why text is illegal.
	ParseMove(p *P, text string) ([]int, error)
}

// Mix scrambles x, one to one, so that every bit of the result depends on
// every bit of x. It is a building block for [Hasher]. The constants are those
// of Steele, Lea and Flood's SplitMix64.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// LabelOf folds a key of a move, such as the cells it changes, into a label.
func LabelOf(key uint64) uint16 { return uint16(key * 0x9E3779B97F4A7C15 >> 52) }
