package gametest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// CheckGame reports the first way in which g or evaluator breaks the contract of
// package game, that of each optional interface they implement included.
func CheckGame[P any](g game.Game[P], evaluator game.Evaluator[P], start P) error {
	c := contract[P]{game: g, evaluator: evaluator, hashed: map[uint64]outline{}}
	return eachPosition(g, start, func(path []P) error {
		p := path[len(path)-1]
		children := g.Successors(nil, &p)
		for _, check := range []func([]P, []P) error{c.successors, c.turns, c.count, c.hash, c.notation, c.evaluation, c.batch} {
			if err := check(path, children); err != nil {
				return err
			}
		}
		if !reflect.DeepEqual(p, path[len(path)-1]) {
			return errors.New("the position was changed by Successors")
		}
		return nil
	})
}

type contract[P any] struct {
	game      game.Game[P]
	evaluator game.Evaluator[P]
	hashed    map[uint64]outline
}

// outline is what two positions with one hash must share.
type outline struct {
	mover game.Side
	moves int
	value game.Value
}

func (c contract[P]) successors(path, children []P) error {
	p := path[len(path)-1]
	// A search passes a position that lies in the slice being added to.
	for _, room := range []int{0, 1, 4096} {
		stack := append(make([]P, 0, 1+room), p)
		if stack = c.game.Successors(stack, &stack[0]); !reflect.DeepEqual(stack, append([]P{p}, children...)) {
			return errors.New("a call of Successors must append to dst, and give the same positions every time")
		}
	}
	if outcome := c.game.Outcome(&p); (outcome == game.Ongoing) != (len(children) > 0) {
		return fmt.Errorf("there are %d successors, but Outcome must be Ongoing exactly when there are some", len(children))
	}
	return nil
}

func (c contract[P]) alternates() bool {
	a, ok := c.game.(game.Alternator)
	return ok && a.Alternates()
}

func (c contract[P]) turns(path, children []P) error {
	mover := c.game.Mover(&path[len(path)-1])
	if mover != game.Dark && mover != game.Light {
		return errors.New("the Mover is neither Dark nor Light")
	}
	if c.alternates() && slices.ContainsFunc(children, func(child P) bool { return c.game.Mover(&child) == mover }) {
		return fmt.Errorf("%s moves twice running, but Alternates is true", mover)
	}
	return nil
}

func (c contract[P]) count(_, children []P) error {
	counter, ok := c.game.(game.Counter[P])
	if !ok {
		return nil
	}
	var want uint64
	for i := range children {
		want += uint64(len(c.game.Successors(nil, &children[i])))
	}
	if got := counter.Count(children); got != want {
		return fmt.Errorf("the successors have %d successors, but Count gives %d", want, got)
	}
	return nil
}

func (c contract[P]) hash(path, children []P) error {
	hasher, ok := c.game.(game.Hasher[P])
	if !ok {
		return nil
	}
	p := &path[len(path)-1]
	key, now := hasher.Hash(p), outline{c.game.Mover(p), len(children), c.evaluator.Evaluate(p)}
	if before, seen := c.hashed[key]; seen && before != now {
		return errors.New("two different positions have the same Hash; it must cover the board and the side to move")
	}
	c.hashed[key] = now
	return nil
}

func (c contract[P]) notation(path, children []P) error {
	notation, ok := c.game.(game.Notation[P])
	if !ok {
		return nil
	}
	p := &path[len(path)-1]
	names := notation.Moves(p)
	if len(names) != len(children) {
		return fmt.Errorf("there are %d successors, but Moves names %d", len(children), len(names))
	}
	const mostTried = 8
	for i := 0; i < len(names); i += 1 + len(names)/mostTried {
		if plies, err := notation.ParseMove(p, names[i]); err != nil {
			return fmt.Errorf("ParseMove refuses %q, which Moves gave: %w", names[i], err)
		} else if !slices.Equal(plies, []int{i}) {
			return fmt.Errorf("ParseMove reads %q as %v, but it is move %d", names[i], plies, i)
		}
	}
	return nil
}

func (c contract[P]) evaluation(path, _ []P) error {
	if value := c.evaluator.Evaluate(&path[len(path)-1]); value.Decisive() {
		return fmt.Errorf("the evaluation %d is past MaxEvaluation", value)
	}
	return nil
}

func (c contract[P]) batch(path, children []P) error {
	batch, ok := c.evaluator.(game.BatchEvaluator[P])
	if !ok || !c.alternates() || len(children) == 0 {
		return nil
	}
	values := make([]game.Value, len(children))
	lowest := batch.EvaluateUntil(values, children, game.Unscored-1)
	for i, value := range values {
		ongoing := game.Judge(c.game, append(slices.Clip(path), children[i])) == game.Ongoing
		if value != game.Unscored && (!ongoing || value != c.evaluator.Evaluate(&children[i])) {
			return fmt.Errorf("EvaluateUntil gives %d for successor %d, which is neither its evaluation nor Unscored for a finished game", value, i)
		}
	}
	if want := slices.Index(values, slices.Min(values)); lowest != want {
		return fmt.Errorf("EvaluateUntil returns %d, but the first of the lowest is %d", lowest, want)
	}
	floor := values[len(values)/2]
	if got, want := batch.EvaluateUntil(slices.Clone(values), children, floor), slices.IndexFunc(values, func(v game.Value) bool { return v <= floor }); got != want {
		return fmt.Errorf("EvaluateUntil stops at %d, but the first value of at most %d is at %d", got, floor, want)
	}
	return nil
}
