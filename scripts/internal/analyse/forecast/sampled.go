package forecast

import (
	"maps"
	"math"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
)

// expansionCost is how many leaves take as long as making one node's successors.
// Odd and even depths of alpha-beta expand different shares of their nodes, so
// time per node alone would swing between them.
const expansionCost = 3

// Work returns what a search of so many nodes costs, in leaves.
func Work(nodes, expanded float64) float64 { return nodes + expansionCost*expanded }

// A search with a transposition table slows down as a power of its size, since the part of the table that it
// uses outgrows the processor's caches. The less it grows with depth, the more of its nodes are above the last
// plies and use the table. So the power is tableDrag over its growth in four plies, up to mostDrag.
const tableDrag, mostDrag = 0.55, 0.15

// TableDrag returns how much longer a node takes in a search with a table that is so many times larger
// and so many plies deeper.
func TableDrag(times float64, plies int) float64 {
	times = max(times, 1)
	return math.Pow(times, min(tableDrag/math.Pow(times, 4/float64(max(plies, 1))), mostDrag))
}

// sampled turns estimates of nodes into seconds.
type sampled struct {
	estimates map[int]results.Estimate
	// anchors hold, for even and odd depths, the deepest that was both measured
	// and estimated. What its estimate got wrong, deeper ones have got wrong too.
	anchors [2]anchor
	// known are the estimated depths whose true size is known, in order.
	known []anchor
	// paces are the seconds for a unit of work, at even and at odd depths.
	paces [2]float64
	// expansion is the work in one, or 0 for a program that does not count them.
	expansion float64
	// tabledNodes and tabledDepth are where that pace was measured, if there is a table.
	tabledNodes float64
	tabledDepth int
	// timesOnly says that the program counts no nodes, and that the estimates are of its seconds.
	timesOnly bool
}

type anchor struct {
	depth  int
	scale  float64
	spread float64
}

// newSampled returns nil if there is nothing to go on.
func newSampled(e *Evidence, startup float64) *sampled {
	s := &sampled{estimates: map[int]results.Estimate{}, anchors: [2]anchor{{scale: 1}, {scale: 1}}}
	for _, estimate := range e.Estimates {
		timeOnly := estimate.Nodes == 0 && estimate.Seconds > 0
		if (estimate.Nodes >= 1 || timeOnly) && estimate.Expanded >= 0 && estimate.Spread >= 0 {
			s.estimates[estimate.Depth], s.timesOnly = estimate, s.timesOnly || timeOnly
		}
	}
	if s.timesOnly {
		return s
	}
	if e.deepest().Expanded > 0 && slices.ContainsFunc(e.Estimates, func(e results.Estimate) bool { return e.Expanded > 0 }) {
		s.expansion = expansionCost
	}
	for _, m := range e.Measured {
		if m.Nodes <= 0 {
			return nil
		}
		if estimate, ok := s.estimates[m.Depth]; ok {
			s.anchors[m.Depth%2] = anchor{m.Depth, m.Nodes / estimate.Nodes, estimate.Spread}
		}
	}
	for _, depth := range slices.Sorted(maps.Keys(s.estimates)) {
		if i, measured := e.find(depth); measured {
			s.known = append(s.known, anchor{depth: depth, scale: e.Measured[i].Nodes / s.estimates[depth].Nodes})
		} else if s.estimates[depth].Spread == 0 {
			s.known = append(s.known, anchor{depth: depth, scale: 1})
		}
	}
	if deepest := e.deepest(); deepest.Table > 0 {
		s.tabledNodes, s.tabledDepth = deepest.Nodes, deepest.Depth
	}
	s.setPaces(e, startup)
	if len(s.estimates) == 0 || min(s.paces[0], s.paces[1]) <= 0 {
		return nil
	}
	return s
}

// setPaces goes mostly by the depths of the same parity, where those were run for any length of time.
func (s *sampled) setPaces(e *Evidence, startup float64) {
	const ofTheOther = 0.05
	var seconds, work [2]float64
	for _, m := range e.Measured {
		samples := float64(len(m.Seconds))
		for parity, weight := range map[int]float64{m.Depth % 2: samples, 1 - m.Depth%2: ofTheOther * samples} {
			seconds[parity] += weight * (m.seconds() - startup)
			work[parity] += weight * (m.Nodes + s.expansion*m.Expanded)
		}
	}
	s.paces = [2]float64{seconds[0] / work[0], seconds[1] / work[1]}

	// The pace changes with depth, as the stones thin out, so deeper timings count too. Little of each was
	// really run, so they count for no more than what was measured.
	var timed, expected float64
	for _, estimate := range e.Estimates {
		if estimate.Seconds > 0 && estimate.Nodes >= 1 && estimate.Depth > e.deepest().Depth {
			timed += estimate.Seconds
			expected += s.paces[estimate.Depth%2] * (estimate.Nodes + s.expansion*max(estimate.Expanded, 0))
		}
	}
	if timed > 0 && expected > 0 {
		drift := math.Pow(timed/expected, min(timed/(timed+seconds[0]+seconds[1]), 0.5))
		s.paces = [2]float64{drift * s.paces[0], drift * s.paces[1]}
	}
}

func (s *sampled) at(depth int) (prediction, bool) {
	if s == nil {
		return prediction{}, false
	}
	e, ok := s.estimates[depth]
	if s.timesOnly {
		return prediction{seconds: e.Seconds, spread: e.Spread}, ok && e.Seconds > 0
	}
	if scale, between := s.scaleBetween(depth); between {
		e.Nodes, e.Expanded = e.Nodes*scale, e.Expanded*scale
	} else if a := s.anchors[depth%2]; ok && depth > a.depth {
		e.Nodes, e.Expanded = e.Nodes*a.scale, e.Expanded*a.scale
		e.Spread = math.Sqrt(max(e.Spread*e.Spread/4, e.Spread*e.Spread-a.spread*a.spread))
	}
	pace := s.paces[depth%2]
	if s.tabledNodes > 0 {
		pace *= TableDrag(e.Nodes/s.tabledNodes, depth-s.tabledDepth)
	}
	return prediction{seconds: pace * (e.Nodes + s.expansion*e.Expanded), nodes: e.Nodes, spread: e.Spread}, ok
}

// scaleBetween corrects the estimate of a depth that lies between two known ones,
// by what their estimates got wrong.
func (s *sampled) scaleBetween(depth int) (float64, bool) {
	i, known := slices.BinarySearchFunc(s.known, depth, func(a anchor, depth int) int { return a.depth - depth })
	if known || i == 0 || i == len(s.known) {
		return 0, false
	}
	below, above := s.known[i-1], s.known[i]
	share := float64(depth-below.depth) / float64(above.depth-below.depth)
	return below.scale * math.Pow(above.scale/below.scale, share), true
}
