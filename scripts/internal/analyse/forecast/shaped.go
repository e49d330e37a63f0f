package forecast

import (
	"math"
	"slices"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/share"
)

// shaped is the curve past its last knot, bent as the game's tree is. By depth.
type shaped map[int]prediction

// newShaped returns nil if there is no shape, or if the knots cannot have come from that tree.
func newShaped(e *Evidence, c *curve) shaped {
	if e.Shape.Whole == nil || c == nil {
		return nil
	}
	last := c.knots[len(c.knots)-1]
	counted := !slices.ContainsFunc(c.knots, func(k knot) bool { return k.nodes <= 0 })
	own := share.Sizes{}
	for _, k := range c.knots {
		own[k.depth] = math.Log(k.seconds)
	}
	// A name does not always say where its search began. Deepening visits some nodes more than once.
	const slack = 1.25
	here := share.Of(own, e.Shape.Whole)
	if whole, reaches := e.Shape.Whole[last.depth]; !reaches || here.Own <= 0 || here.Own > slack*here.Whole || counted && last.nodes > 2*slack*math.Exp(whole) {
		return nil
	}
	w := share.OfUnknown(own, e.Shape.Whole)
	switch {
	case e.Algorithm.Visits == search.WholeTree && here.Own*slack > here.Whole:
		w = share.Unpruned
	case e.Algorithm.Visits == search.AlphaBetaTree:
		w = share.AlphaBeta
	case e.Algorithm.Deepens:
		w = share.Deepening
	}
	s := shaped{}
	for _, p := range w.Extend(share.Past{Sizes: own}, e.Shape, math.Inf(1)) {
		if seconds := math.Exp(p.Cost); p.Depth > last.depth {
			// Shallow depths are a poorer guide than those that the weights were fitted on.
			s[p.Depth] = prediction{seconds: seconds, nodes: last.nodes * seconds / last.seconds, spread: max(p.Spread, c.spreadAt(p.Depth)/2)}
		}
	}
	return s
}
