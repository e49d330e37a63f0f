package forecast

import (
	"maps"
	"math"
	"slices"
)

// Sizes are the natural logarithms of what a search costs, by depth. There may be gaps.
type Sizes map[int]float64

func (s Sizes) depths() []int { return slices.Sorted(maps.Keys(s)) }

// Tree is the whole tree of a game below some position. The zero value is a tree that is not known.
type Tree struct {
	// Sizes starts at depth 0.
	Sizes []float64
	// Ends says that every game has ended by the last depth.
	Ends bool
	// DrawsByPath says that the way to a position can make it a draw, which now and then makes a table fail.
	DrawsByPath bool
}

// at returns the size to a depth. A tree that is not known is taken to grow at a steady rate.
func (t Tree) at(depth int) float64 {
	last := len(t.Sizes) - 1
	switch {
	case last < 2 && !t.Ends:
		return float64(depth)
	case depth <= last || t.Ends:
		return t.Sizes[min(max(depth, 0), last)]
	}
	return t.at(depth-2) + t.Sizes[last] - t.Sizes[last-2]
}

// Curve extends the sizes of a search to other depths, in step with the game's tree. It works in
// steps of two plies, as a search that prunes grows differently into odd and into even depths.
type Curve struct {
	Known Sizes
	Tree  Tree
	// Share is how much of the tree's growth the search is to have from here on.
	Share float64
	// Steady is the part of any change in that growth which the search is not to follow.
	Steady float64
	// lately is the tree's growth for a ply, over the last depths that are known.
	lately float64
	// Spread is that of a size one ply past what is known.
	Spread float64
}

// CurveOf returns the curve through two sizes or more. tabled says that the search has a transposition table.
func (w Weights) CurveOf(known Sizes, tree Tree, tabled bool) Curve {
	c, trust := Curve{Known: known, Tree: tree, Spread: w.Spread}, w.Own
	if tabled {
		c.Steady, trust = w.Steady, w.TableOwn
	}
	if tabled && tree.DrawsByPath {
		c.Spread = math.Hypot(w.Spread, w.Repetition)
	}
	own, whole := c.recentGrowth()
	c.Share, c.lately = own/whole, whole
	// A name does not always say where its search began, so this may be the wrong tree.
	const most = 1.25
	switch {
	case tree.Sizes == nil:
	case !(c.Share > 0 && c.Share < most):
		return w.CurveOf(known, Tree{}, tabled)
	case unpruned(c.Share):
		c.Share, c.Steady, c.Spread = 1, 0, w.Unpruned
	default:
		c.Share = trust*c.Share + (1-trust)*w.Usual
	}
	return c
}

// unpruned reports whether a search has grown just as the whole tree has.
func unpruned(share float64) bool {
	const near = 0.05
	return math.Abs(share-1) < near
}

// recentGrowth returns that of the search and that of the tree, for a ply. Each is the mean of the
// steps of two plies into the last third of the depths, or into the last two.
func (c Curve) recentGrowth() (own, whole float64) {
	depths := c.Known.depths()
	first, last := depths[0], depths[len(depths)-1]
	plies := 0.0
	for depth := last; depth == last || depth > last-max(2, last/3) && depth-2 >= first; depth-- {
		from := max(depth-2, first)
		plies += float64(depth - from)
		own, whole = own+c.within(depth)-c.within(from), whole+c.Tree.at(depth)-c.Tree.at(from)
	}
	return own / max(plies, 1), whole / max(plies, 1)
}

// within returns the size of a depth up to the last that is known, from those on either side or else the first two.
func (c Curve) within(depth int) float64 {
	if size, known := c.Known[depth]; known {
		return size
	}
	depths := c.Known.depths()
	i, _ := slices.BinarySearch(depths, depth)
	from, to := depths[max(i, 1)-1], depths[min(max(i, 1), len(depths)-1)]
	part := (c.Tree.at(depth) - c.Tree.at(from)) / max(c.Tree.at(to)-c.Tree.at(from), math.SmallestNonzeroFloat32)
	return c.Known[from] + part*(c.Known[to]-c.Known[from])
}

// At returns the size of any depth, and its spread.
func (c Curve) At(depth int) (size, spread float64) {
	depths := c.Known.depths()
	first, last := depths[0], depths[len(depths)-1]
	if _, known := c.Known[depth]; known {
		return c.Known[depth], 0
	} else if depth < last {
		return c.within(depth), c.Spread
	}
	onward := func(depth int) float64 {
		from := max(last-(depth-last)%2, first)
		grown := c.Tree.at(depth) - c.Tree.at(from)
		steady := min(c.lately*float64(depth-from), 2*grown) // where the game is ending, good play cannot put that off
		return c.within(from) + c.Share*((1-c.Steady)*grown+c.Steady*steady)
	}
	plies := float64(depth - last)
	if c.Tree.Sizes == nil { // the error in a steady rate adds up, where the tree would have set it right
		plies *= plies
	}
	return max(onward(depth), onward(depth-1)), c.Spread * math.Sqrt(plies)
}
