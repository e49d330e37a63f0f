package forecast

// This file works out what the costliest positions of games, or of a set, will cost
// at depths that there was no time to search.
//
// The cost of each position is taken to be log-normal round its estimate, more widely the
// further that estimate is from a size that was really searched. The tail then comes from
// all the positions together, and not from the few that happen to look worst.

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/plybench/plybench/core/search"
)

// Survey is what was found out about some positions. Sizes are natural logarithms of nodes.
type Survey struct {
	Positions []Surveyed
	// Groups is how many games there are; in a set, each position is one.
	Groups int
	// Shallow is the depth at which every position was searched, and Deepest the last to predict.
	Shallow, Deepest int
	// Pace is the seconds for a node, at even and at odd depths, in a search of PaceNodes to PaceDepth.
	Pace      [2]float64
	PaceNodes float64
	PaceDepth int
	// Convert, if it is set, takes the place of Pace: it gives another program's seconds for so many nodes.
	Convert func(depth int, nodes float64) float64
	// Visits is the tree that the search visits.
	Visits search.Visits
	// DrawsByPath says that the way to a position can make it a draw.
	DrawsByPath bool
}

// Surveyed is what is known of one. Its slices go by depth, and their last value holds from there on.
type Surveyed struct {
	Group, Ply int
	// Shallow is its size at the survey's shallow depth.
	Shallow float64
	// Guide is the size of a tree that was sampled below it, on the scale of the unpruned one.
	Guide []float64
	// Sizes is set if the position looked costly enough for a closer look. They are exact
	// down to the depth Known.
	Sizes []float64
	Known int
	// CompleteAt, if it is not 0, is the depth past which the search does no more work.
	CompleteAt int
}

func at(sizes []float64, depth int) float64 { return sizes[min(depth, len(sizes)-1)] }

func (p Surveyed) guidedGrowth(from, to int) float64 { return at(p.Guide, to) - at(p.Guide, from) }

const (
	// leastNoise smooths the distribution, as if each position stood for others much like it.
	leastNoise = 0.2
	noisePower = 0.65
	share      = 0.95
)

// usualShares are how much of the guide's growth each kind of search has, until that is measured.
var usualShares = map[search.Visits]float64{search.WholeTree: 1, search.AlphaBetaTree: 0.65, search.OwnTree: 0.5}

// Tail predicts the sizes of a survey's positions at one depth.
type Tail struct {
	*Survey
	TailWeights
	depth int
	// Means and deviations are by position.
	Means, deviations []float64
}

// At returns the model for a depth.
func (s *Survey) At(depth int, w TailWeights) *Tail {
	m := &Tail{Survey: s, TailWeights: w, depth: depth}
	looks := s.looksAt(depth, w)
	shares := s.sharesAt(depth, looks)
	for i, p := range s.Positions {
		known, mean := p.Shallow, p.Shallow
		if size, looked := looks[i]; looked {
			known, mean = at(p.Sizes, min(depth, p.Known)), size
		} else if p.CompleteAt == 0 || p.CompleteAt > min(s.Shallow, depth) {
			mean += shares[p.Ply] * p.guidedGrowth(s.Shallow, depth)
		}
		m.Means = append(m.Means, mean+w.Bias)
		m.deviations = append(m.deviations, math.Hypot(leastNoise, w.Noise*math.Pow(math.Abs(mean-known), noisePower)))
	}
	return m
}

// within returns the chance that position i is no larger than size.
func (m *Tail) within(i int, size float64) float64 {
	const certain = 6 // deviations
	z := (size - m.Means[i]) / m.deviations[i]
	if z > certain {
		return 1
	}
	return distuv.UnitNormal.CDF(z)
}

// quantile finds the size at which a chance that rises with it reaches 19 in 20.
func (m *Tail) quantile(chance func(size float64) float64) float64 {
	low, high := 0.0, slices.Max(m.Means)+4*slices.Max(m.deviations)
	for high-low > 0.002 {
		if middle := (low + high) / 2; chance(middle) < share {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// OfGroups returns the nodes that every position of a group keeps within, in 19 groups out of 20.
func (m *Tail) OfGroups() float64 {
	chances := make([]float64, m.Groups)
	return math.Exp(m.quantile(func(size float64) float64 {
		for g := range chances {
			chances[g] = 1
		}
		for i, p := range m.Positions {
			chances[p.Group] *= m.within(i, size)
		}
		return stat.Mean(chances, nil)
	}))
}

// OfPlies returns the nodes that 19 positions in 20 keep within, from one ply up to another.
func (m *Tail) OfPlies(from, to int) float64 {
	var among []int
	for i, p := range m.Positions {
		if p.Ply >= from && p.Ply < to {
			among = append(among, i)
		}
	}
	return math.Exp(m.quantile(func(size float64) (chance float64) {
		for _, i := range among {
			chance += m.within(i, size) / float64(len(among))
		}
		return chance
	}))
}

// Seconds returns the time for so many nodes.
func (m *Tail) Seconds(nodes float64) float64 {
	if m.Convert != nil {
		return m.Convert(m.depth, nodes)
	}
	pace := m.Pace[m.depth%2]
	if m.Visits == search.OwnTree {
		pace *= TableDrag(nodes/m.PaceNodes, m.depth-m.PaceDepth)
	}
	return nodes * pace
}

// Spread returns the standard error of the logarithm of [Model.OfGroups].
func (m *Tail) Spread() float64 { return math.Hypot(m.Error, SpreadOfGames(m.Groups)) }

// SpreadOfGames returns the standard error of the logarithm of a 95th percentile of n games. Their costliest
// moves differ with a deviation of about 0.7, and that percentile of n normal values has 2.1/√n times theirs.
func SpreadOfGames(n int) float64 { return 0.7 * 2.1 / math.Sqrt(float64(n)) }

// Complete reports whether no position does more work past this depth.
func (m *Tail) Complete() bool {
	return !slices.ContainsFunc(m.Positions, func(p Surveyed) bool { return p.CompleteAt == 0 || p.CompleteAt > m.depth })
}

// Stretches divides the plies into a few runs, each with positions enough for a percentile,
// and returns the first ply of each.
func (s *Survey) Stretches() (starts []int) {
	const most, fewestPositions = 12, 20
	count := map[int]int{}
	for _, p := range s.Positions {
		count[p.Ply]++
	}
	each, held, left := max(len(s.Positions)/most, fewestPositions), 0, len(s.Positions)
	for _, ply := range slices.Sorted(maps.Keys(count)) {
		// Each starts an even number of plies after the last, so that it has both sides' moves.
		if len(starts) == 0 || held >= each && left >= each/2 && (ply-starts[0])%2 == 0 {
			starts, held = append(starts, ply), 0
		}
		held, left = held+count[ply], left-count[ply]
	}
	return starts
}
