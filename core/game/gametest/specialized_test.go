package gametest_test

import (
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
)

// nim is a game in which each side in turn takes one or two stones. It has every interface
// of a game.Specialized, and the fault that it is named for.
type nim string

type heap struct{ stones, ply int }

func (g nim) Knows(other game.Game[heap]) bool { return other == g }
func (nim) Alternates() bool                   { return true }
func (nim) Symmetric() bool                    { return true }
func (nim) Mover(p *heap) game.Side            { return game.Side(p.ply % 2) }

func (g nim) when(fault nim) int {
	if g == fault {
		return 1
	}
	return 0
}

func (nim) Successors(dst []heap, p *heap) []heap {
	for from, take := *p, 1; take <= min(2, from.stones); take++ {
		dst = append(dst, heap{from.stones - take, from.ply + 1})
	}
	return dst
}

func (nim) Outcome(p *heap) game.Outcome {
	if p.stones == 0 {
		return game.Loss
	}
	return game.Ongoing
}

func (g nim) Evaluate(p *heap) game.Value { return game.Value(p.stones%3 + p.ply*g.when("lopsided")) }
func (g nim) MirrorHash(p *heap) uint64   { return uint64(p.stones % (99 - 96*g.when("false images"))) }

func (g nim) BoardHash(p *heap) uint64 {
	return uint64(p.stones*99 + p.ply*(1-g.when("boards without sides")))
}

func (g nim) BestLeaf(p *heap, enough game.Value, inOrder bool) (best game.Value, scored, successors int) {
	if p.stones <= 2-g.when("scores the end") {
		return 0, 0, 0
	}
	best = -game.Infinity
	for _, leaf := range g.Successors(nil, p) {
		best, scored = max(best, -g.Evaluate(&leaf)), scored+1
		if best >= enough && g != "goes on" || !inOrder && g == "stops short" {
			break
		}
	}
	return best, max(scored, 2*g.when("overcounts")), 2
}

func (g nim) Bound(p *heap, _ []heap, alpha, _ game.Value) (game.Value, bool) {
	limit := game.Value(-g.when("too tight"))
	return limit, p.stones > 2 && limit <= alpha
}

func (g nim) Candidates(dst []game.Candidate[heap], p *heap) []game.Candidate[heap] {
	for _, child := range g.Successors(nil, p)[:min(p.stones, 2-g.when("drops the best")-2*g.when("no candidate"))] {
		child.ply += 2 * g.when("stranger")
		dst = append(dst, game.Candidate[heap]{Position: child})
	}
	return dst
}

func (g nim) Appraise(siblings []game.Candidate[heap]) {
	for i := range siblings {
		c := &siblings[i]
		c.Low, c.High = -game.WinIn(2), game.WinIn(1+2*g.when("underrates"))
		if c.Position.stones == 0 && g != "misses the end" {
			c.Low, c.High = -game.WinIn(0), -game.WinIn(0)
		}
	}
}

func TestCheckGameNamesEachFaultOfAShortCut(t *testing.T) {
	for g, want := range map[nim]string{
		"lopsided":             "says that it is Symmetric",
		"false images":         "same MirrorHash",
		"scores the end":       "scores a leaf that is finished",
		"goes on":              "2 of 2 leaves in order",
		"overcounts":           "2 of 2 leaves in order",
		"boards without sides": "same BoardHash",
		"stops short":          "but the best of 2 is worth",
		"too tight":            "Bound gives the limit -1",
		"drops the best":       "the best of Candidates is worth",
		"no candidate":         "gives no move",
		"stranger":             "not among the successors",
		"underrates":           "but it is worth 29999",
		"misses the end":       "equal if the game is over",
	} {
		if err := gametest.CheckGame(g, g, heap{stones: 12}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", g, err, want)
		}
		// A variant that wraps the rules inherits the methods, but not their promises.
		if err := gametest.CheckGame(struct{ nim }{g}, g, heap{stones: 12}); err != nil {
			t.Errorf("%s, wrapped: %v", g, err)
		}
	}
	if err := gametest.CheckGame(nim("sound"), nim("sound"), heap{stones: 12}); err != nil {
		t.Error(err)
	}
}
