package outlook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/plybench/plybench/internal/metric"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/record"
)

// Strength is what matches showed about the evaluations on one board.
type Strength struct {
	Label string
	// Against is the opponent's evaluation. Time is for a move at equal time, and
	// Versus is the opponent's cutoff in the matches by depth.
	Against, Time, Versus string
	Evaluations           []Evaluation
}

// Evaluation is the cost and the results of one.
type Evaluation struct {
	Name string
	// Cost is nil, like Timed, if the file lacks it.
	Cost, Timed *record.Benchmark
	// Ladder is in order of cutoff.
	Ladder []record.Point
}

// Strengths returns the boards that have match results. Of two matches that differ
// only in their games or seed, the later counts.
func (o *Outlook) Strengths() (all []Strength) {
	for _, b := range o.Set.Benchmarks {
		base, keys := record.SplitName(b.Name)
		eval := keys.Get("eval")
		if eval == "" || base != record.EvaluateBase && (base != record.MatchBase || len(b.Values(metric.Elo)) == 0) {
			continue
		}
		label := record.LabelOf("", keys[:slices.Index(keys, record.Key{Name: "eval", Value: eval})])
		s := findOrAdd(&all, Strength{Label: label}, func(s Strength) bool { return s.Label == label })
		e := findOrAdd(&s.Evaluations, Evaluation{Name: eval}, func(e Evaluation) bool { return e.Name == eval })
		s.Against = cmp.Or(keys.Get("against"), s.Against)
		switch depth, err := strconv.Atoi(keys.Get("cutoff")); {
		case base == record.EvaluateBase:
			e.Cost = b
		case err != nil:
			if time := keys.Get("time"); time != s.Time { // matches at another time cannot share a table
				for i := range s.Evaluations {
					s.Evaluations[i].Timed = nil
				}
			}
			e.Timed, s.Time = b, keys.Get("time")
		default:
			s.Versus = keys.Get("versus")
			findOrAdd(&e.Ladder, record.Point{Depth: depth}, func(p record.Point) bool { return p.Depth == depth }).Benchmark = b
			slices.SortFunc(e.Ladder, func(a, b record.Point) int { return cmp.Compare(a.Depth, b.Depth) })
		}
	}
	return slices.DeleteFunc(all, func(s Strength) bool { return s.Against == "" })
}

func findOrAdd[T any](list *[]T, fresh T, is func(T) bool) *T {
	i := slices.IndexFunc(*list, is)
	if i < 0 {
		i, *list = len(*list), append(*list, fresh)
	}
	return &(*list)[i]
}

// Table returns the cost and the result at equal time of each evaluation.
func (s Strength) Table() *human.Table {
	t := human.NewTable("evaluation", ">cost", ">depth reached", ">won", ">drawn", ">lost", ">Elo", ">95% interval", ">late moves")
	for _, e := range s.Evaluations {
		if e.Timed == nil {
			continue
		}
		cost, m := "", e.Timed.Median
		if e.Cost != nil {
			cost = human.Seconds(e.Cost.Median(metric.Time) / 1e9)
		}
		t.Add(e.Name, cost, fmt.Sprintf("%.1f", m(metric.Plies)), human.Count(m(metric.Wins)), human.Count(m(metric.Draws)), human.Count(m(metric.Losses)),
			human.Signed(m(metric.Elo)), human.Signed(m(metric.EloLow))+" to "+human.Signed(m(metric.EloHigh)), human.Count(m(metric.Late)))
	}
	return t
}

// Caption says how the matches of Table were played.
func (s Strength) Caption() string {
	return fmt.Sprintf("%s: pvs with each evaluation against pvs with %s, at %s a move", s.Label, s.Against, s.Time)
}
