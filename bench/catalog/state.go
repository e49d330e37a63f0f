package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

// State is a game in progress. It never changes: a move gives a new State. Only this
// package implements it, and it may gain methods.
type State interface {
	// Game returns the game being played.
	Game() *Game
	// Setup returns a Setup that opens as this State, with no default spelt out but the size.
	Setup() Setup
	// Size returns the size of the board, which is zero in a game that has none.
	Size() game.Size
	// Position returns the position on one line.
	Position() string
	// Draw returns a picture of the position for a terminal, which reads back as a [Diagram].
	Draw(colour bool) string
	// Mover returns the side to move.
	Mover() game.Side
	// InMidTurn reports whether the side to move is part of the way through a chain.
	InMidTurn() bool
	// DrawsByPath reports whether the game is a [game.Drawer], in which the way to a position can draw it.
	DrawsByPath() bool
	// Outcome says how the game stands for the side to move.
	Outcome() game.Outcome
	// Ply returns how many plies led here.
	Ply() int
	// History names the plies that led here.
	History() []string
	// Moves names the plies from here, in order, even if the game is drawn.
	Moves() []string
	// MoveCount is len(Moves()), and much quicker.
	MoveCount() int
	// After returns the state after the ply with index i.
	After(i int) State
	// Play returns the state after a move in the game's notation.
	Play(move string) (State, error)
	// InSteps returns the same game with each step of a chain as a ply.
	InSteps() (State, error)
	// Recount returns stepped, which follows from InSteps of this state, with plies as they are here.
	Recount(stepped State) (State, error)
	// PlayAll returns the state after a list of moves.
	PlayAll(moves string) (State, error)

	// Perft counts the sequences of exactly depth plies from here.
	Perft(ctx context.Context, depth, threads int) (uint64, error)
	// Subject prepares a search from here.
	Subject(how Method) (Subject, error)
	// Player prepares to play on from here. Only a player that uses chance draws on source.
	Player(style Style, source rand.Source) (*Player, error)
	// Micro gathers positions from games that go on from here.
	Micro() Micro
	// Verify plays seeded games from here, and says how anything that was added to
	// the catalog breaks its contract: the game, or what the methods name.
	Verify(methods ...Method) error

	subjectIn(*search.TableStore, Method) (Subject, error)
	seat(*Player) error
	solve(context.Context, *Solver, func(search.Solution)) (Solution, error)
}

// board is what all the states of one game in progress share.
type board[P any] struct {
	*origin
	form    *typedForm[P]
	rules   game.Rules[P]
	referee game.Referee[P]
}

type state[P any] struct {
	*board[P]
	path  []P
	plies []*ply // one for each position after the first
	// children makes the successors once, however many of them are then visited.
	children func() []P
}

// ply is a move that was played. All later states share it, so it is named only once.
type ply struct {
	index int // among its siblings
	named sync.Once
	name  string
}

func (f *typedForm[P]) open(o *origin) (State, error) {
	rules, start, err := f.Open(o.position, maps.Clone(o.switches))
	if err != nil {
		return nil, err
	}
	if rules == nil {
		return nil, fmt.Errorf("%s breaks its contract: Open returns neither rules nor an error", o.game.Name)
	}
	return (&board[P]{o, f, rules, game.NewReferee(rules)}).at([]P{start}, nil), nil
}

func (b *board[P]) at(path []P, plies []*ply) *state[P] {
	return &state[P]{b, path, plies, sync.OnceValue(func() []P { return b.rules.Successors(nil, &path[len(path)-1]) })}
}

func (s *state[P]) now() *P               { return &s.path[len(s.path)-1] }
func (s *state[P]) Game() *Game           { return s.game }
func (s *state[P]) Size() game.Size       { return s.size }
func (s *state[P]) Position() string      { return s.rules.Format(s.now()) }
func (s *state[P]) Mover() game.Side      { return s.rules.Mover(s.now()) }
func (s *state[P]) Outcome() game.Outcome { return s.referee.Judge(s.path) }
func (s *state[P]) Moves() []string       { return s.rules.Moves(s.now()) }
func (s *state[P]) Ply() int              { return len(s.plies) }
func (s *state[P]) MoveCount() int        { return len(s.children()) }

func (s *state[P]) InMidTurn() bool { return s.inMidTurnAt(s.Ply()) }

func (s *state[P]) inMidTurnAt(ply int) bool {
	return s.game.Chains != nil && ply > 0 && s.rules.Mover(&s.path[ply-1]) == s.rules.Mover(&s.path[ply])
}

func (s *state[P]) DrawsByPath() bool {
	_, draws := s.rules.(game.Drawer[P])
	return draws
}

func (s *state[P]) Setup() Setup {
	setup := Setup{Game: s.game.Name, Moves: s.game.joinMoves(s.History()), Switches: maps.Clone(s.changed)}
	if s.size != (game.Size{}) {
		setup.Size = s.size.String()
	}
	if !s.initial {
		setup.Position = s.position
	}
	return setup
}

func (s *state[P]) After(i int) State {
	return s.at(append(slices.Clip(s.path), s.children()[i]), append(slices.Clip(s.plies), &ply{index: i}))
}

func (s *state[P]) Perft(ctx context.Context, depth, threads int) (uint64, error) {
	return search.Perft(ctx, s.rules, *s.now(), depth, threads)
}

// evaluator returns the evaluation of that name, or the default for the empty name.
func (b *board[P]) evaluator(name string) (game.Evaluator[P], error) {
	listed, err := b.game.findEvaluation(name)
	for _, e := range b.form.Evaluations {
		if e.Name == listed.Name {
			return e.New(b.rules), nil
		}
	}
	return nil, cmp.Or(err, fmt.Errorf("the evaluation %s was not added for this board of %s, whose positions are of type %T", name, b.game.Name, *new(P)))
}
