package fanorona

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// evaluations lists every evaluation, the default first.
var evaluations = []struct {
	name, about string
	build       func(*Game) game.Evaluator[Position]
}{
	{"material", "Own stones minus the opponent's.", newMaterial},
	{"center", "The lead in stones and, in the endgame, the holding of the middle and of the points with diagonals.", newCenter},
	{"tuned", "A weighted sum, fitted on self-play, of stones, captures in hand, threats and strong points.", newTuned},
}

// Evaluations names the built-in evaluations, the default first.
func Evaluations() []string {
	names := make([]string, len(evaluations))
	for i, e := range evaluations {
		names[i] = e.name
	}
	return names
}

// Evaluator returns one of [Evaluations] for this board.
func (g *Game) Evaluator(name string) (game.Evaluator[Position], error) {
	for _, e := range evaluations {
		if e.name == name {
			return e.build(g), nil
		}
	}
	return nil, fmt.Errorf("unknown Fanorona evaluation %q: choose from %s", name, strings.Join(Evaluations(), ", "))
}
