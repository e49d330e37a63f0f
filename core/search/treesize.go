package search

import (
	"cmp"
	"math/rand/v2"

	"github.com/plybench/plybench/internal/treesize"
)

// The treesize files serve plybench's forecasts, and no search uses them. They find
// the size of a search's tree in far less time than the search would take.

// sampler implements [treesize.Sampler] for the last position of path.
type sampler[P any] struct {
	config[P]
	path []P
}

// Sampler is found by the catalog on a searcher from [New], so that this package need export no name for it.
func (w *worker[P]) Sampler(path []P) treesize.Sampler {
	return &sampler[P]{config[P]{game: w.game, evaluator: w.evaluator}, path}
}

func randomFor(s treesize.Survey) *rand.Rand { return rand.New(rand.NewPCG(s.Seed, 0)) }

// wantsDeeper reports whether an estimate deeper than e is of interest.
func wantsDeeper(s treesize.Survey, e treesize.Estimate) bool {
	return e.Nodes <= s.MaxNodes && e.Depth < min(cmp.Or(s.MaxDepth, MaxDepth), MaxDepth)
}
