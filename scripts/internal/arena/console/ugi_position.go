package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// position follows the "position" commands.
type position struct {
	start catalog.State
	// now is nil after a command that was refused, so that no move is given for an earlier position.
	now catalog.State
	// from and moves are the words that led to now. In a game each command repeats the last and adds
	// to it, so only the new moves need be played.
	from, moves []string
}

func (p *position) set(words []string) (err error) {
	from, moves := words, []string(nil)
	if i := slices.Index(words, "moves"); i >= 0 {
		from, moves = words[:i], words[i+1:]
	}
	state, played := p.now, len(p.moves)
	p.now = nil
	if state == nil || len(from) == 0 || !slices.Equal(from, p.from) || !slices.Equal(moves[:min(played, len(moves))], p.moves) {
		played = 0
		state, err = p.open(from)
		if err != nil {
			return err
		}
	}
	for i, move := range moves[played:] {
		state, err = state.Play(move)
		if err != nil {
			return fmt.Errorf("illegal move %d, %.60q: %w", played+i+1, move, err)
		}
	}
	p.now, p.from, p.moves = state, from, moves
	return nil
}

func (p *position) open(words []string) (catalog.State, error) {
	switch {
	case slices.Equal(words, []string{"startpos"}):
		return p.start, nil
	case len(words) < 2 || words[0] != "fen":
		return nil, errors.New("position takes startpos or fen TEXT, and then perhaps moves")
	}
	setup := p.start.Setup()
	setup.Position, setup.Moves = strings.Join(words[1:], " "), ""
	if p.start.Game().Diagram != game.Plain { // a board says its own size
		setup.Size = ""
	}
	return setup.Open()
}
