package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// The checks in this file are of the interfaces that extend [game.Specialized].

// lastPly returns the value of a search of one ply from the current position.
func (c *contract[P]) lastPly() game.Value {
	return reference[P]{c.game, game.NewReferee(c.game), c.evaluator, len(c.path)}.value(slices.Clip(c.path), 1)
}

func (c *contract[P]) checkFrontier() error {
	frontier, ok := game.AsSpecialized[game.Frontier[P]](c.evaluator, c.game)
	if !ok || !c.alternates() {
		return nil
	}
	betas := []game.Value{game.Infinity, -game.Infinity}
	if len(c.outlines) > 0 {
		betas = append(betas, -c.outlines[len(c.outlines)/2].value)
	}
	for _, enough := range betas {
		if err := cmp.Or(c.checkBestLeaf(frontier, enough, true), c.checkBestLeaf(frontier, enough, false)); err != nil {
			return fmt.Errorf("with an enough of %d, %w", enough, err)
		}
	}
	return nil
}

func (c *contract[P]) checkBestLeaf(frontier game.Frontier[P], enough game.Value, inOrder bool) error {
	var best game.Value
	var scored, successors int
	err := c.call("BestLeaf", func(p *P) { best, scored, successors = frontier.BestLeaf(p, enough, inOrder) })
	switch {
	case err != nil || scored == 0:
		return err
	case c.outline.finished():
		return errors.New("BestLeaf scores the successors of a finished game")
	case !inOrder:
		if want := c.lastPly(); best > want || best < min(want, enough) || scored > successors || successors > len(c.children) {
			return fmt.Errorf("BestLeaf gives %d from %d of %d leaves, but the best of %d is worth %d", best, scored, successors, len(c.children), want)
		}
		return nil
	}
	want, met := -game.Infinity, 0
	for ; met < len(c.outlines) && (met == 0 || want < enough); met++ {
		if c.outlines[met].finished() {
			return errors.New("BestLeaf scores a leaf that is finished")
		}
		want = max(want, -c.outlines[met].value)
	}
	if best != want || scored != met || successors != len(c.children) {
		return fmt.Errorf("BestLeaf gives %d from %d of %d leaves in order, but they give %d from %d of %d", best, scored, successors, want, met, len(c.children))
	}
	return nil
}

func (c *contract[P]) checkBound() error {
	bounder, ok := game.AsSpecialized[game.Bounder[P]](c.evaluator, c.game)
	if !ok || !c.alternates() {
		return nil
	}
	want := c.lastPly()
	for _, alpha := range []game.Value{want - 2, want - 1, want, want + 1, c.outline.value - 1, c.outline.value, -1, 0} {
		var limit game.Value
		err := c.call("Bound", func(p *P) { limit, ok = bounder.Bound(p, slices.Clip(c.path[:len(c.path)-1]), alpha, alpha+1) })
		switch {
		case err != nil:
			return err
		case ok && (limit.Decisive() || limit <= alpha && want > limit || limit > alpha && want < limit):
			return fmt.Errorf("for an alpha of %d Bound gives the limit %d, but a search of one ply gives %d", alpha, limit, want)
		}
	}
	return nil
}

// checkMirror holds the current position to any earlier one that claims to be its image.
func (c *contract[P]) checkMirror() error {
	mirror, ok := game.AsSpecialized[game.Mirror[P]](c.game, c.game)
	if !ok {
		return nil
	}
	var key uint64
	err := c.call("MirrorHash", func(p *P) { key = mirror.MirrorHash(p) })
	if err != nil {
		return err
	}
	image, seen := c.mirrored[key]
	symmetric, claims := game.AsSpecialized[game.Symmetric[P]](c.evaluator, c.game)
	switch {
	case !seen:
		c.mirrored[key] = hashed[P]{*c.here(), c.outline, len(c.children)}
	case image.moves != len(c.children) || image.outline.outcome != c.outline.outcome:
		return fmt.Errorf("it has the same MirrorHash as %s, where the moves or the outcome differ", c.nameOf(&image.position))
	case claims && symmetric.Symmetric() && image.outline.value != c.outline.value:
		return fmt.Errorf("the evaluation says that it is Symmetric, but gives %d here and %d to %s, which is an image", c.outline.value, image.outline.value, c.nameOf(&image.position))
	}
	return nil
}

func (c *contract[P]) checkBoardHash() error {
	boards, ok := game.AsSpecialized[game.BoardHasher[P]](c.game, c.game)
	if !ok {
		return nil
	}
	var key uint64
	err := c.call("BoardHash", func(p *P) { key = boards.BoardHash(p) })
	if err != nil {
		return err
	}
	other, seen := c.boards[key]
	c.boards[key] = hashed[P]{*c.here(), c.outline, len(c.children)}
	other.outline.drawn = c.outline.drawn
	if seen && (other.outline != c.outline || other.moves != len(c.children)) {
		return fmt.Errorf("it has the same BoardHash as %s, which differs in more than its path", c.nameOf(&other.position))
	}
	return nil
}

func (c *contract[P]) checkProver() error {
	prover, ok := game.AsSpecialized[game.Prover[P]](c.game, c.game)
	if _, draws := c.game.(game.Drawer[P]); !ok || draws || !c.alternates() || c.outline.finished() {
		return nil
	}
	var candidates []game.Candidate[P]
	err := c.call("Candidates", func(p *P) { candidates = prover.Candidates(nil, p) })
	if err != nil {
		return err
	}
	if len(candidates) == 0 {
		return errors.New("the game goes on, but Candidates gives no move")
	}
	c.calling = "Appraise"
	prover.Appraise(candidates)
	for _, k := range candidates {
		move := slices.IndexFunc(c.children, func(child P) bool { return c.equal(child, k.Position) })
		if move < 0 {
			return errors.New("one of Candidates is not among the successors")
		}
		if k.Low > k.High || c.outlines[move].finished() && k.Low != k.High {
			c.down(c.children, move)
			return fmt.Errorf("as a candidate it has the limits %d and %d; they must be in order, and equal if the game is over", k.Low, k.High)
		}
	}
	return c.checkLimits(candidates)
}

// checkLimits holds candidates to their true worth, if the end of the game is near enough to find it.
func (c *contract[P]) checkLimits(candidates []game.Candidate[P]) error {
	const mostNodes = 500
	nodes := mostNodes
	want := c.worth(c.here(), &nodes)
	if nodes < 0 {
		return nil
	}
	best := -game.Infinity
	for _, k := range candidates {
		nodes = mostNodes
		worth := c.worth(&k.Position, &nodes)
		if worth < game.Value(k.Low) || worth > game.Value(k.High) {
			c.down(c.children, slices.IndexFunc(c.children, func(child P) bool { return c.equal(child, k.Position) }))
			return fmt.Errorf("as a candidate it has the limits %d and %d, but it is worth %d", k.Low, k.High, worth)
		}
		best = max(best, onePlyEarlier(worth))
	}
	if best != want {
		return fmt.Errorf("the best of Candidates is worth %d, but the best move %d", best, want)
	}
	return nil
}

// worth is minimax with no cutoff. Its result means nothing if it takes nodes below 0.
func (c *contract[P]) worth(p *P, nodes *int) game.Value {
	*nodes--
	switch c.game.Outcome(p) {
	case game.Loss:
		return -game.Won
	case game.Draw:
		return 0
	case game.Win:
		return game.Won
	default:
		best, children := -game.Infinity, c.game.Successors(nil, p)
		for i := 0; i < len(children) && *nodes >= 0; i++ {
			best = max(best, onePlyEarlier(c.worth(&children[i], nodes)))
		}
		return best
	}
}

func onePlyEarlier(worth game.Value) game.Value { return game.Value(cmp.Compare(worth, 0)) - worth }
