package forecast

// This file predicts a search that prunes from the share that it has had of the growth of
// a tree that can be sampled at any depth. Growth is over two plies, since a pruned
// search grows differently into odd and into even depths.

import (
	"maps"
	"math"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// Sizes are the natural logarithms of what a search costs, by depth. There may be gaps.
type Sizes map[int]float64

func (s Sizes) deepest() int { return slices.Max(slices.Collect(maps.Keys(s))) }

// at holds the last size from there on, as for a game that has ended.
func (s Sizes) at(depth int) float64 { return s[min(max(depth, 0), s.deepest())] }

func (s Sizes) growthInto(depth int) (float64, bool) {
	from, hasFrom := s[max(depth-2, 0)]
	to, hasTo := s[depth]
	return to - from, hasFrom && hasTo
}

// Shape is the trees below a position that can be sampled.
type Shape struct {
	Whole Sizes
	// Minimal is what perfect pruning would leave, or nil if the search's order of moves is not known.
	Minimal Sizes
}

// Past is what is known of a search.
type Past struct {
	Sizes
	// Elsewhere, unless it is zero, is its share on positions a few plies on.
	Elsewhere Share
	// Values are those that it returned, by depth, as far as they are known.
	Values map[int]game.Value
}

// changedItsMind reports whether the value at a depth is not the one that deepening began it with.
func (p Past) changedItsMind(depth int) bool {
	now, hasNow := p.Values[depth]
	before, hasBefore := p.Values[depth-2]
	return hasNow && hasBefore && now != before
}

// Share is how much a search grew, beside how much a tree did.
type Share struct{ Own, Whole float64 }

// ShareOf returns the share at the last two depths of a search.
func ShareOf(own, whole Sizes) (s Share) {
	last := own.deepest()
	for _, depth := range []int{last - 1, last} {
		if growth, known := own.growthInto(depth); known {
			s = s.Plus(Share{growth, whole.at(depth) - whole.at(depth-2)})
		}
	}
	if depths := slices.Sorted(maps.Keys(own)); s.Whole == 0 && len(depths) > 1 { // no two are two plies apart
		before := depths[len(depths)-2]
		return Share{own[last] - own[before], whole.at(last) - whole.at(before)}
	}
	return s
}

// Plus pools two shares.
func (s Share) Plus(other Share) Share { return Share{s.Own + other.Own, s.Whole + other.Whole} }

func (s Share) fraction(most float64) float64 { return min(max(s.Own/max(s.Whole, 1e-9), 0), most) }

// Unpruned reports whether the search has grown just as the whole tree has.
func (s Share) Unpruned() bool { return math.Abs(s.fraction(2)-1) < 0.04 }

// GrowthWeights say how one kind of search goes on growing. "make backtest ARGS=-fit" prints them.
type GrowthWeights struct {
	// The growth to come is that of a guide, times the weighted sum of the search's share of it so far, its
	// share elsewhere, and Guide; plus Usual times that of the whole tree. The guide is the minimal tree
	// if that is known, and otherwise the whole one.
	Own, Elsewhere, Guide, Usual float64
	// Upset is how much larger a depth is for having had to find a new value, which the next need not.
	Upset float64
	// Carry is how much of a surge into the last known depth also shows in the next, which is
	// otherwise predicted from the depth before it.
	Carry float64
	// Steady says that a table prunes no less as the search deepens. What is usual then cannot
	// raise a search's growth above the share that it has steadily had.
	Steady bool
	// Spread is the standard error of a size one ply past the last that is known. It rises by Scatter times
	// that of the search's own growth round its trend, and with this Power of the plies.
	Spread, Scatter, Power float64
}

// The weights that were fitted.
var (
	AlphaBetaGrowth = GrowthWeights{Own: 0.29, Guide: 0.53, Usual: 0.13, Carry: 0.30, Spread: 0.23, Power: 0.5}
	DeepeningGrowth = GrowthWeights{Own: 0.30, Guide: 0.25, Usual: 0.15, Upset: 0.14, Carry: 0.23, Steady: true, Spread: 0.15, Scatter: 0.40, Power: 0.5}
	// DeepeningSurveyed is for one of many positions, from all of which a survey judges how growth fades.
	SurveyedGrowth = GrowthWeights{Own: 0.27, Guide: 0.33, Usual: 0.13, Upset: 0.16, Carry: 0.26, Spread: 0.24, Power: 0.5}
	// Players is for users' programs, with their own evaluations and orders.
	Players = GrowthWeights{Own: 0.50, Elsewhere: 0.32, Usual: 0.03, Carry: 0.17, Spread: 0.18, Power: 0.5}
)

// UnprunedGrowth is for a search that visits the whole tree.
var UnprunedGrowth = GrowthWeights{Usual: 1, Spread: 0.03, Power: 0.65}

// GrowthOfUnknown returns the weights for a search of which only its sizes are known.
func GrowthOfUnknown(own, whole Sizes) GrowthWeights {
	if ShareOf(own, whole).Unpruned() {
		return UnprunedGrowth
	}
	return Players
}

// Prediction is the size of one depth.
type Prediction struct {
	Depth int
	// Spread is the standard error of Cost, and 0 where that is known.
	Cost, Spread float64
}

// Extend returns the sizes from the first depth that is known, until an odd and an even one
// have passed the given size or the whole tree ends.
func (w GrowthWeights) Extend(past Past, shape Shape, until float64) (all []Prediction) {
	own, whole := past.Sizes, shape.Whole
	guide, most := whole, 1.2 // a share is noise past what a search can have
	if shape.Minimal != nil {
		guide, most = shape.Minimal, 2.5
	}
	sizes, last, here, elsewhere := filled(own, whole), own.deepest(), ShareOf(own, guide), past.Elsewhere
	if elsewhere.Whole < 1 {
		elsewhere = here
	}
	rate := w.Own*here.fraction(most) + w.Elsewhere*elsewhere.fraction(most) + w.Guide
	for _, depth := range slices.Sorted(maps.Keys(sizes)) {
		p := Prediction{Depth: depth, Cost: sizes[depth]}
		if _, known := own[depth]; !known {
			p.Spread = w.Spread
		}
		if depth > 0 {
			all = append(all, p)
		}
	}
	lately, hasTrend := own.trendBeside(guide)
	var heldBack [2]float64 // by the trend, at even and odd depths
	for depth := last + 1; depth <= whole.deepest() && sizes[depth-2] <= until; depth++ {
		guided := guide.at(depth) - guide.at(depth-2)
		growth := rate*guided + w.Usual*(whole.at(depth)-whole.at(depth-2))
		if depth-2 <= last && past.changedItsMind(depth-2) {
			growth -= w.Upset
		}
		if most := lately.mostGrowth(guided); w.Steady && hasTrend && growth > most {
			heldBack[depth%2] += growth - most
			growth = most
		}
		recent, _ := sizes.growthInto(last)
		if earlier, known := sizes.growthInto(last - 1); known && depth == last+1 {
			growth += w.Carry * min(max(recent-earlier, -1), 1)
		}
		sizes[depth] = max(sizes[depth-2]+growth, sizes[depth-1])
		// Where the trend and what is usual disagree, either may turn out right.
		spread := math.Hypot((w.Spread+w.Scatter*lately.scatter)*math.Pow(float64(depth-last), w.Power), heldBack[depth%2]/2)
		all = append(all, Prediction{depth, sizes[depth], spread})
	}
	return all
}

// filled closes the gaps between known depths, in step with the whole tree.
func filled(own, whole Sizes) Sizes {
	sizes, depths := maps.Clone(own), slices.Sorted(maps.Keys(own))
	for i, to := range depths[1:] {
		from := depths[i]
		for depth := from + 1; depth < to; depth++ {
			part := (whole.at(depth) - whole.at(from)) / max(whole.at(to)-whole.at(from), 1e-9)
			sizes[depth] = own[from] + part*(own[to]-own[from])
		}
	}
	return sizes
}
