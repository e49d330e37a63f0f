package forecast

import (
	"math"
	"slices"

	"github.com/plybench/plybench/core/search"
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
	own := Sizes{}
	for _, k := range c.knots {
		own[k.depth] = math.Log(k.seconds)
	}
	// A name does not always say where its search began. Deepening visits some nodes more than once.
	const slack = 1.25
	here := ShareOf(own, e.Shape.Whole)
	if whole, reaches := e.Shape.Whole[last.depth]; !reaches || here.Own <= 0 || here.Own > slack*here.Whole || counted && last.nodes > 2*slack*math.Exp(whole) {
		return nil
	}
	w := GrowthOfUnknown(own, e.Shape.Whole)
	switch {
	case e.Algorithm.Visits == search.WholeTree && here.Own*slack > here.Whole:
		w = UnprunedGrowth
	case e.Algorithm.Visits == search.AlphaBetaTree:
		w = AlphaBetaGrowth
	case e.Algorithm.Deepens:
		w = DeepeningGrowth
	}
	s := shaped{}
	for _, p := range w.Extend(Past{Sizes: own}, e.Shape, math.Inf(1)) {
		if seconds := math.Exp(p.Cost); p.Depth > last.depth {
			// Shallow depths are a poorer guide than those that the weights were fitted on.
			s[p.Depth] = prediction{seconds: seconds, nodes: last.nodes * seconds / last.seconds, spread: max(p.Spread, c.spreadAt(p.Depth)/2)}
		}
	}
	return s
}
