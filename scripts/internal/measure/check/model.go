package check

import (
	"slices"
	"sync"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// model is a minimax search with a bug in it. Its zero value has none.
type model struct {
	// root, own and other are how it backs values up: at the root, and below it on its own turns and on the other side's.
	root, own, other     backup
	winIsLoss, lossIsWin bool
	turn                 turnBug
	// short is how many plies it stops before its cutoff.
	short int
	style
}

// backup is how a node gets its value from those of its children.
type backup uint8

const (
	sound backup = iota
	reversed
	fromZero
	firstOnly
	lastOnly
	lastOfBest
)

// turnBug is a way to get wrong whose move it is.
type turnBug uint8

const (
	// Below the root, one side moves and chooses at every ply.
	staysWithOther turnBug = iota + 1
	staysWithOwn
	// Max and min take turns, but the moves are always one side's.
	onlyOwnMoves
	onlyOtherMoves
)

// style is what correct searches differ in, and what changes the moves of a faulty one.
type style struct {
	prunes, prunesAtRoot bool
	// anyTie says that it may play any of its best moves, and not only the first.
	anyTie bool
	// hurries says that a sooner win is worth more, and blind that the cutoff is tested before the end of the game.
	hurries, blind bool
}

func styles() (all []style) {
	for _, s := range []style{{}, {anyTie: true}, {prunes: true}, {prunes: true, anyTie: true}, {prunes: true, prunesAtRoot: true}} {
		for _, s.hurries = range []bool{false, true} {
			for _, s.blind = range []bool{false, true} {
				all = append(all, s)
			}
		}
	}
	return all
}

// node is a position whose successors are made once, however many models search it.
type node struct {
	mover    game.Side
	outcome  game.Outcome
	children func() []*node
	// passed has the other side to move, if the game allows that.
	passed func() *node
}

func newNode(s catalog.State) *node {
	n := &node{mover: s.Mover(), outcome: s.Outcome()}
	n.children = sync.OnceValue(func() (children []*node) {
		for i := range s.MoveCount() {
			children = append(children, newNode(s.After(i)))
		}
		return children
	})
	n.passed = sync.OnceValue(func() *node {
		if passed := redrawn(s, passTurn); passed != nil {
			return newNode(passed)
		}
		return n
	})
	return n
}

// trial is one search by a model, with one guess at what cannot be known of the program.
type trial struct {
	model
	side  game.Side
	depth int
	// evaluation is that of every leaf under the present move of the root. If noise is not 0, it varies them a little.
	evaluation game.Value
	noise      uint32
}

// possibleMoves returns those that the model plays with one evaluation or another. The program's own is
// not known, so each move is tried with evaluations that favour it and with ones that shun it.
func (m model) possibleMoves(root *node, depth int) (moves []int) {
	guesses := 4
	if m.prunes && m.turn == 0 { // where the cuts fall then matters too
		guesses = 24
	}
	for favoured := range root.children() {
		for guess := 0; guess < guesses && !slices.Contains(moves, favoured); guess++ {
			t := trial{model: m, side: root.mover, depth: max(1, depth-m.short)}
			favour, flat := game.Value(100), guess < 2
			if guess >= 12 { // within the noise, so that a bound from one move cuts only some of the next
				favour = 3
			}
			if guess%2 == 1 {
				favour = -favour
			}
			if !flat {
				t.noise = uint32(guess + guesses*favoured)
			}
			moves = append(moves, t.choose(root, func(move int) game.Value {
				if move == favoured || flat && move < favoured { // which makes for ties
					return favour
				}
				return -favour
			})...)
		}
	}
	slices.Sort(moves)
	return slices.Compact(moves)
}

// choose returns the move that the trial plays, or all that it might.
func (t *trial) choose(root *node, evaluationUnder func(move int) game.Value) (chosen []int) {
	best, chosen := -game.Won, []int{0}
	if t.root == fromZero {
		best = 0
	}
	for i, child := range root.children() {
		alpha := -game.Won
		if t.prunesAtRoot && t.root != reversed {
			alpha = best
		}
		t.evaluation = evaluationUnder(i)
		value := t.value(child, 1, child.mover == t.side || t.turn == staysWithOwn, alpha, game.Won)
		if t.root == reversed {
			value = -value
		}
		switch {
		case t.root == firstOnly:
			return chosen
		case value > best || t.root == lastOnly || value == best && t.root == lastOfBest:
			best, chosen = value, []int{i}
		case value == best && t.anyTie:
			chosen = append(chosen, i)
		}
	}
	return chosen
}

// value is for the side of the root. mine says whether the search takes this ply for that side's.
func (t *trial) value(n *node, ply int, mine bool, alpha, beta game.Value) game.Value {
	ownMoves := t.turn == onlyOwnMoves || mine && t.turn != onlyOtherMoves
	if (n.mover == t.side) != ownMoves && (ply < t.depth || !t.blind) {
		if n = n.passed(); (n.mover == t.side) != ownMoves {
			mine = n.mover == t.side
		}
	}
	switch {
	case ply == t.depth && (t.blind || n.outcome == game.Ongoing):
		t.noise *= 2654435761 // Knuth's multiplicative hash
		return t.evaluation + game.Value(t.noise>>28)
	case n.outcome != game.Ongoing:
		return t.valueOfEnd(n.outcome, ply, mine)
	}
	rule := t.other
	if mine {
		rule = t.own
	}
	sign := game.Value(-1)
	if mine != (rule == reversed) {
		sign = 1
	}
	best := -game.Won // times sign, so that it is always maximised
	if rule == fromZero {
		best = 0
	}
	for _, child := range n.children() {
		keepsTurn := child.mover == n.mover || t.turn == staysWithOther || t.turn == staysWithOwn
		value := t.value(child, ply+1, mine == keepsTurn, alpha, beta)
		if sign*value > best || rule == lastOnly {
			best = sign * value
		}
		if sign > 0 {
			alpha = max(alpha, value)
		} else {
			beta = min(beta, value)
		}
		if rule == firstOnly || t.prunes && alpha >= beta {
			break
		}
	}
	return sign * best
}

func (t *trial) valueOfEnd(outcome game.Outcome, ply int, mine bool) game.Value {
	value, won := game.Won, mine == (outcome == game.Win)
	if t.hurries {
		value -= game.Value(ply)
	}
	switch {
	case outcome == game.Draw:
		return 0
	case won && t.winIsLoss || !won && !t.lossIsWin:
		return -value
	}
	return value
}
