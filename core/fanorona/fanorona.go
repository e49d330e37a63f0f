// Package fanorona implements Fanorona on boards with odd sides and up to 63
// points, with a ply being either a whole turn or one step of it.
package fanorona

import (
	"fmt"
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// Rules are the choices that Fanorona leaves open. The zero value is the default.
type Rules struct {
	// Steps makes each step and each pass a ply, rather than each whole turn.
	Steps bool
	// NoPass makes a captor go on for as long as it can.
	NoPass bool
	// SameDirection lets a captor step the same way twice running.
	SameDirection bool
}

const (
	maxPoints = 63
	// maxPaikas is how many paikas may follow one another without a draw.
	maxPaikas = 20
	// shortestCycle is the fewest paikas that bring the stones back: each side
	// must step out and back.
	shortestCycle = 4
)

// Position is a position of a [Game]. Point (row, column) is bit
// width*row+column; on 9x5:
//
//	 0  1  2  3  4  5  6  7  8
//	 9 10 11 12 13 14 15 16 17
//	 :                       :
//	36 37 38 39 40 41 42 43 44
type Position struct {
	own, foe uint64
	// trail is what the rules need of earlier moves. In mid-turn it is the points
	// that the captor has stood on. Otherwise it is the sum of the keys of the boards
	// since the last capture, so that Hash tells apart paths that may draw differently.
	trail uint64
	turn  turnState
}

// turnState is packed into one word, which keeps a Position to four and quick to copy:
//
//	bits  0-7   the side to move
//	      8-15  in mid-turn, the captor's point
//	     16-31  in mid-turn, what the captor can do next; otherwise zero
//	     32-63  the paikas since the last capture
type turnState uint64

const onePaika turnState = 1 << 32

func midTurn(mover game.Side, captor uint8, onward captures) turnState {
	return turnState(mover) | turnState(captor)<<8 | turnState(onward)<<16
}

func (t turnState) mover() game.Side { return game.Side(t) }
func (t turnState) captor() uint8    { return uint8(t>>8) & 63 }
func (t turnState) onward() captures { return captures(t >> 16) }
func (t turnState) paikas() int      { return int(t / onePaika) }

// afterCapture and afterPaika return the state at the start of the next turn.
func (t turnState) afterCapture() turnState { return t&1 ^ 1 }
func (t turnState) afterPaika() turnState   { return t ^ 1 + onePaika }

// Stones returns the stones of the side to move and of its opponent.
func (p *Position) Stones() (own, foe uint64) { return p.own, p.foe }

// Game is Fanorona on one board under one set of rules.
type Game struct {
	rules Rules
	geometry
	tables kernelTables
}

// Initial returns the starting position of a board, in the one-line notation.
func Initial(width, height int) (string, error) {
	size := game.Size{Width: width, Height: height}
	if err := checkSize(size); err != nil {
		return "", err
	}
	return game.NewBoard(size, game.Light, func(c game.Cell) game.Stone {
		switch {
		case c.Row < height/2:
			return game.DarkStone
		case c.Row > height/2:
			return game.LightStone
		case c.Col == width/2:
			return game.Empty
		case (c.Col%2 == 0) == (c.Col < width/2):
			return game.DarkStone
		}
		return game.LightStone
	}).String(), nil
}

func checkSize(size game.Size) error {
	if min(size.Width, size.Height) < 3 || size.Width%2 == 0 || size.Height%2 == 0 ||
		max(size.Width, size.Height) > maxPoints || size.Area() > maxPoints {
		return fmt.Errorf("size %s does not suit Fanorona, which needs odd sides of at least 3 and at most %d points", size, maxPoints)
	}
	return nil
}

// New returns the game on the board of position, and that position.
func New(position string, rules Rules) (*Game, Position, error) {
	board, err := game.ParseBoard(position)
	if err != nil {
		return nil, Position{}, err
	}
	if err := checkSize(board.Size); err != nil {
		return nil, Position{}, err
	}
	g := &Game{rules: rules}
	g.build(board.Size, rules.SameDirection)
	g.tables.build(&g.geometry)
	p := Position{turn: turnState(board.Mover)}
	for at, stone := range board.Stones {
		switch stone {
		case game.StoneOf(board.Mover):
			p.own |= 1 << at
		case game.StoneOf(board.Mover.Other()):
			p.foe |= 1 << at
		default:
		}
	}
	return g, p, nil
}

// Mover implements [game.Game].
func (*Game) Mover(p *Position) game.Side { return p.turn.mover() }

// Alternates implements [game.Alternator].
func (g *Game) Alternates() bool { return !g.rules.Steps }

// Outcome implements [game.Game]. A side that can step at all has a move,
// whether or not the step captures.
func (g *Game) Outcome(p *Position) game.Outcome {
	if g.canStep(p) {
		return game.Ongoing
	}
	return game.Loss
}

// Drawn implements [game.Drawer]: the stones stand as they did since the last
// capture, whoever was to move, or too many paikas have been played.
func (*Game) Drawn(p *Position, earlier []Position) bool {
	paikas := p.turn.paikas()
	for back := shortestCycle; back <= min(paikas, len(earlier)); back++ {
		// An odd number of plies back the other side was to move, so own and foe are swapped.
		q := &earlier[len(earlier)-back]
		if back%2 == 0 && q.own == p.own && q.foe == p.foe || back%2 == 1 && q.own == p.foe && q.foe == p.own {
			return true
		}
	}
	return paikas > maxPaikas
}

// Forcing implements [game.Tactician]: the side to move has a capture.
func (g *Game) Forcing(p *Position) bool { return p.turn.onward() != 0 || g.captors(p.own, p.foe) != 0 }

// Hash implements [game.Hasher]. Through the trail it covers the captor's state and the paikas
// that led here. Those cannot matter if the mover has to capture, unless they have drawn the game already.
func (g *Game) Hash(p *Position) uint64 {
	trail, turn := p.trail, p.turn
	if paikas := turn.paikas(); paikas > 0 && paikas < shortestCycle && g.captors(p.own, p.foe) != 0 {
		trail, turn = 0, turn&1
	}
	return p.hashWith(trail, turn)
}

// Knows implements [game.Specialized].
func (g *Game) Knows(other game.Game[Position]) bool { return other == g }

// BoardHash implements [game.BoardHasher].
func (*Game) BoardHash(p *Position) uint64 {
	if p.turn.paikas() > 0 {
		return p.hashWith(0, p.turn&1)
	}
	return p.hashWith(p.trail, p.turn)
}

// PliesLeft implements [game.DrawClock].
func (*Game) PliesLeft(p *Position) int { return maxPaikas - p.turn.paikas() }

func (p *Position) hashWith(trail uint64, turn turnState) uint64 {
	return game.Mix(boardHash(p.own, p.foe) ^ game.Mix(trail^game.Mix(^uint64(turn))))
}

// Hint implements [game.Hinter]. It labels a move by where its stone starts and ends. It favours
// moves that force a capture by few stones, as their subtrees are the quickest to search.
func (g *Game) Hint(hints []game.Hint, p *Position, children []Position) {
	const paikaCaptors = 3 // a free choice of paikas costs about as much to search as this many captors
	hints = hints[:len(children)]
	for i := range children {
		child := &children[i]
		moved, captors := child.own, 1
		if child.turn.onward() == 0 {
			moved, captors = child.foe, bits.OnesCount64(g.captors(child.own, child.foe))
		}
		if captors == 0 {
			captors = paikaCaptors
		}
		hints[i] = game.Hint{Label: game.LabelOf(moved-p.own) ^ uint16(p.turn.mover()), Bias: int16(-captors)}
	}
}

func boardHash(first, second uint64) uint64 { return game.Mix(game.Mix(^first) + second) }
