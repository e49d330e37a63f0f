package catalog_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/player"
)

func playerOf(t *testing.T, state catalog.State, algo string, depth int) *catalog.Player {
	t.Helper()
	style := catalog.Style{Method: catalog.Method{Algo: algo, TableBytes: 1 << 16}, Limit: player.Limit{Depth: depth}}
	p, err := state.Player(style, rand.NewPCG(1, 0))
	assert.NilError(t, err)
	return p
}

func moveOf(t *testing.T, p *catalog.Player, state catalog.State) int {
	t.Helper()
	choice, err := p.Choose(t.Context(), state)
	assert.NilError(t, err)
	return choice.Move
}

func TestEverySearchingPlayerFindsTheOnlyWinningMove(t *testing.T) {
	addPile(t)
	names := []string{catalog.Best}
	for _, a := range catalog.Algorithms() {
		if a.Exact {
			names = append(names, a.Name)
		}
	}
	for _, name := range names {
		for _, left := range []int{9, 10, 11} {
			state := open(t, catalog.Setup{Game: "pile", Position: strconv.Itoa(left) + " dark"})
			assert.Equal(t, state.Moves()[moveOf(t, playerOf(t, state, name, 11), state)], strconv.Itoa(left%4), "%s, with %d stones", name, left)
		}
	}
}

func TestBestBeatsTheSimplePlayersAtEveryGame(t *testing.T) {
	for _, g := range catalog.Games() {
		for _, opponent := range []string{catalog.First, catalog.Random} {
			for _, side := range []game.Side{game.Dark, game.Light} {
				state := open(t, catalog.Setup{Game: g.Name})
				var players [2]*catalog.Player
				players[side], players[side.Other()] = playerOf(t, state, catalog.Best, 6), playerOf(t, state, opponent, 0)
				for state.Outcome() == game.Ongoing {
					state = state.After(moveOf(t, players[state.Mover()], state))
				}
				if state.Outcome() == game.Draw || (state.Outcome() == game.Win) != (state.Mover() == side) {
					t.Errorf("%s: best, as %s, did not beat %s: %s", g.Name, side, opponent, state.Setup().Moves)
				}
			}
		}
	}
}

func TestBestAndGreedyUseTheEvaluationsThatTheGameNames(t *testing.T) {
	catalog.Scratch(t)
	leaving := func(name string, left int) game.Evaluation[stones] {
		return evaluation(name, func(p *stones) game.Value {
			if p.left == left {
				return -1
			}
			return 0
		})
	}
	d := pileGame()
	d.Evaluations = []game.Evaluation[stones]{leaving("usual", 9), leaving("greedy", 8), leaving("best", 7)}
	d.GreedyEvaluation, d.BestEvaluation = "greedy", "best"
	assert.NilError(t, catalog.AddGame(d))
	state := open(t, catalog.Setup{Game: "pile"})
	for name, want := range map[string]string{"minimax": "1", catalog.Greedy: "2", catalog.Best: "3"} {
		assert.Equal(t, state.Moves()[moveOf(t, playerOf(t, state, name, 1), state)], want, name)
	}
}
