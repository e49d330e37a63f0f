package search

import (
	"slices"

	"github.com/plybench/plybench/core/game"
)

// knowledge is what a game and its evaluation have declared that lets [pvs] skip nodes and stay exact.
type knowledge[P any] struct {
	bounder game.Bounder[P]     // nil if the evaluator is not one
	mirror  game.Mirror[P]      // nil unless images have the same value
	boards  game.BoardHasher[P] // nil if the game is not one
	images  []uint64            // scratch for dropImages
}

func (k *knowledge[P]) init(p problem[P], alternates bool) {
	if p.Without&Knowledge != 0 {
		return
	}
	k.boards, _ = game.AsExpert[game.BoardHasher[P]](p.game, p.game)
	if alternates {
		k.bounder, _ = game.AsExpert[game.Bounder[P]](p.evaluator, p.game)
	}
	if e, ok := game.AsExpert[game.Symmetric[P]](p.evaluator, p.game); ok && e.Symmetric() {
		k.mirror, _ = game.AsExpert[game.Mirror[P]](p.game, p.game)
	}
}

// lastPlyIfNeeded is lastPly, unless the evaluation already knows the value to be outside the window.
func (s *pvs[P]) lastPlyIfNeeded(p *P, alpha, beta game.Value) game.Value {
	if s.bounder != nil {
		if limit, ok := s.bounder.Bound(p, s.path, alpha, beta); ok {
			s.guesses++
			return limit
		}
	}
	return s.lastPly(p, beta)
}

// mirrorPlies is how far from the root to look for images. Only a symmetric position has them
// among its moves, and few stay symmetric for longer.
const mirrorPlies = 4

// dropImages takes out of moves each child that is an image of an earlier one.
func (s *pvs[P]) dropImages(moves *queue, children []P, depth int) {
	if s.ply > mirrorPlies || depth < mirrorPlies || s.mirror == nil {
		return
	}
	s.images = s.images[:0]
	for i := range children {
		s.images = append(s.images, s.mirror.MirrorHash(&children[i]))
	}
	moves.ranks = slices.DeleteFunc(moves.ranks, func(r ranked) bool { return slices.Index(s.images, s.images[r.index()]) < r.index() })
}
