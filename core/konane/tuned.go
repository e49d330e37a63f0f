package konane

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/tuning"
)

// The evaluation "tuned" looks for moves in reserve, as the side that runs out
// first loses. No enemy stone can land on the cell that a jump needs, since it is
// of the jumper's colour. So the opponent can take a jump away in only two ways:
// by capturing the jumper, or by moving the victim.
//
// Each feature but the first is own count minus enemy count.
const (
	featureTempo   = iota // 1, for having the move
	featureStones         // stones
	featureRim            // stones on the rim, which can be captured only along it
	featureJumpers        // stones that can jump
	featureVictims        // stones that could be captured now
	featureSafe           // jumpers that cannot be captured now
	featureFirm           // jumpers with a victim that cannot move now
	featureReserve        // jumpers that are both safe and firm
	featureStuck          // stones with no neighbour, which can neither jump nor be captured now
	featureCorners        // jumpers in a corner, which can never be captured
)

var featureNames = []string{"tempo", "stones", "rim", "jumpers", "victims", "safe", "firm", "reserve", "stuck", "corners"}

// tuned is what the evaluation is on every board.
type tuned struct{ staging tuning.Staging }

// Unit implements [game.Scaled].
func (tuned) Unit() game.Value { return tuning.Logit / 4 }

type smallTuned struct {
	smallEvaluation
	tuned
	tuning.Fitter[SmallPosition]
	fits         smallFits
	rim, corners uint64
}

func newSmallTuned(g *SmallGame) game.Evaluator[SmallPosition] {
	e := &smallTuned{smallEvaluation: smallEvaluation{Rules: g}, tuned: tuned{tuning.NewStaging(g.size.Area())}, fits: g.fits}
	e.Fitter = tuning.Fitter[SmallPosition]{Names: featureNames, Describe: e.Features}
	for _, c := range g.size.Cells() {
		if edges := edgesAt(g.size, c); edges == 2 {
			e.corners, e.rim = e.corners|smallBit(c), e.rim|smallBit(c)
		} else if edges == 1 {
			e.rim |= smallBit(c)
		}
	}
	return e
}

// edgesAt counts the axes on which c is at an end.
func edgesAt(size game.Size, c game.Cell) (edges int) {
	if c.Row == 0 || c.Row == size.Height-1 {
		edges++
	}
	if c.Col == 0 || c.Col == size.Width-1 {
		edges++
	}
	return edges
}

func (e *smallTuned) Features(p *SmallPosition) (f tuning.Features) {
	e.describe(&f, p)
	return f
}

func (e *smallTuned) describe(f *tuning.Features, p *SmallPosition) (canJump bool) {
	const firstColumn, lastColumn = 0x0101010101010101, 0x8080808080808080
	stones := p.stones
	h := e.fits.hops(stones)
	h = hops{h.up & stones, h.right & stones, h.down & stones, h.left & stones}
	jumpers := h.up | h.right | h.down | h.left
	victims := h.up>>8 | h.right<<1 | h.down<<8 | h.left>>1
	firm := h.up&^(jumpers<<8) | h.right&^(jumpers>>1) | h.down&^(jumpers>>8) | h.left&^(jumpers<<1)
	near := stones<<8 | stones>>8 | stones&^lastColumn<<1 | stones&^firstColumn>>1

	lead := func(cells uint64) int32 { return int32(smallLead(cells, p.colour)) }
	f.Counts[featureTempo] = 1
	f.Counts[featureStones] = lead(stones)
	f.Counts[featureRim] = lead(stones & e.rim)
	f.Counts[featureJumpers] = lead(jumpers)
	f.Counts[featureVictims] = lead(victims)
	f.Counts[featureSafe] = lead(jumpers &^ victims)
	f.Counts[featureFirm] = lead(firm)
	f.Counts[featureReserve] = lead(firm &^ victims)
	f.Counts[featureStuck] = lead(stones &^ near)
	f.Counts[featureCorners] = lead(jumpers & e.corners)
	f.Stage = e.staging.Stage(bits.OnesCount64(stones))
	return jumpers&p.colour != 0
}

func (e *smallTuned) Evaluate(p *SmallPosition) game.Value {
	f := e.Features(p)
	return f.Value(tunedWeights[:])
}

func (e *smallTuned) EvaluateUntil(values []game.Value, siblings []SmallPosition, floor game.Value) int {
	var f tuning.Features
	return game.EvaluateEach(values, siblings, floor, func(p *SmallPosition) game.Value {
		canJump := e.describe(&f, p)
		return unscoredUnless(f.Value(tunedWeights[:]), canJump)
	})
}

type largeTuned struct {
	largeEvaluation
	tuned
	game *LargeGame
}

func newLargeTuned(g *LargeGame) game.Evaluator[LargePosition] {
	return &largeTuned{largeEvaluation{Rules: g}, tuned{tuning.NewStaging(g.size.Area())}, g}
}

func (e *largeTuned) Features(p *LargePosition) (f tuning.Features) {
	// Row r is at r+1 in these, so that every row has one above and below.
	var jumps [game.MaxSide + 2]rowHops
	var jumpers, rows [game.MaxSide + 2]uint32
	height := e.game.size.Height
	for row, stones := range p.rows[:height] {
		h := e.game.hops(p, row)
		jumps[row+1] = rowHops{h.up & stones, h.right & stones, h.down & stones, h.left & stones}
		jumpers[row+1], rows[row+1] = h.jumpers(stones), stones
	}
	ends, total := uint32(1)|1<<(e.game.size.Width-1), 0
	for at := 1; at <= height; at++ {
		h, stones, movers := jumps[at], rows[at], jumpers[at]
		victims := jumps[at+1].up | h.right<<1 | jumps[at-1].down | h.left>>1
		firm := h.up&^jumpers[at-1] | h.right&^(movers>>1) | h.down&^jumpers[at+1] | h.left&^(movers<<1)
		rim, corners := ends, uint32(0)
		if at == 1 || at == height {
			rim, corners = e.game.columns, ends
		}
		lead := func(cells uint32) int32 { return int32(rowLead(cells, p.colourOf(at-1))) }
		f.Counts[featureStones] += lead(stones)
		f.Counts[featureRim] += lead(stones & rim)
		f.Counts[featureJumpers] += lead(movers)
		f.Counts[featureVictims] += lead(victims)
		f.Counts[featureSafe] += lead(movers &^ victims)
		f.Counts[featureFirm] += lead(firm)
		f.Counts[featureReserve] += lead(firm &^ victims)
		f.Counts[featureStuck] += lead(stones &^ (rows[at-1] | rows[at+1] | stones<<1 | stones>>1))
		f.Counts[featureCorners] += lead(movers & corners)
		total += bits.OnesCount32(stones)
	}
	f.Counts[featureTempo], f.Stage = 1, e.staging.Stage(total)
	return f
}

func (e *largeTuned) Evaluate(p *LargePosition) game.Value {
	f := e.Features(p)
	return f.Value(tunedWeights[:])
}
