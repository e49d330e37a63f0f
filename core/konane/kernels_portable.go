//go:build !amd64 || purego

package konane

import "github.com/plybench/plybench/core/game"

func (f *smallFits) countJumps(positions []SmallPosition) uint64 { return f.countEach(positions) }

func (e *smallMobility) EvaluateUntil(values []game.Value, siblings []SmallPosition, floor game.Value) int {
	return e.evaluateEach(values, siblings, floor)
}

func (e *largeMobility) EvaluateUntil(values []game.Value, siblings []LargePosition, floor game.Value) int {
	return e.evaluateEach(values, siblings, floor)
}
