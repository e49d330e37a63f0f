package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// The checks in this file are of the optional interfaces that a search uses.

func (c *contract[P]) alternates() bool {
	c.calling = "Alternates"
	a, ok := c.game.(game.Alternator)
	return ok && a.Alternates()
}

func (c *contract[P]) checkTurns() error {
	move := slices.IndexFunc(c.outlines, func(child outline) bool { return child.mover == c.outline.mover })
	if c.alternates() && move >= 0 {
		c.down(c.children, move)
		return fmt.Errorf("%s moves twice running, but Alternates is true", c.outline.mover)
	}
	return nil
}

func (c *contract[P]) checkCount() error {
	counter, ok := c.game.(game.Counter[P])
	if !ok {
		return nil
	}
	var got, want uint64
	for move := range c.children {
		c.down(c.children, move)
		err := c.call("Successors", func(p *P) { want += uint64(len(c.game.Successors(c.scratch[:0], p))) })
		if err != nil {
			return err
		}
		c.up()
	}
	err := c.callOnChildren("Count", func(_ *P, children []P) { got = counter.Count(children) })
	if err != nil {
		return err
	}
	if got != want {
		return fmt.Errorf("the successors have %d successors, but Count gives %d", want, got)
	}
	return nil
}

// hashed is a position that has been seen to have some key.
type hashed[P any] struct {
	position P
	outline  outline
	moves    int // or uncounted
}

const uncounted = -1

// checkHash holds the current position to any earlier one with the same key. The two
// may differ, as mirror images do, but not in anything that a search would notice.
func (c *contract[P]) checkHash(o outline, moves int) error {
	hasher, ok := c.game.(game.Hasher[P])
	if !ok {
		return nil
	}
	var key, again uint64
	err := c.call("Hash", func(p *P) { key, again = hasher.Hash(p), hasher.Hash(p) })
	if err != nil {
		return err
	}
	if key != again {
		return errors.New("two calls of Hash differ; it must give the same key every time")
	}
	before, seen := c.hashed[key]
	switch {
	case !seen:
	case before.outline.mover != o.mover:
		return c.sharedHash(before, "the other side is to move; Hash must cover the side to move and the whole board")
	case before.outline.value != o.value:
		return c.sharedHash(before, "the evaluation differs; Hash must cover the whole board, and all else that Evaluate reads")
	case before.outline.outcome != o.outcome, before.moves != moves && min(before.moves, moves) != uncounted:
		return c.sharedHash(before, "the moves or the outcome differ; Hash must cover the whole board")
	case moves == uncounted:
		return nil // what is stored says at least as much
	}
	c.hashed[key] = hashed[P]{*c.here(), o, moves}
	return nil
}

func (c *contract[P]) sharedHash(other hashed[P], why string) error {
	return fmt.Errorf("it has the same Hash as %s, where %s", c.nameOf(&other.position), why)
}

func (c *contract[P]) nameOf(other *P) string {
	if text, ok := c.format(other); ok {
		return fmt.Sprintf("%q", text)
	}
	return "another position"
}

// checkAdvice calls the methods that only guide a search, and so have no wrong answers.
func (c *contract[P]) checkAdvice() error {
	if scaled, ok := c.evaluator.(game.Scaled); ok {
		c.calling = "Unit"
		scaled.Unit()
	}
	var forcingErr, hintErr error
	if tactician, ok := c.game.(game.Tactician[P]); ok {
		forcingErr = c.call("Forcing", func(p *P) { tactician.Forcing(p) })
	}
	if hinter, ok := c.game.(game.Hinter[P]); ok && len(c.children) > 0 {
		hintErr = c.callOnChildren("Hint", func(p *P, children []P) { hinter.Hint(make([]game.Hint, len(children)), p, children) })
	}
	return cmp.Or(forcingErr, hintErr)
}

// checkRoll plays one game out. Like a search, it never rolls in a [game.Drawer], where play need not end.
func (c *contract[P]) checkRoll() error {
	roller, ok := c.game.(game.Roller[P])
	if _, draws := c.game.(game.Drawer[P]); !ok || draws || c.outline.finished() {
		return nil
	}
	var outcome game.Outcome
	err := c.call("Roll", func(p *P) { outcome = roller.Roll(p, &c.dice) })
	switch {
	case err != nil:
		return err
	case outcome == game.Ongoing:
		return errors.New("a call of Roll gives Ongoing, but it must play on to the end of the game")
	case outcome > game.Win:
		return fmt.Errorf("a call of Roll gives %d, which is none of Loss, Draw and Win", outcome)
	}
	return nil
}

func (c *contract[P]) checkBatch() error {
	batch, ok := c.evaluator.(game.BatchEvaluator[P])
	if !ok || !c.alternates() || len(c.children) == 0 {
		return nil
	}
	evaluate := func(floor game.Value) (values []game.Value, at int, err error) {
		values = make([]game.Value, len(c.children))
		err = c.callOnChildren("EvaluateUntil", func(_ *P, children []P) { at = batch.EvaluateUntil(values, children, floor) })
		return values, at, err
	}
	values, lowest, err := evaluate(game.Unscored - 1) // a floor that no value reaches
	if err != nil {
		return err
	}
	for move, value := range values {
		switch child := c.outlines[move]; {
		case value == game.Unscored:
		case child.finished():
			c.down(c.children, move)
			return fmt.Errorf("EvaluateUntil gives %d, but must give Unscored for a finished game", value)
		case value != child.value:
			c.down(c.children, move)
			return fmt.Errorf("EvaluateUntil gives %d, but Evaluate gives %d", value, child.value)
		}
	}
	if want := slices.Index(values, slices.Min(values)); lowest != want {
		return fmt.Errorf("EvaluateUntil returns %d, but the first of the lowest is %d", lowest, want)
	}
	floor := values[len(values)/2]
	_, stop, err := evaluate(floor)
	if want := slices.IndexFunc(values, func(v game.Value) bool { return v <= floor }); err == nil && stop != want {
		return fmt.Errorf("EvaluateUntil stops at %d, but the first value of at most %d is at %d", stop, floor, want)
	}
	return err
}
