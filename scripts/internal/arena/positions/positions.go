// Package positions reads and makes sets of positions.
package positions

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// Limits on a set.
const (
	Most         = 100_000
	mostFileSize = 64 << 20
)

// Set is positions of one game. It keeps only their text, so that a large one is small.
type Set struct {
	// Base gives the game and its rules, and the position that a list of moves starts from.
	Base catalog.Setup
	// Source names the set in messages.
	Source string
	Lines  []Line

	start catalog.State // Base, once it has been opened
}

// Line is one position of a set.
type Line struct {
	// Text is the one-line form, or a list of moves.
	Text string
	// Number is that of the line in its file, or of the position in a set that was made.
	Number int
	// Score is what the file says that the position is worth, if it says.
	Score *int
}

// Texts returns the text of each position.
func (s *Set) Texts() []string {
	texts := make([]string, len(s.Lines))
	for i, line := range s.Lines {
		texts[i] = line.Text
	}
	return texts
}

// ID is the same for two sets that have the same positions in the same order.
func (s *Set) ID() string {
	digest := sha256.New()
	for _, line := range s.Lines {
		fmt.Fprintln(digest, line.Text)
	}
	return hex.EncodeToString(digest.Sum(nil)[:4])
}

// Of returns the set of the given texts.
func Of(base catalog.Setup, texts []string) *Set {
	s := &Set{Base: base, Source: "the set", Lines: make([]Line, len(texts))}
	for i, text := range texts {
		s.Lines[i] = Line{Text: text, Number: i + 1}
	}
	return s
}

// Where names the line of position i, counted from 0.
func (s *Set) Where(i int) string { return fmt.Sprintf("%s:%d", s.Source, s.Lines[i].Number) }

// Open returns position i, counted from 0.
func (s *Set) Open(i int) (catalog.State, error) {
	state, err := s.open(s.Lines[i].Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Where(i), err)
	}
	return state, nil
}

// Each visits the positions in order, until there is an error, which it gives its line.
func (s *Set) Each(ctx context.Context, visit func(i int, state catalog.State) error) error {
	for i := range s.Lines {
		state, err := s.Open(i)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := visit(i, state); err != nil {
			return fmt.Errorf("%s: %w", s.Where(i), err)
		}
	}
	return nil
}

func (s *Set) open(text string) (catalog.State, error) {
	if s.start == nil {
		start, err := s.Base.Open()
		if err != nil {
			return nil, err
		}
		s.start = start
	}
	board, moves, plain := strings.Cut(text, " ; ")
	given := catalog.Setup{Game: s.Base.Game, Size: s.Base.Size, Switches: s.Base.Switches, Position: board, Moves: moves}
	if plain || strings.Contains(text, "/") {
		return given.Open()
	}
	state, errMoves := s.start.PlayAll(text)
	if errMoves == nil && state.Ply() > s.start.Ply() {
		return state, nil
	}
	// A board of one row has no slash, and nor need the position of a game that has no board.
	if s.start.Game().Diagram == game.Plain || s.start.Size().Height == 1 || oneRow.MatchString(text) {
		if state, err := given.Open(); err == nil {
			return state, nil
		}
	}
	return nil, cmp.Or(errMoves, errors.New("the line has no move, and is no board with a side to move"))
}

// Text writes a state as a line that opens as it, whatever position a command is told to start from.
func Text(start, state catalog.State) string {
	setup := state.Setup()
	switch {
	case setup.Position == "" && start.Ply() == 0 && state.Ply() > 0:
		return setup.Moves
	case state.Ply() == 0:
		return state.Position()
	}
	moves := setup.Moves
	setup.Moves = ""
	origin, _ := setup.Open()               // state came from it
	if start.Game().Diagram == game.Plain { // nothing else shows where its position ends
		return origin.Position() + " ; " + moves
	}
	return origin.Position() + " " + moves
}
