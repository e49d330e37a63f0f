package gametest

import (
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

func (c *contract[P]) checkTurns() {
	move := slices.IndexFunc(c.outlines, func(child outline) bool { return child.mover == c.outline.mover })
	if c.alternates() && move >= 0 {
		c.down(c.children, move)
		failf("%s moves twice running, but Alternates is true", c.outline.mover)
	}
}

func (c *contract[P]) checkCount() {
	counter, ok := c.game.(game.Counter[P])
	if !ok {
		return
	}
	var got, want uint64
	for move := range c.children {
		c.down(c.children, move)
		c.call("Successors", func(p *P) { want += uint64(len(c.game.Successors(c.scratch[:0], p))) })
		c.up()
	}
	c.callOnChildren("Count", func(_ *P, children []P) { got = counter.Count(children) })
	if got != want {
		failf("the successors have %d successors, but Count gives %d", want, got)
	}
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
func (c *contract[P]) checkHash(o outline, moves int) {
	hasher, ok := c.game.(game.Hasher[P])
	if !ok {
		return
	}
	key := resultOf(c, "Hash", hasher.Hash)
	if key != resultOf(c, "Hash", hasher.Hash) {
		failf("two calls of Hash differ; it must give the same key every time")
	}
	const shared = "it has the same Hash as %s, where %s"
	before, seen := c.hashed[key]
	switch {
	case !seen:
	case before.outline.mover != o.mover:
		failf(shared, c.nameOf(&before.position), "the other side is to move; Hash must cover the side to move and the whole board")
	case before.outline.value != o.value:
		failf(shared, c.nameOf(&before.position), "the evaluation differs; Hash must cover the whole board, and all else that Evaluate reads")
	case before.outline.outcome != o.outcome, before.moves != moves && min(before.moves, moves) != uncounted:
		failf(shared, c.nameOf(&before.position), "the moves or the outcome differ; Hash must cover the whole board")
	case moves == uncounted:
		return // what is stored says at least as much
	}
	c.hashed[key] = hashed[P]{*c.here(), o, moves}
}

func (c *contract[P]) nameOf(other *P) string {
	if text, ok := c.format(other); ok {
		return fmt.Sprintf("%q", text)
	}
	return "another position"
}

// checkAdvice calls the methods that only guide a search, and so have no wrong answers.
func (c *contract[P]) checkAdvice() {
	if scaled, ok := c.evaluator.(game.Scaled); ok {
		c.calling = "Unit"
		scaled.Unit()
	}
	if tactician, ok := c.game.(game.Tactician[P]); ok {
		resultOf(c, "Forcing", tactician.Forcing)
	}
	if hinter, ok := c.game.(game.Hinter[P]); ok && len(c.children) > 0 {
		c.callOnChildren("Hint", func(p *P, children []P) { hinter.Hint(make([]game.Hint, len(children)), p, children) })
	}
}

// checkRoll plays one game out. Like a search, it never rolls in a [game.Drawer], where play need not end.
func (c *contract[P]) checkRoll() {
	roller, ok := c.game.(game.Roller[P])
	if _, draws := c.game.(game.Drawer[P]); !ok || draws || c.outline.finished() {
		return
	}
	var outcome game.Outcome
	c.call("Roll", func(p *P) { outcome = roller.Roll(p, &c.dice) })
	switch {
	case outcome == game.Ongoing:
		failf("a call of Roll gives Ongoing, but it must play on to the end of the game")
	case outcome > game.Win:
		failf("a call of Roll gives %d, which is none of Loss, Draw and Win", outcome)
	}
}

func (c *contract[P]) checkBatch() {
	batch, ok := c.evaluator.(game.BatchEvaluator[P])
	if !ok || !c.alternates() || len(c.children) == 0 {
		return
	}
	values := make([]game.Value, len(c.children))
	evaluate := func(floor game.Value) (at int) {
		c.callOnChildren("EvaluateUntil", func(_ *P, children []P) { at = batch.EvaluateUntil(values, children, floor) })
		return at
	}
	lowest := evaluate(game.Unscored - 1) // a floor that no value reaches
	for move, value := range values {
		switch child := c.outlines[move]; {
		case value == game.Unscored:
		case child.finished():
			c.down(c.children, move)
			failf("EvaluateUntil gives %d, but must give Unscored for a finished game", value)
		case value != child.value:
			c.down(c.children, move)
			failf("EvaluateUntil gives %d, but Evaluate gives %d", value, child.value)
		}
	}
	if want := slices.Index(values, slices.Min(values)); lowest != want {
		failf("EvaluateUntil returns %d, but the first of the lowest is %d", lowest, want)
	}
	floor := values[len(values)/2]
	want := slices.IndexFunc(values, func(v game.Value) bool { return v <= floor })
	clear(values)
	if stop := evaluate(floor); stop != want {
		failf("EvaluateUntil stops at %d, but the first value of at most %d is at %d", stop, floor, want)
	}
}
