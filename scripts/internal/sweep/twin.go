package sweep

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/plybench/plybench/internal/catalog"
)

// twin looks for a built-in search that visits the nodes that the program does. Sampling
// that one's tree forecasts the program far better than a curve through a few depths.
func (f foreign) twin(ctx context.Context, one *series) (catalog.Series, bool) {
	spec := catalog.Series{Setup: one.spec.Setup}
	if eval := one.spec.Method.Eval; slices.Contains(one.state.Game().Evaluations, eval) {
		spec.Method.Eval = eval
	}
	for _, spec.Method.Algo = range []string{"alphabeta", "minimax"} {
		if countsAgree(ctx, one, spec.Method, max(f.settings.Limit, time.Second)) {
			return spec, true
		}
	}
	return spec, false
}

func countsAgree(ctx context.Context, one *series, method catalog.Method, limit time.Duration) bool {
	// Smaller trees could agree by chance.
	const fewestNodes = 30
	subject, err := one.state.Subject(method)
	if err != nil || one.Measured[len(one.Measured)-1].Nodes < fewestNodes {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for _, m := range one.Measured {
		// Many programs leave the root out of their count.
		if ours, err := subject.Search(ctx, m.Depth); err != nil || math.Abs(float64(ours.Nodes)-m.Nodes) > 1 {
			return false
		}
	}
	return true
}
