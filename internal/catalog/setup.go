package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/konane"
)

// What a ply can be.
const (
	Turn = "turn"
	Step = "step"
)

// Pass is the move that ends a turn early.
const Pass = "pass"

// Setup names a position as the command line does. Empty fields mean defaults.
type Setup struct {
	Game          string `json:"game"`
	Size          string `json:"size,omitempty"`
	Position      string `json:"position,omitempty"`
	Side          string `json:"side,omitempty"`
	Moves         string `json:"moves,omitempty"`
	Opening       string `json:"opening,omitempty"`
	Ply           string `json:"ply,omitempty"`
	NoPass        bool   `json:"no_pass,omitempty"`
	SameDirection bool   `json:"same_direction,omitempty"`
}

// ruleSwitch is a rule that differs from its default.
type ruleSwitch struct {
	name, value string
	reset       func(*Setup)
}

func (s Setup) switches() []ruleSwitch {
	var set []ruleSwitch
	if s.Opening != "" && s.Opening != string(konane.Course) {
		set = append(set, ruleSwitch{"opening", s.Opening, func(s *Setup) { s.Opening = "" }})
	}
	if s.Ply != "" && s.Ply != Turn {
		set = append(set, ruleSwitch{"ply", s.Ply, func(s *Setup) { s.Ply = "" }})
	}
	if s.NoPass {
		set = append(set, ruleSwitch{"pass", "false", func(s *Setup) { s.NoPass = false }})
	}
	if s.SameDirection {
		set = append(set, ruleSwitch{"same-direction", "true", func(s *Setup) { s.SameDirection = false }})
	}
	return set
}

// BoardError is a fault in the board or the side to move that a [Setup] gives.
type BoardError struct{ error }

func (e *BoardError) Unwrap() error { return e.error }

// origin is where a game in progress began.
type origin struct {
	game    *Game
	setup   Setup
	board   game.Board
	initial bool // board is the usual start
}

// Open returns the position that s names.
func (s Setup) Open() (State, error) {
	g, err := FindGame(s.Game)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]string{"", Turn, Step}, s.Ply) {
		return nil, fmt.Errorf("unknown ply %.60q: choose turn or step", s.Ply)
	}
	for _, rule := range s.switches() {
		if !slices.Contains(g.switches, rule.name) {
			return nil, fmt.Errorf("--%s=%s does not apply to %s", rule.name, rule.value, g.Name)
		}
	}
	o := &origin{game: g, setup: s}
	if err := o.readBoard(); err != nil {
		return nil, &BoardError{err}
	}
	state, err := g.open(o)
	if err != nil {
		return nil, inPosition(err)
	}
	for i, move := range SplitMoves(s.Moves) {
		if state, err = state.Play(move); err != nil {
			return nil, fmt.Errorf("illegal move %d, %.60q: %w", i+1, move, err)
		}
	}
	return state, nil
}

// SplitMoves splits a list of moves, keeping a pass with the chain that it ends.
func SplitMoves(text string) []string {
	var moves []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		if strings.EqualFold(word, Pass) && len(moves) > 0 {
			moves[len(moves)-1] += "-" + word
		} else {
			moves = append(moves, word)
		}
	}
	return moves
}

func (o *origin) readBoard() (err error) {
	s, size := o.setup, o.game.Size
	if s.Size != "" {
		if size, err = game.ParseSize(s.Size); err != nil {
			return err
		}
	}
	sideGiven := false
	if s.Position != "" {
		o.board, err = game.ParseBoard(s.Position)
		if sideGiven = err == nil; !sideGiven && !errors.Is(err, game.ErrNoSide) {
			return fmt.Errorf("position: %w", err)
		}
		if s.Size != "" && size != o.board.Size {
			return fmt.Errorf("--size is %s, but the position is %s", size, o.board.Size)
		}
		size = o.board.Size
	}
	initial, err := o.game.initialBoard(size)
	if err != nil {
		return err
	}
	if s.Position == "" {
		o.board = initial
	}
	o.board.Mover, err = o.chooseMover(initial, sideGiven)
	o.initial = o.board.String() == initial.String()
	return err
}

func (o *origin) chooseMover(initial game.Board, sideGiven bool) (game.Side, error) {
	if o.setup.Side != "" {
		side, err := game.ParseSide(o.setup.Side)
		if err != nil {
			return 0, fmt.Errorf("--side: %w", err)
		}
		if sideGiven && side != o.board.Mover {
			return 0, fmt.Errorf("--side says %s is to move, but the position says %s", side, o.board.Mover)
		}
		return side, nil
	}
	if sideGiven {
		return o.board.Mover, nil
	}
	if side, ok := o.game.impliedMover(o.board, initial); ok {
		return side, nil
	}
	return 0, fmt.Errorf("%w: add --side b or --side w", game.ErrNoSide)
}

func inPosition(err error) error {
	if _, inRow := errors.AsType[*game.RowError](err); inRow {
		return fmt.Errorf("position: %w", err)
	}
	return err
}
