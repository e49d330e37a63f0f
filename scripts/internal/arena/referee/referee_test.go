package referee

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/entrant"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

func contestant(t *testing.T, text string) *Contestant {
	t.Helper()
	e, err := entrant.Read(text)
	assert.NilError(t, err)
	return &Contestant{Entrant: e}
}

func TestTheTwoLargestTablesCountAgainstTheMemory(t *testing.T) {
	a, b, c := contestant(t, "pvs:depth=2"), contestant(t, "mcts:nodes=9"), contestant(t, "best:threads=2")
	n, err := Tables(8, a, b, c)
	assert.Assert(t, n == 4 && err == nil, "%d games at once, %v", n, err)
	a.TableBytes, b.TableBytes = machine.Memory()/3, machine.Memory()/3
	_, err = Tables(8, a, c, b)
	assert.ErrorContains(t, err, "two players need")
	a.TableBytes, b.TableBytes = machine.Memory()/5, machine.Memory()/5
	n, err = Tables(8, a, c, b)
	assert.Assert(t, n == 1 && err == nil, "%d games at once, %v", n, err)
}

// parrot is a program that always gives the same move.
type parrot string

func (parrot) Begin(context.Context, program.Request) (program.Answer, error) {
	return program.Answer{}, nil
}
func (parrot) End() string { return "" }
func (p parrot) Move(context.Context, program.Request) (program.Answer, error) {
	return program.Answer{Move: string(p)}, nil
}

func TestWhatCountsAsOneMove(t *testing.T) {
	chain := catalog.Setup{Game: "fanorona", Position: "..B../...../.W.B./...../B.... w", Switches: map[string]string{"ply": "step"}}
	for _, c := range []struct {
		setup      catalog.Setup
		kind       entrant.Kind
		move, want string
	}{
		{catalog.Setup{}, entrant.Agent, "D5", "d5"},
		{catalog.Setup{}, entrant.Engine, "", "illegal: it gave no move, and could have played a8"},
		{catalog.Setup{Game: "connect4"}, entrant.Engine, "44", `illegal: it played "44": that is not one move`},
		{chain, entrant.Engine, "b3-c3", "b3-c3A"},
		{chain, entrant.Exec, "b3-c3", "b3-c3A"},
		{chain, entrant.Exec, "b3-c3-c4", "b3-c3A c3-c4A"},
	} {
		start, err := c.setup.Open()
		assert.NilError(t, err)
		seat := &outsider{Contestant: &Contestant{Entrant: entrant.Entrant{Kind: c.kind}}, rival: parrot(c.move)}
		seat.NewGame(rand.PCG{})
		if move, err := seat.Move(t.Context(), start); err != nil {
			assert.Error(t, err, c.want)
		} else {
			assert.Equal(t, move.After.Setup().Moves, c.want)
		}
	}
}

func TestNoGameIsHandedOnAfterARefusalOnAnyOfTheCores(t *testing.T) {
	r := New(Limits{})
	defer r.Close()
	start, err := catalog.Setup{Size: "4"}.Open()
	assert.NilError(t, err)
	f := Fixture{Start: start, Players: [2]*Contestant{contestant(t, "random"), contestant(t, "first")}}
	endless := func(yield func(Fixture) bool) {
		for yield(f) {
			f.Number++
		}
	}
	full, handed := errors.New("the disk is full"), 0
	assert.ErrorIs(t, r.PlayAll(t.Context(), 4, endless, func(Game) error {
		if handed++; handed == 50 {
			return full
		}
		return nil
	}), full)
	assert.Equal(t, handed, 50)
}
