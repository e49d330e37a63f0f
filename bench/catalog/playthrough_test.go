package catalog_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// A playthrough shows any change to a game's rules, order of moves, notation, diagram or evaluations.
func TestPlaythroughs(t *testing.T) {
	all := map[string]catalog.Setup{"konane-9x8": {Game: "konane", Size: "9x8"}} // too large for the usual position type
	for _, g := range catalog.Games() {
		all[g.Name] = catalog.Setup{Game: g.Name}
		if g.Chains != nil {
			all[g.Name+"-steps"] = catalog.Setup{Game: g.Name, Switches: switches{g.Chains.Switch: g.Chains.ByStep}}
		}
	}
	for name, setup := range all {
		t.Run(name, func(t *testing.T) { golden.Assert(t, playthrough(t, open(t, setup)), "playthroughs/"+name+".golden") })
	}
}

func playthrough(t *testing.T, state catalog.State) string {
	t.Helper()
	outcomes := map[game.Outcome]string{game.Ongoing: "ongoing", game.Loss: "loss", game.Draw: "draw", game.Win: "win"}
	random := rand.New(rand.NewPCG(1, 0))
	var out strings.Builder
	for ply := 0; ; ply++ {
		fmt.Fprintf(&out, "# ply %d\n%s\nposition: %s\nmover: %s\noutcome: %s\n", ply, state.Draw(false), state.Position(), state.Mover(), outcomes[state.Outcome()])
		if state.Outcome() != game.Ongoing {
			break
		}
		if state.InMidTurn() {
			out.WriteString("in mid-turn\n")
		}
		move := random.IntN(state.MoveCount())
		fmt.Fprintf(&out, "evaluations: %s\nlegal: %s\nplayed: %s\n\n", evaluationsOf(t, state), strings.Join(state.Moves(), " "), state.Moves()[move])
		state = state.After(move)
	}
	if ending := state.Game().Ending; ending != nil {
		fmt.Fprintf(&out, "ending: %s\n", ending(state.Outcome(), state.Mover()))
	}
	return out.String()
}

func evaluationsOf(t *testing.T, state catalog.State) string {
	t.Helper()
	var values []string
	for _, e := range state.Game().Evaluations {
		subject, err := state.Subject(catalog.Method{Algo: "minimax", Eval: e.Name})
		assert.NilError(t, err)
		r, err := subject.Search(t.Context(), 0)
		assert.NilError(t, err)
		values = append(values, fmt.Sprint(e.Name, " ", r.Value))
	}
	return strings.Join(values, ", ")
}
