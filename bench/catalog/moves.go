package catalog

import (
	"errors"
	"fmt"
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

func (s *state[P]) PlayAll(moves string) (State, error) {
	var now State = s
	for i, move := range s.Game().splitMoves(moves) {
		next, err := now.Play(move)
		if err != nil {
			return nil, fmt.Errorf("illegal move %d, %.60q: %w", i+1, move, err)
		}
		now = next
	}
	return now, nil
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
		moves[i] = s.rules.Moves(&s.path[i])[ply]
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
