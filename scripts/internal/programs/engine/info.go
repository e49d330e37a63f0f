package engine

import (
	"maps"
	"slices"
	"strconv"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// progress is what the "info" lines of one search have said so far. Their time is left out:
// it is in whole milliseconds, and need not be that of the end of the search.
type progress struct {
	figures map[string]float64 // by unit
	// depth is the deepest that was named, and mate says that the best line's last score was one.
	depth int
	mate  bool
}

// read takes the words after "info". The value is that of the best line at the deepest depth. There
// is none if the last such score was only a bound, or was a mate, which has no worth in centipawns.
func (p *progress) read(words []string) {
	if free := slices.Index(words, "string"); free >= 0 {
		words = words[:free]
	}
	after := func(word string) (int64, bool) {
		i := slices.Index(words, word)
		if i < 0 || i+1 == len(words) {
			return 0, false
		}
		n, err := strconv.ParseInt(words[i+1], 10, 64)
		return n, err == nil
	}
	if nodes, counted := after("nodes"); counted && nodes >= 0 {
		p.figures[bench.UnitNodes] = float64(nodes)
	}
	depth, named := after("depth")
	if int(depth) > p.depth {
		p.depth = int(depth)
		delete(p.figures, bench.UnitValue)
	}
	if rank, _ := after("multipv"); rank > 1 || named && int(depth) < p.depth || !slices.Contains(words, "score") {
		return
	}
	p.mate = slices.Contains(words, "mate")
	delete(p.figures, bench.UnitValue)
	if value, scored := after("cp"); scored && !slices.Contains(words, "lowerbound") && !slices.Contains(words, "upperbound") {
		p.figures[bench.UnitValue] = float64(value)
	}
}

// addTo gives a sample what was said. An engine has no need to go on once it has proved a mate,
// or if it has no choice of move.
func (p *progress) addTo(s *runner.Sample, state catalog.State) {
	s.Depth, s.Proven = p.depth, p.mate || state != nil && state.MoveCount() < 2
	for _, unit := range slices.Sorted(maps.Keys(p.figures)) {
		s.Add(p.figures[unit], unit)
	}
}
