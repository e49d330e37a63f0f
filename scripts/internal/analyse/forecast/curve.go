package forecast

import (
	"math"
	"slices"
)

// knot is a depth whose cost is known.
type knot struct {
	depth int
	prediction
}

// curve predicts from growth alone. It works in logarithms and in steps of two
// plies, as pruned searches grow differently into odd and even depths.
type curve struct{ knots []knot }

// The weights of the last three two-ply growths in the next, the latest first.
var recentWeights = [3]float64{0.6, 0.3, 0.1}

// The standard error of the logarithm of a prediction.
const (
	// spreadBetween is for a depth next to two known ones.
	spreadBetween = 0.25
	// spreadBeyond is for one ply past the last known; further out it grows by
	// the power spreadPower.
	spreadBeyond = 0.25
	spreadPower  = 0.9
)

// minGrowth is the least two-ply growth that is told apart from noise.
const minGrowth = 1.1

// newCurve returns nil if there are too few knots.
func newCurve(knots []knot) *curve {
	if len(knots) < 2 {
		return nil
	}
	return &curve{knots}
}

func (c *curve) at(depth int) (prediction, bool) {
	if c == nil {
		return prediction{}, false
	}
	p := prediction{spread: c.spreadAt(depth)}
	var grows bool
	p.seconds, grows = c.extend(depth, func(k knot) float64 { return k.seconds })
	if !slices.ContainsFunc(c.knots, func(k knot) bool { return k.nodes <= 0 }) {
		p.nodes, _ = c.extend(depth, func(k knot) float64 { return k.nodes })
	}
	return p, grows
}

func (c *curve) spreadAt(depth int) float64 {
	first, last := c.knots[0], c.knots[len(c.knots)-1]
	plies := max(depth-last.depth, first.depth-depth)
	if plies <= 0 {
		return spreadBetween
	}
	spread := math.Hypot(last.spread, spreadBeyond*math.Pow(float64(plies), spreadPower))
	if len(c.knots) == 2 {
		spread *= 1.5 // one growth says nothing of how growth changes
	}
	if !slices.ContainsFunc(c.knots, func(k knot) bool { return (k.depth-depth)%2 == 0 }) {
		spread = math.Hypot(spread, spreadBetween)
	}
	return spread
}

// extend returns the figure at depth. It reports false past the last knot if
// the figure has not been growing.
func (c *curve) extend(depth int, figure func(knot) float64) (float64, bool) {
	// within follows straight lines between the knots, and the first one backwards.
	within := func(depth int) float64 {
		i, _ := slices.BinarySearchFunc(c.knots, depth, func(k knot, depth int) int { return k.depth - depth })
		a, b := c.knots[max(i, 1)-1], c.knots[max(i, 1)]
		share := float64(depth-a.depth) / float64(b.depth-a.depth)
		return (1-share)*math.Log(figure(a)) + share*math.Log(figure(b))
	}
	last := c.knots[len(c.knots)-1].depth
	if depth <= last {
		return math.Exp(within(depth)), true
	}
	growth := 0.0
	for i, weight := range recentWeights {
		growth += weight * (within(last-i) - within(last-i-2))
	}
	from := last - (depth-last)%2
	return math.Exp(within(from) + growth*float64(depth-from)/2), growth > math.Log(minGrowth)
}
