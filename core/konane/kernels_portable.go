//go:build !amd64 || purego

package konane

import "github.com/plybench/plybench/core/game"

func (g *SmallGame) jumps(out *[mostSmallJumps]SmallPosition, p *SmallPosition) int {
	return g.jumpsPortable(out, p)
}

// BestLeaf implements [game.Frontier].
func (e *smallMobility) BestLeaf(p *SmallPosition, enough game.Value, _ bool) (best game.Value, scored, successors int) {
	if e.game.nearlyFull(p) {
		return 0, 0, 0
	}
	return e.bestLeafPortable(p, enough)
}

// BestLeaf implements [game.Frontier].
func (e *lookupMobility) BestLeaf(p *LargePosition, enough game.Value, _ bool) (best game.Value, scored, successors int) {
	return e.bestLeafPortable(p, enough)
}

func (f *smallFits) countJumps(positions []SmallPosition) uint64 { return f.countPortable(positions) }

func (e *smallMobility) EvaluateUntil(values []game.Value, siblings []SmallPosition, floor game.Value) int {
	return e.evaluatePortable(values, siblings, floor)
}

func (e *largeMobility) EvaluateUntil(values []game.Value, siblings []LargePosition, floor game.Value) int {
	return e.evaluatePortable(values, siblings, floor)
}
