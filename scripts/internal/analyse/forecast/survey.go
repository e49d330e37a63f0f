package forecast

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Survey is what is known of the positions of many games. Each was searched to rising depths for
// as long as it was among the costliest. The positions of a set are taken as games of one move.
type Survey struct {
	Games [][]*Surveyed
	// StartUp is the time of each search that does not depend on its depth.
	StartUp float64
}

// Surveyed is one position of a survey. It may be in several games.
type Surveyed struct {
	*Evidence
	// Moves lead to it, if it was searched to the last depth.
	Moves string
}

// Finalists returns how many of the hardest among so many games decide what 19 in 20 keep within:
// the one at that rank, and as many on either side.
func Finalists(games int) int { return min(2*(games-results.NineteenInTwenty(games))+1, games) }

// threefoldPlies is the depth from which a search can see a position come up three times. In a quiet ending its
// table then fails now and again, which no shallower search of that position gives any sign of.
const threefoldPlies = 8

// Costs returns what every move keeps within in 19 games out of 20, at depths 1, 2 and so on until
// that is past the given seconds.
func (w Weights) Costs(s Survey, until float64) *results.GameCosts {
	all := lo.Uniq(slices.Concat(s.Games...))
	last := lo.Max(lo.Map(all, func(p *Surveyed, _ int) int { return p.deepestDepth() }))
	finalists := lo.Filter(all, func(p *Surveyed, _ int) bool { return p.deepestDepth() == last })
	var timed []Measurement
	for _, p := range finalists {
		timed = append(timed, p.Measured...)
	}
	slices.SortStableFunc(timed, func(a, b Measurement) int { return cmp.Compare(a.Nodes, b.Nodes) })
	w.Expansion = 0 // both parities have been timed, so nodes will do
	pace := w.paceOf(timed, s.StartUp, timed[0].Nodes > 0)

	// level is the size of the hardest moves at each depth, and lastWhole the last at which nearly all were searched.
	level, lastWhole := Sizes{}, 1
	for depth := 1; depth <= last; depth++ {
		searched := 0
		level[depth], _ = s.hardest(func(p *Surveyed) (float64, bool) {
			i, found := p.find(depth)
			if !found {
				return 0, false
			}
			searched++
			return pace.sizeOf(p.Measured[i]), true
		})
		if searched >= 4*len(s.Games) {
			lastWhole = depth
		}
	}
	share, prunes := w.shareOfGames(level, finalists)
	tableFails := pace.tabled && finalists[0].Tree.DrawsByPath
	if !prunes { // then the tree tells which positions are the hardest
		w.Missed, w.Unseen = 0, 0
	} else if tableFails {
		w.Missed += w.Repetition
	}

	costs := &results.GameCosts{Games: len(s.Games)}
	largest := timed[len(timed)-1]
	if largest.holdsTree() {
		costs.BytesPerNode = rounded(largest.Allocated / largest.Nodes)
	}
	least := 0.0
	for depth := 1; depth <= search.MaxDepth && pace.secondsOf(least, depth) < until; depth++ {
		size, hardest := s.hardest(func(p *Surveyed) (float64, bool) {
			if p.deepestDepth() < last {
				return 0, false
			}
			size, _ := Curve{Known: p.sizes(pace), Tree: p.Tree, Share: share}.At(depth)
			return size, true
		})
		if depth < last { // more than the finalists were searched
			size = level[depth]
		}
		// Positions stray further from their ranks the more plies go unseen, and the faster the search grows.
		unseen := 0.0
		if depth > lastWhole {
			unseen = max(size-level[lastWhole], 0) / math.Sqrt(float64(depth-lastWhole))
		}
		size += w.Missed * unseen
		if tableFails && depth > max(lastWhole, threefoldPlies) {
			growth := lo.MeanBy(finalists, func(p *Surveyed) float64 { return p.Tree.at(depth) - p.Tree.at(depth-1) })
			size = max(size, math.Log(least)+w.Tableless*growth)
		}
		least = max(least, math.Exp(size))
		cost := results.GameCost{
			Depth: depth, Seconds: rounded(s.StartUp + pace.secondsOf(least, depth)), Nodes: rounded(least * largest.Nodes / pace.workOf(largest)),
			Spread:   rounded(math.Hypot(w.GameSpread, w.Unseen*unseen)),
			Complete: !slices.ContainsFunc(finalists, func(p *Surveyed) bool { return !p.completeBy(depth) }) && depth >= last,
		}
		if !slices.Contains(costs.Hardest, hardest.Moves) {
			costs.Hardest = append(costs.Hardest, hardest.Moves)
		}
		cost.Hardest = slices.Index(costs.Hardest, hardest.Moves)
		if costs.Depths = append(costs.Depths, cost); cost.Complete {
			break
		}
	}
	return costs
}

// hardest returns the mean size of the hardest moves of the [Finalists], and the hardest position of all. It is
// no less than a position that is in every game, as the start is. size reports false for a position that is not known.
func (s Survey) hardest(size func(*Surveyed) (float64, bool)) (mean float64, position *Surveyed) {
	var each []float64
	most, ofStart := math.Inf(-1), math.Inf(-1)
	for _, game := range s.Games {
		each = append(each, math.Inf(-1))
		for _, p := range game {
			x, known := size(p)
			if !known {
				continue
			}
			if each[len(each)-1] = max(each[len(each)-1], x); x > most {
				most, position = x, p
			}
			if p == s.Games[0][0] && p == s.Games[len(s.Games)-1][0] {
				ofStart = x
			}
		}
	}
	each = slices.DeleteFunc(each, func(x float64) bool { return math.IsInf(x, -1) })
	slices.Sort(each)
	return max(lo.Mean(each[max(0, len(each)-Finalists(len(s.Games))):]), ofStart), position
}

// shareOfGames returns the share of their trees' growth that the hardest moves are to have.
func (w Weights) shareOfGames(level Sizes, finalists []*Surveyed) (share float64, prunes bool) {
	var nodes, tree, lately, treeLately float64
	for _, p := range finalists {
		own, whole := Curve{Known: level, Tree: p.Tree}.recentGrowth()
		nodes, tree, lately, treeLately = nodes+math.Log(p.deepest().Nodes), tree+p.Tree.at(p.deepestDepth()), lately+own, treeLately+whole
	}
	const bestPruning = 0.5
	switch {
	case treeLately <= 0:
		return 1, false
	case finalists[0].Tree.Sizes == nil:
		return max(lately/treeLately, 0), true
	case math.IsInf(nodes, -1): // times show only how it has grown lately
		return min(max(lately/treeLately, bestPruning), 1), true
	case unpruned(nodes / tree):
		return 1, false
	}
	return min(max(nodes/tree-w.Fades, 0), 1), true
}

func (p *Surveyed) deepestDepth() int {
	if len(p.Measured) == 0 {
		return 0
	}
	return p.deepest().Depth
}

func (p *Surveyed) sizes(pace pace) Sizes {
	sizes := Sizes{}
	for _, m := range p.Measured {
		sizes[m.Depth] = pace.sizeOf(m)
	}
	return sizes
}

func (p *Surveyed) completeBy(depth int) bool {
	return p.Stop != nil && p.Stop.Reason == results.Complete || p.Tree.Ends && depth >= len(p.Tree.Sizes)-1
}

// sizeOf takes a search that was lost in its start-up to have been a tenth of that.
func (p pace) sizeOf(m Measurement) float64 { return math.Log(max(p.workOf(m), p.startUp/10, 1e-9)) }

// rounded keeps three figures, which is all that an estimate is worth.
func rounded(x float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64) // its own text always parses
	return short
}
