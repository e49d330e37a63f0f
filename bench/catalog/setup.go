package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/internal/diagram"
	"github.com/plybench/plybench/core/game"
)

// Setup names a position as the command line does. Empty fields mean defaults.
type Setup struct {
	Game, Size, Position, Side, Moves string
	// Switches holds the values of rule switches, by name.
	Switches map[string]string
}

// boardError is a fault in the board or the side to move that a [Setup] gives.
type boardError struct{ error }

func (e boardError) Unwrap() error { return e.error }

// origin is where a game in progress began.
type origin struct {
	game     *Game
	size     game.Size
	position string
	initial  bool // position is the usual start
	// switches has a value for each of the game's, and changed those not at their default.
	switches, changed map[string]string
}

// Open returns the position that s names.
func (s Setup) Open() (State, error) {
	g, err := FindGame(s.Game)
	if err != nil {
		return nil, err
	}
	o := &origin{game: g}
	o.switches, o.changed, err = g.settle(s.Switches)
	if err != nil {
		return nil, err
	}
	if g.Diagram == game.Columns {
		s.Position, s.Side = diagram.WithoutColours(s.Position), diagram.WithoutColours(s.Side)
	}
	var beside []diagram.Moves
	if g.Diagram != game.Plain && s.Position != "" {
		s.Position, beside, err = diagram.SplitOneLine(s.Position)
		if err != nil {
			return nil, boardError{fmt.Errorf("position: %w", err)}
		}
	}
	if err := o.locate(s); err != nil {
		return nil, boardError{err}
	}
	i := slices.IndexFunc(g.forms, func(f form) bool { return f.holds(o.size) })
	if i < 0 {
		return nil, fmt.Errorf("%s cannot hold a board of %s", g.Name, o.size)
	}
	start, err := g.forms[i].open(o)
	if _, inRow := errors.AsType[*game.RowError](err); inRow {
		return nil, fmt.Errorf("position: %w", err)
	}
	if err != nil {
		return nil, err
	}
	start, err = playBeside(start, beside)
	if err != nil {
		return nil, besideError{err}
	}
	return start.PlayAll(s.Moves)
}

// ParseSize reads a size, and checks that g can be played on it. The empty text is
// the usual board.
func (g *Game) ParseSize(text string) (game.Size, error) {
	if text == "" {
		return g.Size, nil
	}
	if g.Size == (game.Size{}) {
		return g.Size, fmt.Errorf("%s has no sizes to choose from", g.Name)
	}
	size, err := game.ParseSize(text)
	if err != nil {
		return size, err
	}
	_, err = g.Initial(size.Width, size.Height)
	return size, err
}

// locate works out the size and the position that s starts from.
func (o *origin) locate(s Setup) (err error) {
	o.size, err = o.game.ParseSize(s.Size)
	if err != nil {
		return err
	}
	if o.game.Diagram != game.Plain {
		return o.locateBoard(s)
	}
	if s.Side != "" {
		return fmt.Errorf("--side does not apply to %s, whose positions say who is to move", o.game.Name)
	}
	initial, err := o.game.Initial(o.size.Width, o.size.Height)
	o.position, o.initial = s.Position, s.Position == "" || s.Position == initial
	if o.initial {
		o.position = initial
	}
	return err
}

func (o *origin) locateBoard(s Setup) error {
	var board game.Board
	sideGiven := false
	if s.Position != "" {
		given, err := game.ParseBoard(s.Position)
		if err != nil && !errors.Is(err, game.ErrNoSide) {
			return fmt.Errorf("position: %w", err)
		}
		if s.Size != "" && o.size != given.Size {
			return fmt.Errorf("--size is %s, but the position is %s", o.size, given.Size)
		}
		board, o.size, sideGiven = given, given.Size, err == nil
	}
	initial, err := o.game.initialBoard(o.size)
	if err != nil {
		return err
	}
	if s.Position == "" {
		board = initial
	}
	board.Mover, err = o.game.chooseMover(board, initial, s.Side, sideGiven)
	o.position, o.initial = board.String(), board.String() == initial.String()
	return err
}

func (g *Game) initialBoard(size game.Size) (game.Board, error) {
	text, err := g.Initial(size.Width, size.Height)
	if err != nil {
		return game.Board{}, err
	}
	board, err := game.ParseBoard(text)
	if err != nil {
		return board, fmt.Errorf("%s declares a diagram, so its Initial must return a board such as \"BW/WB b\", not %.60q: %w", g.Name, text, err)
	}
	return board, nil
}

// chooseMover goes by the side asked for, then by the text of the board, and then by its stones.
func (g *Game) chooseMover(board, initial game.Board, asked string, sideGiven bool) (game.Side, error) {
	if asked != "" {
		side, err := game.ParseSide(asked)
		if err != nil {
			return 0, fmt.Errorf("--side: %w", err)
		}
		if sideGiven && side != board.Mover {
			return 0, fmt.Errorf("--side says %s is to move, but the position says %s", side, board.Mover)
		}
		return side, nil
	}
	if sideGiven {
		return board.Mover, nil
	}
	if slices.Equal(board.Stones, initial.Stones) {
		return initial.Mover, nil
	}
	if g.ImpliedMover != nil {
		if side, known := g.ImpliedMover(board); known {
			return side, nil
		}
	}
	return 0, fmt.Errorf("%w: add --side b or --side w", game.ErrNoSide)
}

// Keys returns what sets s apart, in the name of a benchmark, from the usual start under
// the default rules. s must be as [State.Setup] returned it.
func (s Setup) Keys() []bench.Key {
	var keys []bench.Key
	if g, err := FindGame(s.Game); err == nil {
		for _, rule := range g.Switches {
			if value := s.Switches[rule.Name]; value != "" {
				keys = append(keys, bench.Key{Name: rule.Name, Value: value})
			}
		}
	}
	if s.Position != "" || s.Moves != "" {
		digest := sha256.Sum256([]byte(s.Position + "\n" + s.Moves))
		keys = append(keys, bench.Key{Name: "pos", Value: hex.EncodeToString(digest[:4])})
	}
	return keys
}

// KeyPath returns the part of a benchmark name that says where s is, such as
// "game=konane/size=8x8".
func (s Setup) KeyPath() string {
	c := bench.Case[struct{}]{Game: s.Game, Size: s.Size, Keys: s.Keys()}
	_, path, _ := strings.Cut(c.Series(), "/")
	return path
}
