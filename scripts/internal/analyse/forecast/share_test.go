package forecast

import (
	"math"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/core/game"
)

// sizes returns those of a tree in which each ply multiplies the nodes by the next of factors.
func sizes(factors ...float64) Sizes {
	s := Sizes{0: 0}
	for i, factor := range factors {
		s[i+1] = s[i] + math.Log(factor)
	}
	return s
}

func sizeAt(t *testing.T, all []Prediction, depth int) Prediction {
	t.Helper()
	assert.Equal(t, all[depth-1].Depth, depth)
	return all[depth-1]
}

var (
	steady   = sizes(9, 9, 9, 9, 9, 9, 9, 9)
	widening = sizes(9, 9, 9, 9, 20, 20, 20, 20)
	pruned   = sizes(9, 2, 6, 2)
)

func TestAnUnprunedSearchFollowsTheWholeTree(t *testing.T) {
	all := GrowthOfUnknown(sizes(9, 9, 9, 9), widening).Extend(Past{Sizes: sizes(9, 9, 9, 9)}, Shape{Whole: widening}, math.Inf(1))
	assert.Equal(t, len(all), 8)
	assert.Assert(t, math.Abs(sizeAt(t, all, 8).Cost-widening[8]) < 1e-9)
}

func TestAPrunedSearchHasItsShareOfTheGrowthToCome(t *testing.T) {
	grown := func(whole Sizes, elsewhere Share) float64 {
		return math.Exp(sizeAt(t, Players.Extend(Past{Sizes: pruned, Elsewhere: elsewhere}, Shape{Whole: whole}, math.Inf(1)), 6).Cost - pruned[4])
	}
	usual := grown(steady, Share{})
	assert.Assert(t, usual > 8 && usual < 15, "it grew 12 times in the last two plies, and %v in the next two", usual)
	assert.Assert(t, grown(widening, Share{}) > 2*usual)
	assert.Assert(t, grown(steady, Share{Own: 9, Whole: 10}) > 1.2*usual, "it prunes badly further down")
}

func TestOnlyDepthsThatWereRunAreCertain(t *testing.T) {
	all := Players.Extend(Past{Sizes: Sizes{0: 0, 2: pruned[2], 4: pruned[4]}}, Shape{Whole: steady}, math.Inf(1))
	assert.Equal(t, sizeAt(t, all, 4), Prediction{Depth: 4, Cost: pruned[4]})
	gap := sizeAt(t, all, 3)
	assert.Assert(t, gap.Spread > 0 && gap.Cost > pruned[2] && gap.Cost < pruned[4])
	assert.Assert(t, sizeAt(t, all, 8).Spread > sizeAt(t, all, 5).Spread)
}

func TestPredictionsEndPastTheSizeAskedFor(t *testing.T) {
	all := Players.Extend(Past{Sizes: pruned}, Shape{Whole: steady}, pruned[4]+0.1)
	assert.Equal(t, len(all), 6)
}

func TestTheMinimalTreeIsTheGuideAndAnUpsetIsNotCarriedOn(t *testing.T) {
	w := GrowthWeights{Own: 1, Upset: math.Ln2}
	grown := func(past Past, minimal Sizes) float64 {
		return math.Round(math.Exp(sizeAt(t, w.Extend(past, Shape{steady, minimal}, math.Inf(1)), 6).Cost - past.Sizes[4]))
	}
	past := Past{Sizes: sizes(3, 3, 3, 3)}
	assert.Equal(t, grown(past, nil), 9.0)
	assert.Equal(t, grown(past, sizes(3, 3, 3, 3, 4, 5)), 20.0)
	past.Values = map[int]game.Value{2: 0, 4: 1}
	assert.Equal(t, grown(past, sizes(3, 3, 3, 3, 4, 5)), 10.0)
}

func TestWhatIsUsualRaisesOnlyAShareThatIsUnsteady(t *testing.T) {
	grown := func(own Sizes) float64 {
		shape := Shape{Whole: steady, Minimal: sizes(3, 3, 3, 3, 3, 3, 3, 3)}
		return math.Exp(sizeAt(t, DeepeningGrowth.Extend(Past{Sizes: own}, shape, math.Inf(1)), 8).Cost - own[6])
	}
	even, uneven := grown(sizes(1.5, 1.5, 1.5, 1.5, 1.5, 1.5)), grown(sizes(1.5, 1, 1, 2.25, 2.25, 1))
	assert.Assert(t, math.Abs(even-2.25) < 1e-9, even)
	assert.Assert(t, uneven > 4, uneven)
}

func TestASearchThatHasJumpedAboutOrDefiesWhatIsUsualGetsAWiderInterval(t *testing.T) {
	spread := func(own Sizes) float64 {
		shape := Shape{Whole: steady, Minimal: sizes(3, 3, 3, 3, 3, 3, 3, 3)}
		return sizeAt(t, DeepeningGrowth.Extend(Past{Sizes: own}, shape, math.Inf(1)), 8).Spread
	}
	usual := spread(sizes(3, 3, 3, 3, 3, 3))
	assert.Assert(t, spread(sizes(3, 2, 2, 4.5, 4.5, 2)) > 1.5*usual)
	assert.Assert(t, spread(sizes(1.2, 1.2, 1.2, 1.2, 1.2, 1.2)) > 1.5*usual)
}
