// Package play is a game at the terminal.
package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/textfile"
)

// ThinkingTime is how long "best" thinks for a hint, and as an opponent unless it is told.
const ThinkingTime = 300 * time.Millisecond

// Seat is who plays one side.
type Seat struct {
	Name string
	// Player is nil for a person.
	Player Player
}

// Player chooses a move.
type Player func(context.Context, catalog.State) (player.Choice, error)

// Session is one game.
type Session struct {
	Seats  [2]Seat // by side
	Colour bool
	Out    io.Writer

	lines <-chan string
	// state is counted in steps, which is how a person plays. A search counts as in start.
	start, state catalog.State
	hinter       *catalog.Player
	// undo holds the state before each move or step of a person.
	undo []catalog.State
}

// errOver ends a game that was left or conceded, once that has been said.
var errOver = errors.New("over")

// Run plays from start until the game or the input ends.
func (s *Session) Run(ctx context.Context, start catalog.State, input io.Reader) (err error) {
	s.state, err = start.InSteps()
	if err != nil {
		return err
	}
	hints := catalog.Style{Method: catalog.Method{Algo: catalog.Best}, Limit: player.Limit{Time: ThinkingTime}}
	s.hinter, err = s.state.Player(hints, nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.start, s.lines = start, readLines(ctx, input)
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
	if end, err := s.start.Recount(s.state); err == nil && end.Setup().Moves != "" {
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
		for line, err := range textfile.Lines(input) {
			if err != nil {
				return
			}
			select {
			case lines <- string(line.Text):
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
		return strings.Fields(strings.ToLower(strings.NewReplacer(",", " ", "(", " ", ")", " ").Replace(line))), nil
	}
}

func (s *Session) say(format string, args ...any) { fmt.Fprintf(s.Out, format+"\n", args...) }

func (s *Session) mover() string { return prose.Capital(s.state.Mover().String()) }

func (s *Session) showBoard() { s.say("\n%s", s.state.Draw(s.Colour)) }

func (s *Session) announce() {
	outcome, mover := s.state.Outcome(), s.state.Mover()
	why := "the game is over"
	if ending := s.state.Game().Ending; ending != nil {
		why = ending(outcome, mover)
	}
	switch outcome {
	case game.Draw:
		s.say("A draw: %s.", why)
	case game.Win:
		s.say("%s. %s wins.", prose.Capital(why), s.mover())
	default:
		s.say("%s. %s wins.", prose.Capital(why), prose.Capital(mover.Other().String()))
	}
}

func (s *Session) machineTurn(ctx context.Context, seat Seat) error {
	before, err := s.start.Recount(s.state)
	if err != nil {
		return err
	}
	moves, after, err := wholeTurn(ctx, seat.Player, before)
	if err != nil {
		return fmt.Errorf("%s could not move: %w", seat.Name, err)
	}
	s.say("%s plays %s.", s.mover(), moves)
	s.state, err = after.InSteps()
	return err
}

// wholeTurn has a player move until its turn is over, and names that as one chain.
func wholeTurn(ctx context.Context, p Player, s catalog.State) (chain string, after catalog.State, err error) {
	for first := true; first || s.InMidTurn(); first = false {
		choice, err := p(ctx, s)
		if err != nil {
			return "", nil, err
		}
		if move := s.Moves()[choice.Move]; first {
			chain = move
		} else {
			chain = s.Game().Chains.Join(chain, move)
		}
		s = s.After(choice.Move)
	}
	return chain, s, nil
}
