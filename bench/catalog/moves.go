package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// splitMoves splits a list of moves. The early end of a chain stays with its chain.
func (g *Game) splitMoves(text string) []string {
	var moves []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		last := len(moves) - 1
		if last >= 0 && g.Chains != nil && strings.EqualFold(word, g.Chains.Stop) {
			moves[last] = g.Chains.Join(moves[last], word)
		} else {
			moves = append(moves, word)
		}
	}
	return moves
}

// PlayAll first tries the moves exactly as written. Only if that fails does it strip the numbers and
// marks of a game record, because a game's own notation may use those same signs.
func (s *state[P]) PlayAll(moves string) (State, error) {
	if end, err := s.playEach(moves); err == nil {
		return end, nil
	}
	bare, strayNumber := s.game.bareMoves(moves)
	end, err := s.playEach(bare)
	if err == nil && strayNumber != "" && s.movesAreNumbers() {
		return nil, fmt.Errorf("%s could be a move or the number of one; write a move with no mark after it", strayNumber)
	}
	return end, err
}

func (s *state[P]) movesAreNumbers() bool {
	return slices.ContainsFunc(s.Moves(), func(move string) bool { return strings.Trim(move, "0123456789") == "" })
}

func (s *state[P]) playEach(moves string) (State, error) {
	now := s
	for i, move := range s.Game().splitMoves(moves) {
		next, err := now.playAsWritten(move)
		if err != nil {
			return nil, fmt.Errorf("illegal move %d, %.60q: %w", i+1, move, err)
		}
		now = next.(*state[P])
	}
	return now, nil
}

func (s *state[P]) Play(move string) (State, error) {
	next, err := s.playAsWritten(move)
	if err == nil {
		return next, nil
	}
	if bare, _ := s.game.bareMoves(move); bare != move && len(strings.Fields(bare)) == 1 {
		return s.playAsWritten(bare)
	}
	return nil, err
}

func (s *state[P]) playAsWritten(move string) (State, error) {
	if s.Outcome() != game.Ongoing {
		return nil, errors.New("the game has already ended")
	}
	plies, err := s.rules.ParseMove(s.now(), move)
	if err != nil {
		return nil, err
	}
	var next State = s
	for _, ply := range plies {
		if ply < 0 || ply >= next.MoveCount() {
			return nil, fmt.Errorf("%s breaks its contract: ParseMove gives index %d among %d successors", s.Game().Name, ply, next.MoveCount())
		}
		next = next.After(ply)
	}
	return next, nil
}

func (s *state[P]) History() []string {
	moves := make([]string, len(s.plies))
	for i, ply := range s.plies {
		ply.named.Do(func() { ply.name = s.rules.Moves(&s.path[i])[ply.index] })
		moves[i] = ply.name
	}
	return moves
}

// NameLine names a line of play that a search from s returned.
func NameLine(s State, line []int) []string {
	names := make([]string, len(line))
	for i, ply := range line {
		names[i], s = s.Moves()[ply], s.After(ply)
	}
	return names
}
