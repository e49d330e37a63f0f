// Package tuning is what the evaluations named "tuned" share: each is a sum of features,
// with weights that change as the board empties.
package tuning

import "github.com/plybench/plybench/core/game"

// MaxFeatures is the most features that an evaluation may have.
const MaxFeatures = 12

// FullBoard is the Stage of a board with a stone on every cell.
const FullBoard = 256

// Features describe a position for the side to move.
type Features struct {
	Counts [MaxFeatures]int32
	// Stage falls from FullBoard towards 0 as stones leave the board.
	Stage int32
}

// Weight is the worth of one count of a feature on a full board and on an empty
// one. In between, it changes in step with the stones.
type Weight struct{ Full, Empty int32 }

// Logit is the scale of an evaluation: a value of n Logits predicts that the side
// to move wins with odds of eⁿ to 1.
const Logit = 256

// Value returns the weighted sum of f.
func (f *Features) Value(weights []Weight) game.Value {
	var full, empty int64
	for i, w := range weights {
		full += int64(w.Full * f.Counts[i])
		empty += int64(w.Empty * f.Counts[i])
	}
	const most = int64(game.MaxEvaluation)
	return game.Value(min(max(empty+(full-empty)*int64(f.Stage)/FullBoard, -most), most))
}

// Staging is FullBoard/cells with 16 bits of fraction, so that a count of stones
// becomes a Stage without a division.
type Staging int32

// NewStaging returns the staging of a board with so many cells.
func NewStaging(cells int) Staging { return Staging(FullBoard << 16 / cells) }

// Stage returns the stage of a board with so many stones.
func (s Staging) Stage(stones int) int32 { return int32(s) * int32(stones) >> 16 }
