package plan

import (
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
)

// DeepeningAlgorithm names the first built-in search that is exact and deepens, and so can play to a clock.
func DeepeningAlgorithm() string {
	all := catalog.Algorithms()
	return all[slices.IndexFunc(all, func(a search.Algorithm) bool { return a.Exact && a.Deepens })].Name
}
