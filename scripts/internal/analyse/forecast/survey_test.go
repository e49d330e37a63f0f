package forecast

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/samber/lo"
	"gotest.tools/v3/assert"
)

// fortyGames have ten positions each, searched to depth 4 at a microsecond a node. Their trees grow ninefold
// with each ply, and the last position of game n is n times the size of the rest.
func fortyGames(nodesAt func(depth int) float64) (s Survey) {
	for n := 1; n <= 40; n++ {
		s.Games = append(s.Games, lo.Times(10, func(move int) *Surveyed {
			scale := float64(lo.Ternary(move == 9, n, 1))
			p := &Surveyed{Evidence: &Evidence{}, Moves: strconv.Itoa(int(scale))}
			for depth := range 12 {
				p.Tree.Sizes = append(p.Tree.Sizes, math.Log(scale*math.Pow(9, float64(depth))))
				if nodes := scale * nodesAt(depth); depth >= 1 && depth <= 4 {
					p.Add(Measurement{Depth: depth, Nodes: nodes, Seconds: []float64{nodes * 1e-6}})
				}
			}
			return p
		}))
	}
	return s
}

func TestTheCostOfGamesIsThatOfThe38thIn40(t *testing.T) {
	costs := Fitted.Costs(fortyGames(func(depth int) float64 { return math.Pow(9, float64(depth)) }), 1e4)
	for _, cost := range costs.Depths {
		want := 38 * math.Pow(9, float64(cost.Depth))
		assert.Check(t, math.Abs(cost.Nodes/want-1) < 0.01 && math.Abs(cost.Seconds/want/1e-6-1) < 0.01 && costs.Hardest[cost.Hardest] == "40", "%+v", cost)
	}
	assert.Equal(t, len(costs.Depths), 9, "they end with the first that passes the time")
}

func TestASearchThatPrunesIsTakenToHaveHarderMovesThanWereSeen(t *testing.T) {
	for name, hide := range map[string]func(*Surveyed){
		"counts and trees": func(*Surveyed) {},
		"times alone":      func(p *Surveyed) { uncounted(p.Evidence) },
		"no trees":         func(p *Surveyed) { p.Tree = Tree{} },
	} {
		s := fortyGames(func(depth int) float64 { return fourfold(depth + 1) })
		for _, p := range slices.Concat(s.Games...) {
			hide(p)
		}
		costs := Fitted.Costs(s, 1e4).Depths
		over := func(depth int) float64 { return costs[depth-1].Seconds / (38e-6 * fourfold(depth+1)) }
		assert.Check(t, math.Abs(over(4)-1) < 0.01 && over(6) > 1.05 && over(8) < 2, "%s: by %.2f, %.2f and %.2f", name, over(4), over(6), over(8))
		assert.Check(t, costs[3].Spread < costs[5].Spread && costs[5].Spread < costs[7].Spread, name)
	}
}

func TestWhereRepetitionSpoilsATableDeepMovesGrowAsIfThereWereNone(t *testing.T) {
	growth := func(drawsByPath bool) float64 {
		s := fortyGames(func(depth int) float64 { return 10 * math.Pow(2, float64(depth)) })
		for _, p := range slices.Concat(s.Games...) {
			p.Tree.DrawsByPath, p.Measured[0].Table = drawsByPath, 1<<20
		}
		costs := Fitted.Costs(s, 1e4).Depths
		return math.Sqrt(costs[11].Nodes / costs[9].Nodes)
	}
	assert.Check(t, growth(false) < 3.5 && growth(true) > 4, "%.1f and %.1f times a ply", growth(false), growth(true))
}
