package game_test

import (
	"slices"
	"testing"

	"github.com/plybench/plybench/core/game"
)

func TestOnlyValuesPastAnyEvaluationAreDecisive(t *testing.T) {
	for value, want := range map[game.Value]bool{0: false, game.MaxEvaluation: false, game.MaxEvaluation + 1: true, game.Won: true} {
		if value.Decisive() != want || (-value).Decisive() != want {
			t.Errorf("±%d: want %t", value, want)
		}
	}
}

func TestEvaluateEachStopsAtTheFloorOrFindsTheFirstLowest(t *testing.T) {
	siblings := []game.Value{5, 3, 1, 4, 1}
	for _, c := range []struct {
		floor      game.Value
		at, scored int
	}{{floor: 3, at: 1, scored: 2}, {floor: 0, at: 2, scored: 5}} {
		values, want := make([]game.Value, len(siblings)), make([]game.Value, len(siblings))
		copy(want, siblings[:c.scored])
		at := game.EvaluateEach(values, siblings, c.floor, func(p *game.Value) game.Value { return *p })
		if at != c.at || !slices.Equal(values, want) {
			t.Errorf("%+v: got %d and %v", c, at, values)
		}
	}
}
