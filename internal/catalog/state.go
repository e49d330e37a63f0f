package catalog

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

// State is a game in progress. It never changes: a move gives a new State.
type State interface {
	// Game returns the game being played.
	Game() *Game
	// Setup returns a Setup that opens as this State.
	Setup() Setup
	// Board returns the stones and the side to move.
	Board() game.Board
	// Mover returns the side to move.
	Mover() game.Side
	// InMidTurn reports whether the side to move also made the last ply.
	InMidTurn() bool
	// Outcome says how the game stands for the side to move.
	Outcome() game.Outcome
	// Moves names the plies from here, in order, even if the game is drawn.
	Moves() []string
	// MoveCount is len(Moves()), and much quicker.
	MoveCount() int
	// After returns the state after the ply with index i.
	After(i int) State
	// Play returns the state after a move in the game's notation.
	Play(move string) (State, error)
	// Perft counts the sequences of exactly depth plies from here.
	Perft(ctx context.Context, depth, threads int) (uint64, error)
	// Subject prepares a search from here.
	Subject(how Method) (Subject, error)
	// Player prepares to play on from here. Only a random player draws on source.
	Player(style Style, source rand.Source) (Player, error)
	// Micro gathers positions from games that go on from here.
	Micro() Micro
}

// rules is what a built-in game provides.
type rules[P any] interface {
	game.Game[P]
	game.Notation[P]
	Evaluator(name string) (game.Evaluator[P], error)
}

type state[P any] struct {
	origin *origin
	rules  rules[P]
	path   []P
	plies  []int // the index of each position after the first among its siblings
}

func newState[P any](o *origin, r rules[P], start P) State {
	return &state[P]{origin: o, rules: r, path: []P{start}}
}

func (s *state[P]) now() *P               { return &s.path[len(s.path)-1] }
func (s *state[P]) Game() *Game           { return s.origin.game }
func (s *state[P]) Mover() game.Side      { return s.rules.Mover(s.now()) }
func (s *state[P]) Outcome() game.Outcome { return game.Judge(s.rules, s.path) }
func (s *state[P]) Moves() []string       { return s.rules.Moves(s.now()) }

func (s *state[P]) MoveCount() int { return len(s.rules.Successors(nil, s.now())) }

func (s *state[P]) InMidTurn() bool {
	return len(s.path) > 1 && s.rules.Mover(&s.path[len(s.path)-2]) == s.Mover()
}

func (s *state[P]) Board() game.Board {
	board, _ := game.ParseBoard(s.rules.Format(s.now())) // a game's own text always parses
	return board
}

func (s *state[P]) Setup() Setup {
	o := s.origin
	moves := make([]string, len(s.plies))
	for i, ply := range s.plies {
		moves[i] = s.rules.Moves(&s.path[i])[ply]
	}
	setup := o.setup
	setup.Game, setup.Size, setup.Side, setup.Moves = o.game.Name, o.board.Size.String(), "", strings.Join(moves, " ")
	if setup.Position = o.board.String(); o.initial {
		setup.Position = ""
	}
	return setup
}

func (s *state[P]) After(i int) State {
	next := *s
	next.path = append(slices.Clip(s.path), s.rules.Successors(nil, s.now())[i])
	next.plies = append(slices.Clip(s.plies), i)
	return &next
}

func (s *state[P]) Play(move string) (State, error) {
	if s.Outcome() != game.Ongoing {
		return nil, errors.New("the game has already ended")
	}
	plies, err := s.rules.ParseMove(s.now(), move)
	if err != nil {
		return nil, err
	}
	var next State = s
	for _, ply := range plies {
		next = next.After(ply)
	}
	return next, nil
}

func (s *state[P]) Perft(ctx context.Context, depth, threads int) (uint64, error) {
	return search.Perft(ctx, s.rules, *s.now(), depth, threads)
}

// NameLine names a line of play that a search from s returned.
func NameLine(s State, line []int) []string {
	names := make([]string, len(line))
	for i, ply := range line {
		names[i], s = s.Moves()[ply], s.After(ply)
	}
	return names
}
