package forecast

import (
	"maps"
	"math"
	"slices"
)

// sharesAt returns, by ply, how much of the guide's growth from the shallow depth was seen, or is expected,
// in the positions near that ply that had a closer look. One phase of a game can prune far better than another.
func (s *Survey) sharesAt(depth int, looks map[int]float64) map[int]float64 {
	const farthest = 0.01 // the least that a look counts for
	looked := slices.Sorted(maps.Keys(looks))
	shares := map[int]float64{}
	for _, here := range s.Positions {
		if _, done := shares[here.Ply]; done {
			continue
		}
		var own, whole float64
		for _, i := range looked {
			p := s.Positions[i]
			apart := phasesApart(p.Ply, here.Ply)
			weight := max(math.Exp(-apart*apart), farthest)
			own += weight * (looks[i] - at(p.Sizes, s.Shallow))
			whole += weight * p.guidedGrowth(s.Shallow, depth)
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

// PhaseOf numbers the part of a game that a ply is in.
func PhaseOf(ply int) int { return int(phasesApart(ply, 0)) }
