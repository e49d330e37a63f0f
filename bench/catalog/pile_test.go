package catalog_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/plybench/plybench/core/game"
)

// pile is a game with no board: each side takes up to most stones, and whoever takes the last wins.
// It is lost for the side to move when the stones are a multiple of most+1.
type pile struct{ most int }

type stones struct {
	left  int
	mover game.Side
}

func (g pile) Successors(dst []stones, p *stones) []stones {
	from := *p
	for take := 1; take <= min(g.most, from.left); take++ {
		dst = append(dst, stones{from.left - take, from.mover.Other()})
	}
	return dst
}

func (pile) Outcome(p *stones) game.Outcome {
	if p.left == 0 {
		return game.Loss
	}
	return game.Ongoing
}

func (pile) Mover(p *stones) game.Side { return p.mover }
func (pile) Format(p *stones) string   { return fmt.Sprint(p.left, p.mover) }

func (g pile) Moves(p *stones) (moves []string) {
	for i := range g.Successors(nil, p) {
		moves = append(moves, strconv.Itoa(i+1))
	}
	return moves
}

func (g pile) ParseMove(p *stones, text string) ([]int, error) {
	if i := slices.Index(g.Moves(p), text); i >= 0 {
		return []int{i}, nil
	}
	return nil, errors.New("that many cannot be taken")
}

func evaluation[P any](name string, value func(*P) game.Value) game.Evaluation[P] {
	return game.Evaluation[P]{Name: name, New: func(game.Rules[P]) game.Evaluator[P] { return game.EvaluatorFunc[P](value) }}
}

func count(p *stones) game.Value { return game.Value(p.left % 7) }

func pileGame() game.Definition[stones] {
	return game.Definition[stones]{
		Description: game.Description{
			Name:     "pile",
			Initial:  func(_, _ int) (string, error) { return "10 dark", nil },
			Switches: []game.Switch{{Name: "most", Values: []string{"3", "2"}}},
		},
		Open: func(position string, switches map[string]string) (game.Rules[stones], stones, error) {
			var p stones
			var side string
			_, errPosition := fmt.Sscan(position, &p.left, &side)
			if side == "light" {
				p.mover = game.Light
			}
			most, errMost := strconv.Atoi(switches["most"])
			return pile{most}, p, errors.Join(errPosition, errMost)
		},
		Evaluations: []game.Evaluation[stones]{evaluation("count", count)},
	}
}
