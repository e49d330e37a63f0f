package search

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/core/game"
)

// oracles tell a [descent] the values of moves. The top of the tree matters most, since one value there
// sets the window of a large part of it. So the exact oracle answers for as many plies as there is time for.
type oracles[P any] struct {
	exact, rough *pvs[P]
	exactPlies   int
}

const (
	// Opening every node of a ply costs about plyCost times as much as for the ply before,
	// and for the root about as much as finding its value.
	plyCost = 1.6
	// roughMoves is how many moves the rough oracle searches in full at the root. Further down its mistakes
	// cancel out, so it searches fewer.
	roughMoves = 4
)

func (o *oracles[P]) primeOracles(ctx context.Context, p problem[P], path []P, depth int, end time.Time) {
	o.exact, o.rough = newOracle(p), newOracle(p)
	o.rough.selectivity = selectivity[P]{selective: true, unreduced: unreducedMoves}
	// Half of the time may go to the root's value, and a third of the rest to any one ply.
	cost, found := prime(ctx, o.exact, path, depth, time.Until(end)/2)
	for ; found && o.exactPlies <= depth && (o.exactPlies == 0 || 3*cost < time.Until(end).Seconds()); cost *= plyCost {
		o.exactPlies++
	}
	if o.exactPlies < depth {
		prime(ctx, o.rough, path, depth, time.Until(end)/4)
	}
}

func newOracle[P any](p problem[P]) *pvs[P] {
	d := newDeepener(p, aspire[P])
	if d.table != nil {
		d.table.empty()
	}
	return &d.threads[0]
}

// prime deepens from the root, which fills the table. It returns the seconds that the
// last depth took, or false if it stopped short because the next looked too slow.
func prime[P any](ctx context.Context, s *pvs[P], path []P, depth int, limit time.Duration) (seconds float64, found bool) {
	ctx, cancel := context.WithTimeout(ctx, limit+limit/4)
	defer cancel()
	var value game.Value
	var nodes []float64
	for d := 2 - depth%2; d <= depth; d += 2 {
		if n := len(nodes); n > 2 && seconds*math.Sqrt(nodes[n-1]/nodes[n-3]) > limit.Seconds() {
			return 0, false
		}
		start := time.Now()
		value = aspire(s, s.begin(ctx, path), d, value)
		seconds, nodes = time.Since(start).Seconds(), append(nodes, float64(s.Nodes))
	}
	return seconds, s.watch.err == nil
}

func (o *oracles[P]) at(ply int) *pvs[P] {
	if ply < o.exactPlies {
		return o.exact
	}
	o.rough.unreduced = max(roughMoves-ply, unreducedMoves)
	return o.rough
}

// roughness is the standard error that the rough oracle's mistakes add to the logarithm of a size.
func (o *oracles[P]) roughness() float64 {
	const fromTheRoot, aPly = 0.2, 0.55
	return fromTheRoot * math.Pow(aPly, float64(o.exactPlies))
}
