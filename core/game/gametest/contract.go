package gametest

import (
	"errors"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// CheckGame reports the first way in which g or evaluator breaks the contract of
// package game, that of the optional interfaces they implement included. A [game.Scorer]
// is not checked, as its scores are the game's own. CheckGame runs on one goroutine, so
// it cannot tell whether they are safe for concurrent use.
func CheckGame[P any](g game.Game[P], evaluator game.Evaluator[P], start P) error {
	if g == nil || evaluator == nil {
		return errors.New("neither the game nor the evaluator may be nil")
	}
	c := &contract[P]{walk: walk[P]{game: g}, positions: newPositions[P](), evaluator: evaluator}
	c.hashed, c.mirrored, c.boards = map[uint64]hashed[P]{}, map[uint64]hashed[P]{}, map[uint64]hashed[P]{}
	return c.run(start, c.visit)
}

// contract checks the positions of a walk.
type contract[P any] struct {
	walk[P]
	positions[P]
	evaluator                game.Evaluator[P]
	hashed, mirrored, boards map[uint64]hashed[P] // by Hash, MirrorHash and BoardHash
	parsed                   int                  // the positions at which ParseMove has been tried
	dice                     game.Dice            // for Roll

	// What the checks have found out about the position being visited.
	contentsBefore string
	children       []P
	outline        outline
	outlines       []outline // of children

	// Copies for the code under test, in case it changes them.
	given, scratch []P
	lent           P
}

// outline is what a search asks of any position, even a leaf.
type outline struct {
	mover   game.Side
	outcome game.Outcome
	drawn   bool
	value   game.Value
}

func (o outline) finished() bool { return o.outcome != game.Ongoing || o.drawn }

// visit checks the current position, and the outlines of its successors.
func (c *contract[P]) visit() []P {
	c.contentsBefore = c.contents(c.here())
	for _, check := range []func(){
		c.checkSuccessors, c.checkOutlines, c.checkTurns, c.checkCount, c.checkAdvice, c.checkBatch, c.checkNotation,
		c.checkFrontier, c.checkBound, c.checkRefuter, c.checkMirror, c.checkBoardHash, c.checkProver, c.checkRoll,
	} {
		check()
	}
	c.checkContents("a method other than Successors")
	if c.outline.finished() {
		return nil
	}
	return c.children
}

const changedBy = "%s changes a position that it is given; it must work on a copy"

// call runs a method of the code under test on a copy of the current position. It
// fails if the method changes that copy.
func (c *contract[P]) call(method string, run func(p *P)) {
	c.calling, c.lent = method, *c.here()
	run(&c.lent)
	if !c.equal(c.lent, *c.here()) {
		failf(changedBy, method)
	}
}

// resultOf is [contract.call] for a method that takes only the position.
func resultOf[P, T any](c *contract[P], method string, run func(*P) T) (result T) {
	c.call(method, func(p *P) { result = run(p) })
	return result
}

// callOnChildren is [contract.call] for a method that is also given the successors.
func (c *contract[P]) callOnChildren(method string, run func(p *P, children []P)) {
	c.given = append(c.given[:0], c.children...)
	c.call(method, func(p *P) { run(p, c.given) })
	if !c.allEqual(c.given, c.children) {
		failf(changedBy, method)
	}
}

// checkContents finds a change made through a slice or a map in the current position,
// which call cannot see. It is too slow to do after every method.
func (c *contract[P]) checkContents(suspect string) {
	if c.contents(c.here()) != c.contentsBefore {
		failf(changedBy+", and a copy of a struct still shares its slices and maps", suspect)
	}
}

func (c *contract[P]) checkSuccessors() {
	c.call("Successors", func(p *P) { c.children = c.game.Successors(nil, p) })
	c.checkContents("Successors")
	c.children = slices.Clone(c.children) // the game might return a buffer of its own

	// A search passes a position that lies in dst. That may be full, or have room
	// which still holds the positions of earlier calls.
	const ampleRoom = 256
	c.scratch = slices.Grow(c.scratch[:0], len(c.children)+ampleRoom)
	for _, dst := range [][]P{make([]P, 1), c.scratch[:1]} {
		dst[0] = *c.here()
		dst = c.game.Successors(dst, &dst[0])
		switch {
		case len(dst) == 0 || !c.equal(dst[0], *c.here()):
			failf("a call of Successors must append to dst, and keep what dst already holds")
		case !c.allEqual(dst[1:], c.children):
			failf("two calls of Successors differ; it must give the same positions in the same order every time, " +
				"whatever dst holds (ranging over a map, say, does not)")
		}
	}
}

// checkOutlines checks the outline of the current position and of each successor.
func (c *contract[P]) checkOutlines() {
	c.outline = c.outlineHere()
	if (c.outline.outcome == game.Ongoing) != (len(c.children) > 0) {
		failf("there are %d successors and Outcome is %s, but it must be Ongoing exactly when there are some",
			len(c.children), outcomeNames[c.outline.outcome])
	}
	if again := c.outlineHere(); again != c.outline {
		failf("two calls of %s differ; it must give the same result every time", c.outline.difference(again))
	}
	c.checkHash(c.outline, len(c.children))

	c.outlines = c.outlines[:0]
	for move := range c.children {
		c.down(c.children, move)
		child := c.outlineHere()
		c.checkHash(child, uncounted)
		c.outlines = append(c.outlines, child)
		c.up()
	}
}

var outcomeNames = map[game.Outcome]string{game.Ongoing: "Ongoing", game.Loss: "Loss", game.Draw: "Draw", game.Win: "Win"}

func (c *contract[P]) outlineHere() outline {
	o := outline{
		mover:   resultOf(c, "Mover", c.game.Mover),
		outcome: resultOf(c, "Outcome", c.game.Outcome),
		value:   resultOf(c, "Evaluate", c.evaluator.Evaluate),
	}
	if drawer, ok := c.game.(game.Drawer[P]); ok {
		c.call("Drawn", func(p *P) { o.drawn = drawer.Drawn(p, c.before()) })
	}
	switch {
	case o.mover != game.Dark && o.mover != game.Light:
		failf("the Mover is %d, which is neither Dark nor Light", o.mover)
	case o.outcome > game.Win:
		failf("the Outcome is %d, which is none of Ongoing, Loss, Draw and Win", o.outcome)
	case o.value.Decisive():
		failf("the evaluation %d is past MaxEvaluation, %d either way; only Outcome may say that a game is won", o.value, game.MaxEvaluation)
	}
	return o
}

// difference names a method whose result is not the same in o and other.
func (o outline) difference(other outline) string {
	switch {
	case o.mover != other.mover:
		return "Mover"
	case o.outcome != other.outcome:
		return "Outcome"
	case o.value != other.value:
		return "Evaluate"
	}
	return "Drawn"
}
