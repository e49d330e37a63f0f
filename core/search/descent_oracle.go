package search

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/core/game"
)

// oracle tells a [descent] the values of moves. The top of the tree matters most, since one value there
// sets the window of a large part of it. So it is exact for as many plies as there is time for. Below
// them it is selective, but still reads what the exact searches left in the table.
type oracle[P any] struct {
	search     *pvs[P]
	exactPlies int
}

const (
	// Opening every node of a ply costs about plyCost times as much as for the ply before,
	// and for the root about as much as finding its value.
	plyCost = 1.6
	// roughMoves is how many moves a selective oracle searches in full at the root. Further down its
	// mistakes cancel out, so it searches fewer.
	roughMoves = 3
)

// prime deepens from the root, which fills the table. Half of the time may go to that, and
// then a third of the rest to any one exact ply.
func (o *oracle[P]) prime(ctx context.Context, p problem[P], path []P, depth int, end time.Time) {
	deepener := newDeepener(p, aspire[P])
	if deepener.table != nil {
		deepener.table.empty()
	}
	o.search = &deepener.threads[0]
	limit := time.Until(end) / 2
	ctx, cancel := context.WithTimeout(ctx, limit+limit/4)
	defer cancel()
	var value game.Value
	var nodes []float64
	var seconds float64
	for d := 2 - depth%2; d <= depth; d += 2 {
		room := limit.Seconds()
		if d < depth {
			room /= 5 // the rest is for the depths after it
		}
		if n := len(nodes); n > 2 && seconds*math.Sqrt(nodes[n-1]/nodes[n-3]) > room {
			o.tune(0) // makes the search selective, as no ply is exact yet
		}
		start := time.Now()
		value = aspire(o.search, o.search.begin(ctx, path), d, value)
		seconds, nodes = time.Since(start).Seconds(), append(nodes, float64(o.search.Nodes))
	}
	if o.search.selective || o.search.watch.err != nil {
		return
	}
	for cost := seconds; o.exactPlies <= depth && (o.exactPlies == 0 || 3*cost < time.Until(end).Seconds()); cost *= plyCost {
		o.exactPlies++
	}
}

// tune sets the search to answer for a ply: exactly within exactPlies of the root, and selectively below.
func (o *oracle[P]) tune(ply int) {
	o.search.selectivity = selectivity[P]{selective: ply >= o.exactPlies, unreduced: max(roughMoves-ply, unreducedMoves)}
}

// roughness is the standard error that the oracle's mistakes add to the logarithm of a size.
func (o *oracle[P]) roughness() float64 {
	const fromTheRoot, aPly = 0.2, 0.55
	return fromTheRoot * math.Pow(aPly, float64(o.exactPlies))
}
