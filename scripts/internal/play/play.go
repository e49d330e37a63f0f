// Package play is a game at the terminal.
package play

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/picture"
)

// ThinkingTime is how long "best" thinks for a hint, and as an opponent unless it is told.
const ThinkingTime = 300 * time.Millisecond

// Seat is who plays one side.
type Seat struct {
	Name string
	// Player is nil for a person.
	Player catalog.Player
}

// Session is one game.
type Session struct {
	Seats  [2]Seat // by side
	Colour bool
	Out    io.Writer

	lines <-chan string
	// state is counted in steps, which is how a person plays, and ply is how a search counts.
	state  catalog.State
	ply    string
	hinter catalog.Player
	// undo holds the state before each move or step of a person.
	undo []catalog.State
}

// errOver ends a game that was left or conceded, once that has been said.
var errOver = errors.New("over")

// Run plays from start until the game or the input ends.
func (s *Session) Run(ctx context.Context, start catalog.State, input io.Reader) (err error) {
	if s.state, err = catalog.WithPly(start, catalog.Step); err != nil {
		return err
	}
	hints := catalog.Style{Method: catalog.Method{Algo: catalog.Best}, Limit: player.Limit{Time: ThinkingTime}}
	if s.hinter, err = s.state.Player(hints, nil); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.ply, s.lines = start.Setup().Ply, readLines(ctx, input)
	s.say("Dark (B): %s. Light (W): %s. Type help for help.", s.Seats[game.Dark].Name, s.Seats[game.Light].Name)
	for err == nil && s.state.Outcome() == game.Ongoing {
		if seat := s.Seats[s.state.Mover()]; seat.Player != nil {
			err = s.machineTurn(ctx, seat)
		} else {
			err = s.personTurn(ctx)
		}
	}
	if err == nil {
		s.showBoard()
		s.announce()
	}
	if end, err := catalog.WithPly(s.state, s.ply); err == nil && end.Setup().Moves != "" {
		s.say("The moves, for --moves: %q", end.Setup().Moves)
	}
	if errors.Is(err, errOver) {
		return nil
	}
	return err
}

// readLines reads in the background, so that Ctrl-C need not wait for a line.
func readLines(ctx context.Context, input io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for reader := bufio.NewReader(input); ; {
			line, more, err := reader.ReadLine()
			text := string(line)
			for more && err == nil { // no move is that long, so the start will do to refuse it
				_, more, err = reader.ReadLine()
			}
			if err != nil {
				return
			}
			select {
			case lines <- text:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// ask returns the words of the next line, in lower case.
func (s *Session) ask(ctx context.Context, prompt string) ([]string, error) {
	fmt.Fprint(s.Out, prompt)
	select {
	case <-ctx.Done():
		s.say("")
		return nil, ctx.Err()
	case line, ok := <-s.lines:
		if !ok {
			s.say("\nThe input has ended, and so has the game.")
			return nil, errOver
		}
		return strings.Fields(strings.ToLower(strings.NewReplacer(",", " ", "(", " ", ")", " ", "\uFEFF", "").Replace(line))), nil
	}
}

func (s *Session) say(format string, args ...any) { fmt.Fprintf(s.Out, format+"\n", args...) }

func (s *Session) mover() string { return human.Capital(s.state.Mover().String()) }

func (s *Session) showBoard() { s.say("\n%s", picture.Draw(s.state, s.Colour)) }

func (s *Session) announce() {
	if s.state.Outcome() == game.Draw {
		s.say("A draw: the position has come round again, or too many moves have passed without a capture.")
		return
	}
	s.say("%s has no move. %s wins.", s.mover(), human.Capital(s.state.Mover().Other().String()))
}

func (s *Session) machineTurn(ctx context.Context, seat Seat) error {
	before, err := catalog.WithPly(s.state, s.ply)
	if err != nil {
		return err
	}
	moves, after, err := wholeTurn(ctx, seat.Player, before)
	if err != nil {
		return fmt.Errorf("%s could not move: %w", seat.Name, err)
	}
	s.say("%s plays %s.", s.mover(), moves)
	s.state, err = catalog.WithPly(after, catalog.Step)
	return err
}

// wholeTurn has a player move until its turn is over, and names that as one chain.
func wholeTurn(ctx context.Context, p catalog.Player, s catalog.State) (chain string, after catalog.State, err error) {
	for first := true; first || s.InMidTurn(); first = false {
		choice, err := p(ctx, s)
		if err != nil {
			return "", nil, err
		}
		if move := s.Moves()[choice.Move]; first {
			chain = move
		} else {
			chain = catalog.JoinSteps(chain, move)
		}
		s = s.After(choice.Move)
	}
	return chain, s, nil
}
