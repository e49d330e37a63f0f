package estimate

import "math"

// powerLaw makes one of the program's figures from the nodes of a built-in search. Where the
// program prunes less well, it falls further behind with every ply, so the power is over 1.
type powerLaw struct {
	fitted bool
	power  float64
	// anchors are the deepest point of each parity.
	anchors [2]point
	fixed   float64
}

// point is the mean logarithms of our nodes and of the program's figure, over the same positions.
type point struct{ ours, theirs float64 }

// fit takes a figure, less its fixed part, at the last few depths.
func fit(ours, theirs runs, figure func(run) float64, fixed float64) powerLaw {
	pointAt := func(depth, positions int) (p point, timeable bool) {
		if depth < 1 {
			return p, false
		}
		for i := range positions {
			p.ours += math.Log(ours[depth-1][i].nodes) / float64(positions)
			p.theirs += math.Log(max(figure(theirs[depth-1][i])-fixed, fixed/10)) / float64(positions)
		}
		return p, math.Exp(p.theirs) > fixed/2
	}
	law := powerLaw{power: 1, fixed: fixed}
	var grown point
	for depth := max(len(ours)-1, 1); depth <= len(ours); depth++ {
		positions := len(ours[depth-1])
		p, timeable := pointAt(depth, positions)
		if !timeable {
			continue
		}
		law.anchors[depth%2] = p
		if !law.fitted {
			law.anchors[(depth+1)%2], law.fitted = p, true
		}
		if earlier, timeable := pointAt(depth-2, positions); timeable {
			grown.ours, grown.theirs = grown.ours+p.ours-earlier.ours, grown.theirs+p.theirs-earlier.theirs
		}
	}
	// Part of any difference is the luck of a few positions, and does not go on.
	const lasting, lowest, highest = 0.7, 0.6, 1.6
	if grown.ours > 1 {
		law.power = min(max(1+lasting*(grown.theirs/grown.ours-1), lowest), highest)
	}
	return law
}

// of returns 0 for a figure that the program does not give.
func (l powerLaw) of(depth int, nodes float64) float64 {
	if !l.fitted {
		return 0
	}
	anchor := l.anchors[depth%2]
	return l.fixed + math.Exp(anchor.theirs+l.power*(math.Log(nodes)-anchor.ours))
}
