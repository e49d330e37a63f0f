package console

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

const help = `A move is written as in %s%s.
  moves    list the legal moves      undo     take your last move back
  hint     suggest a move            concede  give up
  board    show the board again      quit     leave the game`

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
		s.showHelp()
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
			s.dismiss() // a program cannot be told to take a move back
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

// namesCells reports whether moves are made of cells, which may be typed as numbers.
func (s *Session) namesCells() bool {
	return s.state.Game().Diagram == game.Squares || s.state.Game().Diagram == game.Lines
}

func (s *Session) showHelp() {
	numbers := ""
	if s.namesCells() {
		numbers = ", or with each cell as row and column, counted from 0 at the top left"
	}
	s.say(help, s.state.Moves()[0], numbers)
	if chains := s.state.Game().Chains; chains != nil {
		s.say("%s", chains.Help)
	}
}

func (s *Session) move(ctx context.Context, words []string) error {
	move, err := s.spell(words)
	var next catalog.State
	if err == nil {
		next, err = s.state.Play(move)
	}
	for unclear := game.Ambiguity(nil); errors.As(err, &unclear); {
		answer, askErr := s.ask(ctx, unclear.Question()+" ")
		if askErr != nil {
			return askErr
		}
		settled, ok := unclear.Settle(move, strings.Join(answer, " "))
		if !ok {
			s.say("That is not one of the choices, so the move was not played.")
			return nil
		}
		move = settled
		next, err = s.state.Play(move)
	}
	if err == nil && s.state.Game().Chains == nil && len(next.History()) > len(s.state.History())+1 {
		err = errors.New("that is more than one move")
	}
	if err != nil {
		s.say("Not played: %s. Type moves or help.", human.Printable(err.Error()))
		return nil
	}
	s.undo, s.state = append(s.undo, s.state), next
	return nil
}

var moveNumber = regexp.MustCompile(`^\d+[.…: ]+([a-z])`)

// spell writes what was typed in the game's notation.
func (s *Session) spell(words []string) (string, error) {
	typed := strings.Join(words, " ")
	if i := slices.IndexFunc(s.state.Moves(), func(move string) bool { return strings.EqualFold(move, typed) }); i >= 0 {
		return s.state.Moves()[i], nil
	}
	if !s.namesCells() {
		return typed, nil
	}
	if _, err := s.state.Play(typed); err == nil || errors.As(err, new(game.Ambiguity)) {
		return typed, nil
	}
	cells, err := cellsNamed(s.state.Size(), strings.Fields(moveNumber.ReplaceAllString(typed, "$1")))
	if s.state.InMidTurn() && len(cells) == 1 { // the next point stands for the whole step
		captor, _, _ := strings.Cut(s.state.Moves()[0], "-")
		cells = []string{captor, cells[0]}
	}
	return strings.Join(cells, "-"), err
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
