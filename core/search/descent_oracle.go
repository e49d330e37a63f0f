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
	*deepener[P]
	claims *claims // nil on one thread
	// exactPlies has a fraction where there was time for only some of a ply.
	exactPlies float64
}

// roughMoves is how many moves a selective oracle searches in full at the root. Further down its
// mistakes cancel out, so it searches fewer.
const roughMoves = 3

// prime deepens from the root, which fills the table. Half of the time may go to that.
func (o *oracle[P]) prime(ctx context.Context, p problem[P], path []P, depth int, end time.Time) {
	o.deepener = newDeepener(p, aspire[P])
	o.claims = o.threads[0].claims
	if o.table != nil {
		o.table.empty()
	}
	limit := time.Until(end) / 2
	ctx, cancel := context.WithTimeout(ctx, limit+limit/4)
	defer cancel()
	var value game.Value
	var nodes []float64
	var seconds float64
	for d := 2 - depth%2; d <= depth; d += 2 {
		room := limit.Seconds()
		if d < depth {
			room /= 2 // the rest is for the depths after it
		}
		if n := len(nodes); n > 2 && seconds*math.Sqrt(nodes[n-1]/nodes[n-3]) > room {
			o.tune(0, false)
		}
		start := time.Now()
		r, err := o.searchDepth(ctx, path, d, value)
		if err != nil {
			return
		}
		value, seconds, nodes = r.Value, time.Since(start).Seconds(), append(nodes, float64(r.Nodes))
	}
	if !o.threads[0].selective {
		o.exactPlies = float64(depth + 1) // until one proves too slow
	}
}

// tune sets the searches to answer for a ply.
func (o *oracle[P]) tune(ply int, exact bool) {
	for i := range o.threads {
		s := &o.threads[i]
		s.selectivity, s.claims = selectivity[P]{selective: !exact, unreduced: max(roughMoves-ply, unreducedMoves)}, o.claims
		if !exact {
			s.claims = nil // postponing a move would change which moves count as late
		}
	}
}

// roughness is the standard error that the oracle's mistakes add to the logarithm of a size.
func (o *oracle[P]) roughness() float64 {
	const fromTheRoot, aPly = 0.2, 0.55
	return fromTheRoot * math.Pow(aPly, o.exactPlies)
}
