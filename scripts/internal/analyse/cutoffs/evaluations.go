package cutoffs

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/plybench/plybench/scripts/internal/results"
)

// EvaluatedBoard is what matches showed about the evaluations on one board.
type EvaluatedBoard struct {
	Label string
	// Against is the opponent's evaluation. Time is for a move at equal time, and
	// Versus is the opponent's cutoff in the matches by depth.
	Against, Time, Versus string
	Evaluations           []Evaluation
	// Players met the opponent of the matches at equal time, and have only that result.
	Players []Evaluation
}

// Evaluation is the cost and the results of one.
type Evaluation struct {
	Name string
	// Cost is nil, like Timed, if the file lacks it.
	Cost, Timed *results.Benchmark
	// Ladder is in order of cutoff.
	Ladder []results.Point

	time string // for a move of Timed
}

// AtEqualTime returns the evaluations and then the players that have a match at the board's Time.
// Matches at another time cannot share a table.
func (b EvaluatedBoard) AtEqualTime() []Evaluation {
	return slices.DeleteFunc(slices.Concat(b.Evaluations, b.Players), func(e Evaluation) bool { return e.Timed == nil || e.time != b.Time })
}

// Evaluations returns the boards that have match results. Of two matches that differ
// only in their games or seed, the later counts.
func Evaluations(set *results.Set) (all []EvaluatedBoard) {
	for _, b := range set.Benchmarks {
		base, keys := results.SplitName(b.Name)
		at := slices.IndexFunc(keys, func(k results.Key) bool { return k.Name == "eval" || k.Name == "player" })
		if at < 0 || keys[at].Value == "" || base != results.EvaluateBase && (base != results.MatchBase || len(b.Values(results.UnitElo)) == 0) {
			continue
		}
		label := results.LabelOf("", keys[:at])
		s := findOrAdd(&all, EvaluatedBoard{Label: label}, func(s EvaluatedBoard) bool { return s.Label == label })
		list, name := &s.Evaluations, keys[at].Value
		if keys[at].Name == "player" {
			list, name = &s.Players, results.NameIn(name)
		}
		e := findOrAdd(list, Evaluation{Name: name}, func(e Evaluation) bool { return e.Name == name })
		s.Against = cmp.Or(keys.Get("against"), s.Against)
		switch depth, err := strconv.Atoi(keys.Get("cutoff")); {
		case base == results.EvaluateBase:
			e.Cost = b
		case err != nil:
			e.Timed, e.time, s.Time = b, keys.Get("time"), keys.Get("time")
		default:
			s.Versus = keys.Get("versus")
			findOrAdd(&e.Ladder, results.Point{Depth: depth}, func(p results.Point) bool { return p.Depth == depth }).Benchmark = b
			slices.SortFunc(e.Ladder, func(a, b results.Point) int { return cmp.Compare(a.Depth, b.Depth) })
		}
	}
	return slices.DeleteFunc(all, func(s EvaluatedBoard) bool { return s.Against == "" })
}

func findOrAdd[T any](list *[]T, fresh T, is func(T) bool) *T {
	i := slices.IndexFunc(*list, is)
	if i < 0 {
		i, *list = len(*list), append(*list, fresh)
	}
	return &(*list)[i]
}
