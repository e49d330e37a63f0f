package scoreboard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/results"
)

// replay is a game as the page's script steps through it. That knows no rules, so it is given every position.
type replay struct {
	// Dark and Light are rows of the standings.
	Dark    int     `json:"dark"`
	Light   int     `json:"light"`
	Round   int     `json:"round"`
	Score   float64 `json:"score"`
	Opening int     `json:"opening"`
	Moves   string  `json:"moves"`
	// Start is set if the game did not begin where the others did.
	Start string `json:"start,omitempty"`
	// Frames has one for each move. On a board it lists the cells that change, as in "27.28B";
	// in any other game it is the text of the position.
	Frames []string `json:"frames"`
	Ending string   `json:"ending"`
}

func replayOf(start catalog.State, b *results.Bout, rows map[string]int) (r replay, err error) {
	r = replay{Dark: rows[b.Players[0]], Light: rows[b.Players[1]], Round: b.Round, Score: b.Score, Opening: b.Opening, Moves: b.Moves, Frames: []string{}}
	if setup := start.Setup(); b.Position != "" {
		setup.Position, setup.Moves = b.Position, ""
		if start, err = setup.Open(); err != nil {
			return r, err
		}
		r.Start = cellsOf(start)
	}
	s, before := start, cellsOf(start)
	for move := range strings.FieldsSeq(b.Moves) {
		i := slices.Index(s.Moves(), move)
		if i < 0 {
			return r, fmt.Errorf("game %d of %.60q against %.60q has the illegal move %.60q", b.Round, b.Players[0], b.Players[1], move)
		}
		s = s.After(i)
		frame := cellsOf(s)
		if s.Game().Diagram != game.Plain {
			frame, before = changes(before, frame), frame
		}
		r.Frames = append(r.Frames, frame)
	}
	if f := b.Forfeit; f != nil {
		r.Ending = fmt.Sprintf("%s forfeits (%v)", f.Player, f)
	} else if ending := s.Game().Ending; ending != nil && s.Outcome() != game.Ongoing {
		r.Ending = ending(s.Outcome(), s.Mover())
	}
	return r, nil
}

// cellsOf returns a board's stones in row-major order, and any other position as its text.
func cellsOf(s catalog.State) string {
	text := s.Position()
	if s.Game().Diagram == game.Plain {
		return text
	}
	board, _ := game.ParseBoard(text) // a game with a diagram is checked for this when it is opened
	return string(board.Stones)
}

func changes(before, after string) string {
	var text []byte
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] {
			text = append(strconv.AppendInt(text, int64(i), 10), after[i])
		}
	}
	return string(text)
}
