package tail

import (
	"math"
	"slices"
)

// sharesAt returns, by ply, how much of the guide's growth from the shallow depth was seen, or is expected,
// in the positions near that ply that had a closer look. One phase of a game can prune far better than another.
func (s *Survey) sharesAt(depth int, w Weights) map[int]float64 {
	const farthest = 0.01 // the least that a look counts for
	looked := slices.DeleteFunc(slices.Clone(s.Positions), func(p Position) bool { return p.Sizes == nil })
	shares := map[int]float64{}
	for _, here := range s.Positions {
		if _, done := shares[here.Ply]; done {
			continue
		}
		var own, whole float64
		for _, p := range looked {
			apart := phasesApart(p.Ply, here.Ply)
			weight := max(math.Exp(-apart*apart), farthest)
			own += weight * (p.sizeAt(depth, w) - at(p.Sizes, s.Shallow))
			whole += weight * (at(p.Guide, depth) - at(p.Guide, s.Shallow))
		}
		shares[here.Ply] = usualShares[s.Visits]
		if math.Abs(whole) > 1e-9 {
			shares[here.Ply] = min(max(own/whole, 0), 1.2)
		}
	}
	return shares
}

// phasesApart measures plies in phases, which are short early in a game and long late in it.
func phasesApart(a, b int) float64 {
	const earliest, length = 4, 0.4
	return math.Log(float64(a+earliest)/float64(b+earliest)) / length
}

// Phase numbers the part of a game that a ply is in.
func Phase(ply int) int { return int(phasesApart(ply, 0)) }
