package referee

import (
	"context"
	"errors"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

func contestant(t *testing.T, text string) *Contestant {
	t.Helper()
	spec, err := programs.ReadPlayer(text)
	assert.NilError(t, err)
	p, err := new(programs.Host).Open(t.Context(), spec)
	assert.NilError(t, err)
	return &Contestant{Spec: spec, runner: p.Runner}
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
type parrot struct {
	runner.Runner
	move string
}

func (p parrot) Search(context.Context, runner.Request) (runner.Sample, error) {
	return runner.Sample{Move: p.move}, nil
}

func TestWhatCountsAsOneMove(t *testing.T) {
	chain := catalog.Setup{Game: "fanorona", Position: "..B../...../.W.B./...../B.... w", Switches: map[string]string{"ply": "step"}}
	for _, c := range []struct {
		setup      catalog.Setup
		move, want string
	}{
		{catalog.Setup{}, "D5", "d5"},
		{catalog.Setup{}, "", "illegal: it gave no move, and could have played a8"},
		{catalog.Setup{Game: "connect4"}, "44", `illegal: it played "44": that is not one move`},
		{chain, "b3-c3", "b3-c3A"},
		{chain, "b3-c3-c4", "b3-c3A c3-c4A"},
	} {
		start, err := c.setup.Open()
		assert.NilError(t, err)
		seat := &Seat{Runner: parrot{move: c.move}}
		if move, err := seat.Move(t.Context(), start); err != nil {
			assert.Error(t, err, c.want)
		} else {
			assert.Equal(t, move.To.Setup().Moves, c.want)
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

func TestTheWinnerGetsThePoint(t *testing.T) {
	r := New(Limits{})
	defer r.Close()
	start, err := catalog.Setup{Game: "connect4", Moves: "121212"}.Open() // dark is to move, and the first column wins
	assert.NilError(t, err)
	players := [2]*Contestant{contestant(t, "first"), contestant(t, "first")}
	for number, want := range []float64{1, 0} {
		g, err := new(table).play(t.Context(), r, Fixture{Start: start, Players: players, Number: number})
		assert.NilError(t, err)
		assert.Assert(t, g.Score == want && g.End.Ply() == 7 && g.Forfeit == nil, "game %d: %v", number, g.Score)
	}
}

func TestEveryPlayerThatCouldStallHasALimit(t *testing.T) {
	for _, c := range []struct {
		player     string
		time, want time.Duration
	}{
		{"alphabeta:depth=3", 0, 0},
		{"pvs:time=100ms", 0, 3 * time.Second},
		{"engine:time=100ms,cmd=go", time.Minute, 3 * time.Second},
		{"engine:time=100ms,cmd=go", time.Second, time.Second},
		{"engine:depth=2,cmd=go", 0, UsualStall},
		{"exec:cmd=go", time.Hour, time.Hour},
	} {
		r := Referee{Limits: Limits{Time: c.time, Stall: UsualStall}}
		assert.Equal(t, r.requestOf(contestant(t, c.player)).Limit, c.want, c.player)
	}
}
