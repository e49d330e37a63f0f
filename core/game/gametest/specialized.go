package gametest

import (
	"cmp"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// The checks in this file are of the interfaces that extend [game.Specialized].

// minimax returns the value of a search of so many plies from the current position.
func (c *contract[P]) minimax(depth int) game.Value {
	return newReference(c.game, c.evaluator, c.path).value(slices.Clip(c.path), depth)
}

func (c *contract[P]) checkFrontier() {
	frontier, ok := game.AsSpecialized[game.Frontier[P]](c.evaluator, c.game)
	if !ok || !c.alternates() {
		return
	}
	betas := []game.Value{game.Infinity, -game.Infinity}
	if len(c.outlines) > 0 {
		betas = append(betas, -c.outlines[len(c.outlines)/2].value)
	}
	for _, enough := range betas {
		c.checkBestLeaf(frontier, enough, true)
		c.checkBestLeaf(frontier, enough, false)
	}
}

func (c *contract[P]) checkBestLeaf(frontier game.Frontier[P], enough game.Value, inOrder bool) {
	var best game.Value
	var scored, successors int
	c.call("BestLeaf", func(p *P) { best, scored, successors = frontier.BestLeaf(p, enough, inOrder) })
	switch {
	case scored == 0:
		return
	case c.outline.finished():
		failf("with an enough of %d, BestLeaf scores the successors of a finished game", enough)
	case !inOrder:
		if want := c.minimax(1); best > want || best < min(want, enough) || scored > successors || successors > len(c.children) {
			failf("with an enough of %d, BestLeaf gives %d from %d of %d leaves, but the best of %d is worth %d", enough, best, scored, successors, len(c.children), want)
		}
		return
	}
	want, met := -game.Infinity, 0
	for ; met < len(c.outlines) && (met == 0 || want < enough); met++ {
		if c.outlines[met].finished() {
			failf("with an enough of %d, BestLeaf scores a leaf that is finished", enough)
		}
		want = max(want, -c.outlines[met].value)
	}
	if best != want || scored != met || successors != len(c.children) {
		failf("with an enough of %d, BestLeaf gives %d from %d of %d leaves in order, but they give %d from %d of %d", enough, best, scored, successors, want, met, len(c.children))
	}
}

func (c *contract[P]) checkBound() {
	if bounder, ok := game.AsSpecialized[game.Bounder[P]](c.evaluator, c.game); ok && c.alternates() {
		c.checkLimits("Bound", 1, func(p *P, alpha game.Value) (game.Value, bool) { return bounder.Bound(p, c.before(), alpha, alpha+1) })
	}
	if deep, ok := game.AsSpecialized[game.DeepBounder[P]](c.evaluator, c.game); ok && c.alternates() {
		c.checkLimits("BoundAt", 2, func(p *P, alpha game.Value) (game.Value, bool) { return deep.BoundAt(p, c.before(), 2, alpha, alpha+1) })
	}
}

func (c *contract[P]) checkLimits(method string, depth int, bound func(p *P, alpha game.Value) (game.Value, bool)) {
	want := c.minimax(depth)
	for _, alpha := range []game.Value{want - 2, want - 1, want, want + 1, c.outline.value - 1, c.outline.value, -1, 0} {
		var limit game.Value
		var ok bool
		c.call(method, func(p *P) { limit, ok = bound(p, alpha) })
		if ok && (depth == 1 && limit.Decisive() || limit <= alpha && want > limit || limit > alpha && want < limit) {
			failf("for an alpha of %d %s gives the limit %d, but a search to depth %d gives %d", alpha, method, limit, depth, want)
		}
	}
}

func (c *contract[P]) checkRefuter() {
	refuter, ok := game.AsSpecialized[game.Refuter[P]](c.evaluator, c.game)
	if !ok || !c.alternates() || c.outline.finished() {
		return
	}
	const room = 4096 // as much as a search gives
	var values []game.Value
	c.call("Refute", func(p *P) { values = refuter.Refute(make([]game.Value, 0, room), make([]P, 0, room), p, c.children) })
	for i, value := range values[:min(len(values), len(c.children))] {
		worth := func(leaf P) bool {
			return c.game.Outcome(&leaf) == game.Ongoing && c.evaluator.Evaluate(&leaf) == value
		}
		if value != game.Unscored && !slices.ContainsFunc(c.game.Successors(nil, &c.children[i]), worth) {
			failf("Refute gives %d for move %d, but no unfinished reply to it has that value", value, i)
		}
	}
}

// checkMirror holds the current position to any earlier one that claims to be its image.
func (c *contract[P]) checkMirror() {
	mirror, ok := game.AsSpecialized[game.Mirror[P]](c.game, c.game)
	if !ok {
		return
	}
	key := resultOf(c, "MirrorHash", mirror.MirrorHash)
	image, seen := c.mirrored[key]
	symmetric, claims := game.AsSpecialized[game.Symmetric[P]](c.evaluator, c.game)
	switch {
	case !seen:
		c.mirrored[key] = hashed[P]{*c.here(), c.outline, len(c.children)}
	case image.moves != len(c.children) || image.outline.outcome != c.outline.outcome:
		failf("it has the same MirrorHash as %s, where the moves or the outcome differ", c.nameOf(&image.position))
	case claims && symmetric.Symmetric() && image.outline.value != c.outline.value:
		failf("the evaluation says that it is Symmetric, but gives %d here and %d to %s, which is an image", c.outline.value, image.outline.value, c.nameOf(&image.position))
	}
}

func (c *contract[P]) checkBoardHash() {
	boards, ok := game.AsSpecialized[game.BoardHasher[P]](c.game, c.game)
	if !ok {
		return
	}
	key := resultOf(c, "BoardHash", boards.BoardHash)
	other, seen := c.boards[key]
	c.boards[key] = hashed[P]{*c.here(), c.outline, len(c.children)}
	other.outline.drawn = c.outline.drawn
	if seen && (other.outline != c.outline || other.moves != len(c.children)) {
		failf("it has the same BoardHash as %s, which differs in more than its path", c.nameOf(&other.position))
	}
	if clock, ok := boards.(game.DrawClock[P]); ok {
		left := resultOf(c, "PliesLeft", clock.PliesLeft)
		if drawer, draws := c.game.(game.Drawer[P]); !draws || drawer.Drawn(c.here(), nil) != (left < 0) {
			failf("PliesLeft is %d, but must be negative just when Drawn is true with no earlier positions", left)
		}
	}
}

func (c *contract[P]) checkProver() {
	prover, ok := game.AsSpecialized[game.Prover[P]](c.game, c.game)
	if _, draws := c.game.(game.Drawer[P]); !ok || draws || !c.alternates() || c.outline.finished() {
		return
	}
	var candidates []game.Candidate[P]
	c.call("Candidates", func(p *P) { candidates = prover.Candidates(nil, p) })
	if len(candidates) == 0 {
		failf("the game goes on, but Candidates gives no move")
	}
	c.calling = "Appraise"
	prover.Appraise(candidates)
	// The limits are held to the truth only if the end of the game is near enough to find it.
	want, solved := c.solve()
	best := -game.Infinity
	for _, k := range candidates {
		move := slices.IndexFunc(c.children, func(child P) bool { return c.equal(child, k.Position) })
		if move < 0 {
			failf("one of Candidates is not among the successors")
		}
		c.down(c.children, move)
		if k.Low > k.High || c.outlines[move].finished() && k.Low != k.High {
			failf("as a candidate it has the limits %d and %d; they must be in order, and equal if the game is over", k.Low, k.High)
		}
		if solved {
			worth, _ := c.solve()
			if worth < game.Value(k.Low) || worth > game.Value(k.High) {
				failf("as a candidate it has the limits %d and %d, but it is worth %d", k.Low, k.High, worth)
			}
			best = max(best, onePlyEarlier(worth))
		}
		c.up()
	}
	if solved && best != want {
		failf("the best of Candidates is worth %d, but the best move %d", best, want)
	}
}

// solve returns what the current position is worth, unless its tree is too large.
func (c *contract[P]) solve() (worth game.Value, solved bool) {
	const mostNodes = 500
	m := newReference(c.game, c.evaluator, c.path)
	m.nodesLeft = mostNodes
	worth = m.value(slices.Clip(c.path), mostNodes)
	return worth, m.nodesLeft >= 0
}

func onePlyEarlier(worth game.Value) game.Value { return game.Value(cmp.Compare(worth, 0)) - worth }
