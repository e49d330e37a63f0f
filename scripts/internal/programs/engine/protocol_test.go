package engine

import (
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

func TestPositionsOfAnotherGameArePassedOn(t *testing.T) {
	const fen = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
	for _, c := range []struct{ position, moves, want string }{
		{"", "", "startpos"},
		{"", "e2e4 e7e5", "startpos moves e2e4 e7e5"},
		{"e2e4 a7a8q", "", "startpos moves e2e4 a7a8q"},
		{fen, "", "fen " + fen},
		{"position fen " + fen + " moves b4f4", "h4g3", "fen " + fen + " moves b4f4 h4g3"},
	} {
		got, err := new(engine).positionCommand(runner.Request{Setup: catalog.Setup{Game: "chess", Position: c.position, Moves: c.moves}})
		assert.NilError(t, err)
		assert.Equal(t, got, "position "+c.want+"\n")
	}
}

func TestAnUnusualBoardIsNotStartpos(t *testing.T) {
	for size, want := range map[string]string{"8": "startpos", "2": "fen BW/WB b"} {
		state, err := catalog.Setup{Game: "konane", Size: size, Moves: "a" + size}.Open()
		assert.NilError(t, err)
		got, err := new(engine).positionCommand(runner.Request{State: state})
		assert.NilError(t, err)
		assert.Equal(t, got, "position "+want+" moves a"+size+"\n")
	}
}
