package search

import (
	"slices"

	"github.com/plybench/plybench/core/game"
)

// gamePruning is what a game and its evaluation have declared that lets [pvs] skip nodes and stay exact.
type gamePruning[P any] struct {
	bounder    game.Bounder[P]     // nil if the evaluator is not one
	deep       game.DeepBounder[P] // likewise
	refuter    game.Refuter[P]     // likewise
	mirror     game.Mirror[P]      // nil unless mirror images have the same value
	boards     game.BoardHasher[P] // nil if the game is not one
	replies    []game.Value        // scratch for searchRefuted
	mirrorKeys []uint64            // scratch for dropSymmetricMoves
}

func (g *gamePruning[P]) init(p config[P], alternates bool) {
	if p.Without&GamePruning != 0 {
		return
	}
	g.boards, _ = game.AsSpecialized[game.BoardHasher[P]](p.game, p.game)
	if alternates {
		g.bounder, _ = game.AsSpecialized[game.Bounder[P]](p.evaluator, p.game)
		g.deep, _ = game.AsSpecialized[game.DeepBounder[P]](p.evaluator, p.game)
	}
	if _, draws := p.game.(game.Drawer[P]); alternates && !draws {
		g.refuter, _ = game.AsSpecialized[game.Refuter[P]](p.evaluator, p.game)
	}
	if g.refuter != nil {
		g.replies = make([]game.Value, stackReserve)
	}
	if e, ok := game.AsSpecialized[game.Symmetric[P]](p.evaluator, p.game); ok && e.Symmetric() {
		g.mirror, _ = game.AsSpecialized[game.Mirror[P]](p.game, p.game)
	}
}

// lastPlyUnlessFutile is lastPly with futility pruning. That stays exact, as the evaluator proves its bound.
func (s *pvs[P]) lastPlyUnlessFutile(p *P, alpha, beta game.Value) game.Value {
	if s.bounder != nil {
		if limit, ok := s.bounder.Bound(p, s.path, alpha, beta); ok {
			s.evaluations++
			return limit
		}
	}
	return s.lastPly(p, beta)
}

// boundAt returns the limit that the evaluator can prove for a search of p, if that is outside the window.
func (s *pvs[P]) boundAt(p *P, depth int, alpha, beta game.Value) (game.Value, bool) {
	limit, ok := s.deep.BoundAt(p, s.path, depth, adjustWin(alpha, s.ply), adjustWin(beta, s.ply))
	if ok && !limit.Decisive() {
		s.evaluations++
	}
	return adjustWin(limit, -s.ply), ok
}

// minRefutedMoves is the fewest moves that repay the guess at a reply.
const minRefutedMoves = 4

// searchRefuted is searchMoves two plies above the horizon, where every move is expected to
// fail low. It searches only those that survive the evaluator's guess at a reply.
func (s *pvs[P]) searchRefuted(n *node, p *P, children []P) {
	replies := s.refuter.Refute(s.replies[:0], s.stack[len(s.stack):], p, children)
	for i := 0; i < len(children) && !n.cutsOff(); i++ {
		if i >= len(replies) || replies[i] == game.Unscored || replies[i] > n.alpha {
			s.searchMove(n, p, children, i, 2)
			continue
		}
		s.Nodes, s.Expanded, s.evaluations, n.best = s.Nodes+2, s.Expanded+1, s.evaluations+1, max(n.best, replies[i])
		if s.recorder != nil {
			s.recordLastPly(&children[i], -replies[i], -n.alpha, 1)
		}
	}
}

// mirrorPlies is how far from the root to look for mirror images. Only a symmetric position has them
// among its moves, and few stay symmetric for longer.
const mirrorPlies = 4

// dropSymmetricMoves takes out of moves each child that is a mirror image of an earlier one.
func (s *pvs[P]) dropSymmetricMoves(moves *movePicker, children []P, depth int) {
	if s.ply > mirrorPlies || depth < mirrorPlies || s.mirror == nil {
		return
	}
	s.mirrorKeys = s.mirrorKeys[:0]
	for i := range children {
		s.mirrorKeys = append(s.mirrorKeys, s.mirror.MirrorHash(&children[i]))
	}
	moves.scored = slices.DeleteFunc(moves.scored, func(r scoredMove) bool { return slices.Index(s.mirrorKeys, s.mirrorKeys[r.index()]) < r.index() })
}
