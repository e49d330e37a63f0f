package versus

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/plybench/plybench/scripts/internal/results"
)

// The factors by which two times of the same work may differ, with nothing in the samples to show it.
const (
	// processBias is for sides that took turns. Where a process lies in memory changes its
	// speed, and an engine is one process throughout.
	processBias = 1.03
	// drift is for sides that did not. A shared or hot machine can lose half its speed for minutes.
	drift = 2
)

// allowForDrift widens the interval of a time or a rate. The positions of one turn share the
// machine's speed at that moment, so it is turns, and not positions, that show its noise.
func (m *Metric) allowForDrift(pairs []pair, overSet bool) {
	blocks := meansBy(pairs, func(p pair) int { return p.turn })
	m.turns = len(blocks)
	if m.turns == 1 {
		blocks = meansBy(pairs, func(p pair) int { return p.round })
	}
	mean, margin := student(blocks)
	if overSet {
		margin = math.Hypot(margin, math.Log(m.High/m.Ratio))
	}
	if m.turns == 1 {
		margin += math.Log(drift)
	} else {
		margin = math.Hypot(margin, math.Log(processBias))
	}
	// Over a set the ratio is of medians, and the margin that of a mean, so the interval goes round both.
	m.Low, m.High = min(m.Ratio, math.Exp(mean))/math.Exp(margin), max(m.Ratio, math.Exp(mean))*math.Exp(margin)
}

// pair is a sample of each side, on one position and in one round.
type pair struct {
	logRatio    float64
	round, turn int
	// first and last are the places of the two in the order of measuring.
	first, last int
}

// pairUp pairs the samples of two sides. A turn ends wherever each side has caught up with the other.
func pairUp(own, other []results.Reading) (pairs []pair) {
	partners := map[[2]int]results.Reading{}
	for _, b := range other {
		partners[[2]int{b.Position, b.Round}] = b
	}
	for _, a := range own {
		if b := partners[[2]int{a.Position, a.Round}]; a.Value > 0 && b.Value > 0 {
			pairs = append(pairs, pair{logRatio: math.Log(a.Value / b.Value), round: a.Round, first: min(a.Order, b.Order), last: max(a.Order, b.Order)})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.first, b.first) })
	turn, end := 0, 0
	for i, p := range pairs {
		if p.first > end {
			turn++
		}
		pairs[i].turn, end = turn, max(end, p.last)
	}
	return pairs
}

// meansBy returns the mean logarithm of the ratio in each group of pairs.
func meansBy(pairs []pair, group func(pair) int) (means []float64) {
	groups := map[int][]float64{}
	for _, p := range pairs {
		groups[group(p)] = append(groups[group(p)], p.logRatio)
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		means = append(means, stat.Mean(groups[key], nil))
	}
	return means
}
