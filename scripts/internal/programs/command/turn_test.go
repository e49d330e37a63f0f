package command

import (
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
)

func TestATurnIsEndedOnlyForACommandThatCannotSeeTheCaptor(t *testing.T) {
	// The stone on a1 can capture three times running, and the one on e5 once.
	const board = "2B1W/5/1B3/3B1/W1B2 w"
	for _, c := range []struct{ placeholder, chain, printed, want string }{
		{"{position}", "", "a1-b1A", "a1-b1A"},
		{"{position}", "", "a1-b1A, value: 3", "a1-b1A"},
		{"{position}", "", "a1-b1A-b2A", "a1-b1A-b2A-pass"},
		{"{position}", "a1-b1A", "b1-b2A", "b1-b2A"},
		{"{position}", "a1-b1A", "e5-d5A", "pass"},
		{"{position}", "a1-b1A", "a5-a4", "a5-a4"},
		{"{chain}", "", "a1-b1A-b2A", "a1-b1A-b2A"},
		{"{chain}", "a1-b1A-b2A", "e5-d5A", "e5-d5A"},
	} {
		state, err := catalog.Setup{Game: "fanorona", Position: board, Moves: c.chain, Switches: map[string]string{"ply": "step"}}.Open()
		assert.NilError(t, err)
		assert.Equal(t, chainOf(state), c.chain)
		assert.Equal(t, Template{words: []string{"mine", c.placeholder}}.meant(state, c.printed), c.want)
	}
}
