package fanorona

import (
	"math/bits"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/tuning"
)

// The evaluation "tuned" knows that Fanorona is won by stones, that a capture in
// hand is nearly a stone, and that a lead must be pressed home from the strong
// points before the draw rules end the game.
const (
	featureTempo    = iota // 1, for having the move
	featureStones          // own stones minus enemy stones
	featureShare           // that lead in sixteenths of all stones, so that the leader trades
	featureStrong          // the lead on inner points with diagonals
	featureInner           // the lead on points off the rim
	featureMiddle          // the lead round the middle point
	featureRoom            // the lead in empty points that a stone could step to
	featureCapture         // 1 if the mover can capture
	featureCaptors         // the mover's stones that can
	featureThreats         // the opponent's stones that could, if it were to move
	featureCrowding        // the lead in stones beside one of their own, which fall in runs
)

var featureNames = []string{"tempo", "stones", "share", "strong", "inner", "middle", "room", "capture", "captors", "threats", "crowding"}

type tuned struct {
	game *Game
	regions
	staging tuning.Staging
	tuning.Fitter[Position]
}

func newTuned(g *Game) game.Evaluator[Position] {
	e := &tuned{game: g, regions: newRegions(g), staging: tuning.NewStaging(g.size.Area())}
	e.Fitter = tuning.Fitter[Position]{Names: featureNames, Describe: e.Features}
	return e
}

// Unit implements [game.Scaled].
func (*tuned) Unit() game.Value { return tuning.Logit / 2 }

func (e *tuned) Features(p *Position) (f tuning.Features) {
	g, own, foe := e.game, p.own, p.foe
	stones := bits.OnesCount64(own | foe)
	nearOwn, nearFoe := g.beside(own), g.beside(foe)
	captors := 1 // in mid-turn
	if p.turn.onward() == 0 {
		captors = bits.OnesCount64(g.captors(own, foe))
	}
	within := func(points uint64) int32 { return int32(lead(own&points, foe&points)) }
	f.Counts[featureTempo] = 1
	f.Counts[featureStones] = int32(lead(own, foe))
	f.Counts[featureShare] = 16 * f.Counts[featureStones] / int32(max(stones, 1))
	f.Counts[featureStrong] = within(e.strong)
	f.Counts[featureInner] = within(e.inner)
	f.Counts[featureMiddle] = within(e.middle)
	f.Counts[featureRoom] = int32(lead(nearOwn&^(own|foe), nearFoe&^(own|foe)))
	f.Counts[featureCapture] = int32(min(captors, 1))
	f.Counts[featureCaptors] = int32(captors)
	f.Counts[featureThreats] = int32(bits.OnesCount64(g.captors(foe, own)))
	f.Counts[featureCrowding] = int32(lead(own&nearOwn, foe&nearFoe))
	f.Stage = e.staging.Stage(stones)
	return f
}

func (e *tuned) Evaluate(p *Position) game.Value {
	f := e.Features(p)
	return f.Value(tunedWeights[:])
}
