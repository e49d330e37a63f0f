package search

import (
	"slices"

	"github.com/plybench/plybench/core/game"
)

// gamePruning is what a game and its evaluation have declared that lets [pvs] skip nodes and stay exact.
type gamePruning[P any] struct {
	bounder    game.Bounder[P]     // nil if the evaluator is not one
	mirror     game.Mirror[P]      // nil unless mirror images have the same value
	boards     game.BoardHasher[P] // nil if the game is not one
	mirrorKeys []uint64            // scratch for dropSymmetricMoves
}

func (g *gamePruning[P]) init(p config[P], alternates bool) {
	if p.Without&GamePruning != 0 {
		return
	}
	g.boards, _ = game.AsSpecialized[game.BoardHasher[P]](p.game, p.game)
	if alternates {
		g.bounder, _ = game.AsSpecialized[game.Bounder[P]](p.evaluator, p.game)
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
