package positions

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

func open(t *testing.T, setup catalog.Setup) catalog.State {
	t.Helper()
	state, err := setup.Open()
	assert.NilError(t, err)
	return state
}

func movesOf(openings []catalog.State) (moves []string) {
	for _, s := range openings {
		moves = append(moves, s.Setup().Moves)
	}
	return moves
}

func TestASeedGivesTheSameOpeningsOnEveryMachine(t *testing.T) {
	var out strings.Builder
	for _, g := range catalog.Games() {
		start := open(t, catalog.Setup{Game: g.Name})
		moves := movesOf(Openings(start, 5, 4, 1))
		assert.Assert(t, !slices.Equal(moves, movesOf(Openings(start, 5, 4, 2))))
		fmt.Fprintf(&out, "%s\n  %s\n", g.Name, strings.Join(moves, "\n  "))
	}
	golden.Assert(t, out.String(), "seeded.golden")
}

func TestAutomaticOpeningsAreAsShortAsCanAllDiffer(t *testing.T) {
	start := open(t, catalog.Setup{Game: "connect4"}) // 49 positions after two plies, and 238 after three
	for n, plies := range map[int]int{1: 2, 30: 2, 50: 3} {
		openings := Openings(start, n, AutomaticPlies, 1)
		assert.Equal(t, Distinct(openings), n)
		for _, s := range openings {
			assert.Equal(t, len(s.History()), plies)
		}
	}
}

func TestOpeningsRepeatOnceTheyRunOut(t *testing.T) {
	start := open(t, catalog.Setup{Game: "connect4"})
	for plies, distinct := range map[int]int{0: 1, 1: 7} {
		openings := Openings(start, 20, plies, 1)
		assert.Equal(t, len(openings), 20)
		assert.Equal(t, Distinct(openings), distinct)
	}
}

func TestNoOpeningEndsTheGameOrStopsInMidTurn(t *testing.T) {
	for _, s := range Openings(open(t, catalog.Setup{Size: "4"}), 20, 100, 1) {
		assert.Equal(t, s.Outcome(), game.Ongoing)
	}
	for _, s := range Openings(open(t, catalog.Setup{Game: "fanorona", Switches: map[string]string{"ply": "step"}}), 50, 4, 1) {
		assert.Assert(t, !s.InMidTurn(), s.History())
	}
}

func TestAStreamLengthensItsOpeningsRatherThanRepeatThem(t *testing.T) {
	stream, drawn := NewOpeningStream(open(t, catalog.Setup{Size: "6"}), nil, AutomaticPlies, 1), make([]catalog.State, 500)
	for i := range drawn {
		drawn[i] = stream.Next()
	}
	assert.Equal(t, Distinct(drawn), len(drawn))
	assert.Assert(t, drawn[0].Ply() == streamPlies && drawn[len(drawn)-1].Ply() > streamPlies)
}
