package search

import (
	"context"
	"math"
	"time"

	"github.com/plybench/plybench/core/game"
)

// valueSearch tells a [treeSample] the values of moves. The top of the tree matters most, since one value there
// sets the window of a large part of it. So it is exact for as many plies as there is time for. Below
// them it is selective, but still reads what the exact searches left in the table.
type valueSearch[P any] struct {
	*iterativeSearch[P]
	// exactPlies has a fraction where there was time for only some of a ply.
	exactPlies float64
}

// fullDepthMoves is how many moves a selective search searches in full at the root. Further down its
// mistakes cancel out, so it searches fewer.
const fullDepthMoves = 3

// fillTable deepens from the root, which fills the table. Half of the time may go to that.
func (v *valueSearch[P]) fillTable(ctx context.Context, p config[P], path []P, depth int, end time.Time) {
	v.iterativeSearch = newIterativeSearch(p, aspirationSearch[P])
	if v.table != nil {
		v.table.clear()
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
			v.setPly(0, false)
		}
		start := time.Now()
		r, err := v.searchDepth(ctx, path, d, value)
		if err != nil {
			return
		}
		value, seconds, nodes = r.Value, time.Since(start).Seconds(), append(nodes, float64(r.Nodes))
	}
	if !v.threads[0].selective {
		v.exactPlies = float64(depth + 1) // until one proves too slow
	}
}

// setPly sets the searches to answer for a ply.
func (v *valueSearch[P]) setPly(ply int, exact bool) {
	for i := range v.threads {
		s := &v.threads[i]
		s.selectivity, s.busy = selectivity[P]{selective: !exact, unreduced: max(fullDepthMoves-ply, unreducedMoves)}, v.busy
		if !exact {
			s.busy = nil // deferring a move would change which moves count as late
		}
	}
}
