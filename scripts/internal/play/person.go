package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/record"
)

const help = `A move is written as in %s, or as row column row column, counted from 0 at the top left.
  moves    list the legal moves      undo     take your last move back
  hint     suggest a move            concede  give up
  board    show the board again      quit     leave the game`

const chainHelp = `Enter a chain whole, as in d2-e3A-f4W, or a step at a time, and end it early with pass.
A is capture by approach and W by withdrawal. Leave the letter out, and you are asked if need be.`

// personTurn asks until the state has changed.
func (s *Session) personTurn(ctx context.Context) error {
	s.showBoard()
	for before := s.state; s.state == before; {
		prompt := s.mover() + " to move> "
		if s.state.InMidTurn() {
			prompt = fmt.Sprintf("%s goes on (%s)> ", s.mover(), strings.Join(s.state.Moves(), ", "))
		}
		words, err := s.ask(ctx, prompt)
		if err == nil && len(words) > 0 {
			err = s.obey(ctx, words)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) obey(ctx context.Context, words []string) error {
	switch strings.Join(words, " ") {
	case "help", "?":
		if s.say(help, s.state.Moves()[0]); s.state.Game().Lined {
			s.say(chainHelp)
		}
	case "moves", "legal":
		s.say("%s", human.Wrap(s.state.Moves(), "  "))
	case "board":
		s.showBoard()
	case "hint":
		moves, _, err := wholeTurn(ctx, s.hinter, s.state)
		if err != nil {
			return err
		}
		s.say("Try %s.", moves)
	case "undo":
		if last := len(s.undo) - 1; last < 0 {
			s.say("There is no move of yours to take back.")
		} else {
			s.state, s.undo = s.undo[last], s.undo[:last]
		}
	case "concede", "resign":
		s.say("%s concedes. %s wins.", s.mover(), human.Capital(s.state.Mover().Other().String()))
		return errOver
	case "quit", "exit", "q":
		return errOver
	default:
		return s.move(ctx, words)
	}
	return nil
}

func (s *Session) move(ctx context.Context, words []string) error {
	parts, err := cellsNamed(s.state.Board().Size, words)
	var next catalog.State
	if err == nil {
		next, err = s.tryMove(parts)
	}
	for twoWays, ok := errors.AsType[*fanorona.AmbiguousError](err); ok; twoWays, ok = errors.AsType[*fanorona.AmbiguousError](err) {
		answer, askErr := s.ask(ctx, twoWays.Step+" can capture by approach or by withdrawal. Which (a or w)? ")
		if askErr != nil {
			return askErr
		}
		if len(answer) != 1 || !slices.Contains([]string{"a", "w", "approach", "withdrawal"}, answer[0]) {
			s.say("That is neither, so the move was not played.")
			return nil
		}
		_, to, _ := strings.Cut(twoWays.Step, "-")
		parts[max(slices.Index(parts, to), 0)] += answer[0][:1] // a chain enters a point only once
		next, err = s.tryMove(parts)
	}
	if err != nil {
		s.say("Not played: %s. Type moves or help.", record.Printable(err.Error()))
		return nil
	}
	s.undo, s.state = append(s.undo, s.state), next
	return nil
}

// tryMove lets a captor's next point stand for its whole step.
func (s *Session) tryMove(parts []string) (catalog.State, error) {
	if captor, _, _ := strings.Cut(s.state.Moves()[0], "-"); s.state.InMidTurn() && len(parts) == 1 && parts[0] != catalog.Pass {
		parts = []string{captor, parts[0]}
	}
	return s.state.Play(strings.Join(parts, "-"))
}

// cellsNamed splits a move into the names of its cells, however it was typed.
func cellsNamed(size game.Size, words []string) ([]string, error) {
	var numbers []int
	for _, word := range words {
		if n, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) < len(words) {
		parts := strings.Fields(strings.ReplaceAll(strings.Join(words, " "), "-", " "))
		return slices.Compact(parts), nil
	}
	if len(numbers)%2 != 0 {
		return nil, errors.New("numbers come in pairs, a row and a column")
	}
	var parts []string
	for pair := range slices.Chunk(numbers, 2) {
		c := game.Cell{Row: pair[0], Col: pair[1]}
		if !size.Contains(c) {
			return nil, fmt.Errorf("row %d, column %d is off the %s board", c.Row, c.Col, size)
		}
		parts = append(parts, size.Name(c))
	}
	return slices.Compact(parts), nil // konane.py writes a removal as a move to the same cell
}
