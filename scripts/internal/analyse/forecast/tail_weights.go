package forecast

import "github.com/plybench/plybench/core/search"

// TailWeights are the constants of the model for one kind of search.
type TailWeights struct {
	// Bias allows for real games differing from the cheap ones.
	Bias float64
	// Noise is the deviation of a position's size, where that has grown by 1 past what is known.
	Noise float64
	// Pooled is how far a look goes on as all the looks together have, and not as its own forecast says,
	// which leans to what is usual in other games.
	Pooled float64
	// Damping is the part of the growth past what is known that does not come. Positions are
	// looked at for being large, which is partly luck.
	Damping float64
	// Fading damps it further with each of the first plies, the more so the less of the guide's growth is left.
	// It is then the table and proven results that prune, and they gain with depth.
	Fading float64
	// Error is the standard error of the result, apart from that of having few games.
	Error float64
}

// SearchKind is a class of searches that share their weights.
type SearchKind string

// The kinds.
const (
	Unpruned  SearchKind = "Unpruned"
	AlphaBeta SearchKind = "AlphaBeta"
	Tabled    SearchKind = "Tabled"
	// TabledWithDraws is in a game that the path can draw. A bound near zero then holds for only one path, so
	// the table now and then fails, and a quiet position costs tens of times what the depth before it did.
	TabledWithDraws SearchKind = "TabledWithDraws"
)

// Kind returns that of the search surveyed.
func (s *Survey) Kind() SearchKind {
	switch {
	case s.Visits == search.WholeTree:
		return Unpruned
	case s.Visits == search.AlphaBetaTree:
		return AlphaBeta
	case s.DrawsByPath:
		return TabledWithDraws
	}
	return Tabled
}

// Fitted returns the weights for the search surveyed.
func (s *Survey) Fitted() TailWeights { return fitted[s.Kind()] }

// fitted is rounded from what "make backtest ARGS=-fit" prints. The whole tree is sampled at every depth,
// so it has no growth to pool or damp.
var fitted = map[SearchKind]TailWeights{
	Unpruned:        {Bias: -0.2, Error: 0.25},
	AlphaBeta:       {Bias: 0.15, Noise: 0.25, Pooled: 1, Damping: 0.2, Error: 0.4},
	Tabled:          {Bias: -0.2, Noise: 0.3, Pooled: 0.25, Damping: 0.1, Fading: 0.09, Error: 0.25},
	TabledWithDraws: {Bias: 0.3, Noise: 0.5, Damping: 0.15, Error: 0.45},
}
