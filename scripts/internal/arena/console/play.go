// Package console plays through stdin and stdout: against a person, or as an engine that speaks the
// Universal Game Interface.
package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// ThinkingTime is how long "best" thinks for a hint, and as an opponent unless it is told.
const ThinkingTime = 300 * time.Millisecond

// Seat is who plays one side.
type Seat struct {
	Name string
	// Player is nil for a person.
	Player *referee.Seat
}

// Session is one game.
type Session struct {
	Seats   [2]Seat // by side
	Referee *referee.Referee
	Colour  bool
	Out     io.Writer

	lines <-chan files.Line
	// state is counted in steps, which is how a person plays. A search counts as in start.
	start, state catalog.State
	hinter       *referee.Seat
	// undo holds the state before each move or step of a person.
	undo []catalog.State
}

// errOver ends a game that was left or conceded, once that has been said.
var errOver = errors.New("over")

// Seat gives a side to a player, which may be another person.
func (s *Session) Seat(ctx context.Context, side game.Side, spec runner.Spec, start catalog.State, seed uint64) (warnings []string, err error) {
	if programs.IsHuman(spec) {
		s.Seats[side] = Seat{Name: "another person"}
		return nil, nil
	}
	contestant, err := s.Referee.Admit(ctx, spec, start)
	if err != nil {
		return nil, programs.BlamePlayer(spec.Name, err)
	}
	s.Seats[side] = Seat{spec.Name, s.Referee.Seat(contestant)}
	s.Seats[side].Player.Request.Seed = seed
	return contestant.Warnings, nil
}

// Run plays from start until the game or the input ends.
func (s *Session) Run(ctx context.Context, start catalog.State, input io.Reader) (err error) {
	s.state, err = start.InSteps()
	if err != nil {
		return err
	}
	hints := catalog.Style{Method: catalog.Method{Algo: catalog.Best}, Limit: player.Limit{Time: ThinkingTime}}
	hinter, err := s.Referee.Admit(ctx, programs.Ours(hints), s.state)
	if err != nil {
		return err
	}
	s.hinter = s.Referee.Seat(hinter)
	defer s.dismiss()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.start, s.lines = start, files.InBackground(ctx, input)
	s.say("Dark (B): %s. Light (W): %s. Type help for help.", s.Seats[game.Dark].Name, s.Seats[game.Light].Name)
	if _, _, err = referee.Play(ctx, s.state, s.turn); err == nil {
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

// turn is a [referee.Mover]. A person's may lead back to an earlier position.
func (s *Session) turn(ctx context.Context, state catalog.State) (_ referee.Move, err error) {
	if seat := s.Seats[state.Mover()]; seat.Player != nil {
		err = s.machineTurn(ctx, seat)
	} else {
		err = s.personTurn(ctx)
	}
	return referee.Move{To: s.state}, err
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
		return strings.Fields(strings.ToLower(strings.NewReplacer(",", " ", "(", " ", ")", " ").Replace(string(line.Text)))), nil
	}
}

func (s *Session) say(format string, args ...any) { fmt.Fprintf(s.Out, format+"\n", args...) }

func (s *Session) mover() string { return human.Capital(s.state.Mover().String()) }

func (s *Session) showBoard() { s.say("\n%s", s.state.Draw(s.Colour)) }

func (s *Session) announce() {
	outcome, mover := s.state.Outcome(), s.state.Mover()
	why := "the game is over"
	if ending := s.state.Game().Ending; ending != nil {
		why = ending(outcome, mover)
	}
	switch outcome {
	case game.Draw, game.Ongoing:
		s.say("A draw: %s.", why)
	case game.Win:
		s.say("%s. %s wins.", human.Capital(why), s.mover())
	default:
		s.say("%s. %s wins.", human.Capital(why), human.Capital(mover.Other().String()))
	}
}

func (s *Session) machineTurn(ctx context.Context, seat Seat) error {
	before, err := s.start.Recount(s.state)
	if err != nil {
		return err
	}
	moves, after, err := wholeTurn(ctx, seat.Player, before)
	if forfeit, ok := errors.AsType[*results.Forfeit](err); ok && ctx.Err() == nil {
		s.say("%s forfeits (%s). %s wins.", seat.Name, human.Printable(forfeit.Error()), human.Capital(s.state.Mover().Other().String()))
		for line := range strings.Lines(cmp.Or(forfeit.Stderr, seat.Player.End())) {
			s.say("  stderr: %s", human.Printable(strings.TrimSpace(line)))
		}
		return errOver
	}
	if err != nil {
		return fmt.Errorf("%s could not move: %w", seat.Name, err)
	}
	s.say("%s plays %s.", s.mover(), moves)
	s.state, err = after.InSteps()
	return err
}

// wholeTurn has a player move until its turn is over, and names that as one chain.
func wholeTurn(ctx context.Context, p *referee.Seat, s catalog.State) (chain string, after catalog.State, err error) {
	for after = s; after == s || after.InMidTurn(); {
		move, err := p.Move(ctx, after)
		if err != nil {
			return "", nil, err
		}
		after = move.To
	}
	plies := after.History()[s.Ply():]
	chain = plies[0]
	for _, step := range plies[1:] {
		chain = s.Game().Chains.Join(chain, step)
	}
	return chain, after, nil
}

// dismiss ends the players' programs. One that is asked to move again starts afresh.
func (s *Session) dismiss() {
	for _, seat := range s.Seats {
		if seat.Player != nil {
			seat.Player.End()
		}
	}
}
