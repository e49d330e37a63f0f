package game

// Definition is all that it takes to offer a game by name: flags, help, benchmark
// names and reports are made from it. Give it to the catalog's AddGame.
type Definition[P any] struct {
	Description

	// Open returns the rules and the position that a text names, which is one that
	// Initial or [Notation.Format] returned or that a user typed. switches holds a
	// value for each of the game's Switches.
	Open func(position string, switches map[string]string) (Rules[P], P, error)

	// Evaluations lists one or more, the default first.
	Evaluations []Evaluation[P]

	// Holds, if set, says which boards fit in a P. A second Definition with the same
	// Description can then take the others, in a position type of its own.
	Holds func(Size) bool
}

// Rules is a game whose positions and moves have names.
type Rules[P any] interface {
	Game[P]
	Notation[P]
}

// Evaluation is an [Evaluator] that can be chosen by name.
type Evaluation[P any] struct {
	Name string
	// About says in a sentence or two what it counts.
	About string
	// New returns the evaluator for rules that [Definition.Open] returned.
	New func(Rules[P]) Evaluator[P]
}

// Description is the part of a [Definition] that does not depend on the position
// type. Only Name and Initial are required.
type Description struct {
	// Name is in lower case, as --game takes it.
	Name string
	// About gives the rules in a few sentences.
	About string

	// Initial returns the starting position on a board, or says why the game
	// cannot be played on it.
	Initial func(width, height int) (string, error)
	// Size is the usual board. It is zero for a game that has no sizes.
	Size Size
	// StudySizes are the boards of a study of this game, if not the usual one alone.
	StudySizes []Size
	// InStudy includes the game in a study that names none.
	InStudy bool

	Switches []Switch
	// FixedOrder says that the rules fix the order of the moves, so that anyone's
	// alpha-beta must visit the same nodes.
	FixedOrder bool

	// Diagram says how a position is drawn, and so whether its text is a [Board].
	Diagram Diagram
	// ImpliedMover, if set, returns the side to move on a board that does not say.
	// Without it, only the starting board needs no side.
	ImpliedMover func(Board) (Side, bool)
	// MovesRunTogether says that a list of moves is written without spaces.
	// [Notation.ParseMove] must then read such a list.
	MovesRunTogether bool
	// Chains is set if a turn can be made of several steps.
	Chains *Chains
	// Ending, if set, says why a game is over, as in "light has no move".
	Ending func(outcome Outcome, mover Side) string

	// GreedyEvaluation and BestEvaluation name the evaluations of the players
	// "greedy" and "best", if not the default.
	GreedyEvaluation, BestEvaluation string
}

// Switch is a choice that the rules leave open. It becomes a flag, and a key in
// the name of a benchmark wherever it is not at its default.
type Switch struct {
	Name string
	// About is the flag's help.
	About string
	// Values lists the choices, the default first. With just "true" and "false",
	// the flag needs no value.
	Values []string
	// InStudy has a study also measure the other values, on the usual board.
	InStudy bool
}

// Diagram is a way to draw a position.
type Diagram uint8

// The diagrams. With any but Plain, the text of a position is that of a [Board].
const (
	// Plain shows the text of a position as it is.
	Plain Diagram = iota
	// Squares is a grid of cells, with a1 at the bottom left.
	Squares
	// Lines is points joined across and down, with diagonals through the even ones.
	Lines
	// Columns is a grid whose columns are numbered from 1, and whose rows have no names.
	Columns
)

// Chains describes turns that are made of steps, so that a person can enter one
// step at a time whichever a ply is.
type Chains struct {
	// Switch names the switch that makes each step a ply, and ByStep is that value of it.
	Switch, ByStep string
	// Stop is the move that ends a turn early.
	Stop string
	// Join names a chain and its next step, or Stop, as one move.
	Join func(chain, step string) string
	// Help tells a person how to enter a chain.
	Help string
}

// Ambiguity is an error of [Notation.ParseMove] for text that could be more than
// one move. It lets a person be asked which was meant.
type Ambiguity interface {
	error
	// Question asks which it is.
	Question() string
	// Settle returns move as amended by an answer in lower case, or false if that
	// was none of the choices.
	Settle(move, answer string) (string, bool)
}
