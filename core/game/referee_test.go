package game_test

import (
	"slices"
	"testing"

	"github.com/plybench/plybench/core/game"
)

// lostAtZero is as much of a game as a referee looks at.
type lostAtZero struct{ game.Game[int] }

func (lostAtZero) Outcome(p *int) game.Outcome {
	if *p == 0 {
		return game.Loss
	}
	return game.Ongoing
}

type drawnOnRepeat struct{ lostAtZero }

func (drawnOnRepeat) Drawn(p *int, earlier []int) bool { return slices.Contains(earlier, *p) }

func TestReferee(t *testing.T) {
	for _, c := range []struct {
		rules game.Game[int]
		path  []int
		want  game.Outcome
	}{
		{lostAtZero{}, []int{1, 2, 1}, game.Ongoing},
		{lostAtZero{}, []int{1, 0}, game.Loss},
		{drawnOnRepeat{}, []int{1}, game.Ongoing},
		{drawnOnRepeat{}, []int{1, 2, 1}, game.Draw},
		{drawnOnRepeat{}, []int{0, 2, 0}, game.Loss},
	} {
		if got := game.NewReferee(c.rules).Judge(c.path); got != c.want {
			t.Errorf("%T, %v: got %d, want %d", c.rules, c.path, got, c.want)
		}
	}
}
