package forecast

import (
	"math"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/core/search"
)

// hundredGames have two moves each, of 10 and 1000 nodes at depth 2, and
// every tree doubles with each ply.
func hundredGames() *Survey {
	s := &Survey{Groups: 100, Shallow: 2, Deepest: 6, Visits: search.WholeTree, Pace: [2]float64{1e-6, 2e-6}}
	whole := []float64{0, math.Ln2, 2 * math.Ln2, 3 * math.Ln2, 4 * math.Ln2}
	for g := range s.Groups {
		s.Positions = append(s.Positions,
			Surveyed{Group: g, Ply: 4, Shallow: math.Log(10), Guide: whole},
			Surveyed{Group: g, Ply: 6, Shallow: math.Log(1000), Guide: whole})
	}
	return s
}

func near(got, want float64) bool { return math.Abs(got/want-1) < 0.01 }

func TestTheTailIsThatOfEachGamesCostliestMove(t *testing.T) {
	margin := math.Exp(1.645 * leastNoise)
	m := hundredGames().At(4, TailWeights{})
	assert.Assert(t, near(m.OfGroups(), 4000*margin), m.OfGroups())
	assert.Assert(t, near(m.OfPlies(4, 6), 40*margin), m.OfPlies(4, 6))
	assert.Assert(t, near(m.Seconds(4000), 4e-3))
	assert.DeepEqual(t, m.Stretches(), []int{4, 6})
}

func TestFourCostlyGamesInAHundredAreLetThroughAndTenAreNot(t *testing.T) {
	for costly, through := range map[int]bool{4: true, 10: false} {
		s := hundredGames()
		for g := range costly {
			s.Positions[2*g].Shallow = math.Log(1e6)
		}
		assert.Equal(t, s.At(2, TailWeights{}).OfGroups() < 1e4, through)
	}
}

func TestACloserLookSetsTheGrowthOfAllAndDoubtRaisesTheTail(t *testing.T) {
	s := hundredGames()
	s.Positions[1].Sizes, s.Positions[1].Known = []float64{0, 0, math.Log(1000), 0, math.Log(2000)}, 4
	sure, unsure := s.At(4, TailWeights{}), s.At(4, TailWeights{Noise: 1})
	assert.Assert(t, near(math.Exp(sure.Means[3]), 2000), "half the whole tree's growth")
	assert.Assert(t, unsure.OfGroups() > 2*sure.OfGroups())
}

func TestOnlyGrowthPastWhatIsKnownIsDamped(t *testing.T) {
	s := hundredGames()
	s.Positions[1].Sizes, s.Positions[1].Known = []float64{0, 0, math.Log(1000), math.Log(2000), math.Log(8000)}, 3
	for depth, want := range map[int]float64{2: 1000, 3: 2000, 4: 4000} {
		assert.Assert(t, near(math.Exp(s.At(depth, TailWeights{Damping: 0.5}).Means[1]), want), depth)
	}
}

func TestEachPhaseGrowsAsItsOwnLooksDid(t *testing.T) {
	s := hundredGames()
	for g := range s.Groups {
		s.Positions[2*g+1].Ply = 60
	}
	s.Positions[0].Sizes, s.Positions[0].Known = []float64{0, 0, math.Log(10), 0, math.Log(40)}, 4
	s.Positions[1].Sizes, s.Positions[1].Known = []float64{0, 0, math.Log(1000), 0, math.Log(1000)}, 4
	m := s.At(4, TailWeights{})
	assert.Assert(t, math.Exp(m.Means[2]) > 39 && math.Exp(m.Means[3]) < 1020, m.Means[2:4])
}

func TestGrowthFadesOnlyWhereTheSearchPrunes(t *testing.T) {
	s := hundredGames()
	s.Positions[0].Sizes, s.Positions[0].Known = []float64{0, 0, math.Log(10), 0, math.Log(40)}, 2
	s.Positions[1].Sizes, s.Positions[1].Known = []float64{0, 0, math.Log(1000), 0, math.Log(2000)}, 2
	m := s.At(4, TailWeights{Fading: 2})
	assert.Assert(t, near(math.Exp(m.Means[0]), 40) && near(math.Exp(m.Means[1]), 1000*math.Sqrt2), m.Means[:2])
}

func TestAPooledLookGrowsAsAllTheLooksHave(t *testing.T) {
	s := hundredGames()
	// Each has had half the guide's growth to depth 3, and then expects its own: none, or all of it.
	sizes := func(last float64) []float64 {
		return []float64{0, math.Ln2 / 2, math.Ln2, 1.5 * math.Ln2, last * math.Ln2}
	}
	s.Positions[0].Sizes, s.Positions[0].Known = sizes(1.5), 3
	s.Positions[1].Sizes, s.Positions[1].Known = sizes(3), 3
	own, pooled := s.At(4, TailWeights{}), s.At(4, TailWeights{Pooled: 1})
	assert.Assert(t, near(math.Exp(own.Means[1]), 8), own.Means[:2])
	assert.Assert(t, near(math.Exp(pooled.Means[0]), 4) && near(math.Exp(pooled.Means[1]), 4), pooled.Means[:2])
}

func TestOnlyASearchWithATableHasAHeavierTailWhereThePathCanDraw(t *testing.T) {
	for visits, heavier := range map[search.Visits]bool{search.WholeTree: false, search.AlphaBetaTree: false, search.OwnTree: true} {
		s := hundredGames()
		s.Visits = visits
		plain := s.At(4, s.Fitted()).OfGroups()
		s.DrawsByPath = true
		assert.Equal(t, s.At(4, s.Fitted()).OfGroups() > plain, heavier, visits)
	}
}

func TestFadedGrowthNeverStops(t *testing.T) {
	s := hundredGames()
	p := &s.Positions[1]
	p.Guide, p.Sizes, p.Known = nil, nil, 2
	for depth := range 41 {
		p.Guide, p.Sizes = append(p.Guide, float64(depth)), append(p.Sizes, 0.3*float64(depth))
	}
	size := func(depth int) float64 { return s.At(depth, TailWeights{Fading: 0.1}).Means[1] }
	assert.Assert(t, near(size(40)-size(30), size(30)-size(20)))
}
