// Package versus compares series in pairs, position by position.
package versus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Report is the comparison of every series with its base.
type Report struct {
	// Base is such as "algo=pvs".
	Base string `json:"base"`
	// Rows are by pair of series, and then by depth.
	Rows []Row `json:"rows"`
	// Unpaired names the series that have no base, or no depth in common with it.
	Unpaired []string `json:"unpaired"`
}

// Row is one series against its base at one depth. Ratios are this series over the base,
// as geometric means over the positions that both finished, with 95% intervals.
type Row struct {
	Name      string `json:"name"`
	BaseName  string `json:"base_name"`
	Depth     int    `json:"depth"`
	Positions int    `json:"positions"`
	// LeftOut counts the other positions, by what kept either side from finishing them.
	LeftOut map[results.Reason]int `json:"left_out"`

	// The ratio of nodes is 0 if a side does not count them.
	NodesRatio float64 `json:"nodes_ratio"`
	NodesLow   float64 `json:"nodes_low"`
	NodesHigh  float64 `json:"nodes_high"`
	TimeRatio  float64 `json:"time_ratio"`
	TimeLow    float64 `json:"time_low"`
	TimeHigh   float64 `json:"time_high"`
	// Turns is how many times the sides took turns. With one, the interval of the time allows for drift.
	Turns int `json:"turns"`
	// Verdict is on the time.
	Verdict string `json:"verdict"`

	// Metrics has each further unit that both sides report.
	Metrics []Metric `json:"metrics,omitempty"`

	// SpeedUp and Overhead are for more threads against fewer: how many times sooner the
	// search ends, and the share of further nodes that it visits.
	SpeedUp  *float64 `json:"speed_up,omitempty"`
	Overhead *float64 `json:"search_overhead,omitempty"`

	// Gains and Losses are the positions with the lowest and the highest ratios.
	Gains  []Position `json:"gains"`
	Losses []Position `json:"losses"`
}

// Position is the ratios on one position.
type Position struct {
	Number     int     `json:"number"`
	Text       string  `json:"position"`
	NodesRatio float64 `json:"nodes_ratio"`
	TimeRatio  float64 `json:"time_ratio"`
}

// unmeasured is the reason for a position that a sweep has not come to.
const unmeasured results.Reason = "not yet measured"

// Compare sets each series beside the one that differs from it in having the base's value.
func Compare(all []*results.Series, base results.Key) (*Report, error) {
	r := &Report{Base: base.String(), Rows: []Row{}, Unpaired: []string{}}
	bases, others, err := divide(all, base)
	if err != nil {
		return nil, err
	}
	for _, s := range others {
		before := len(r.Rows)
		for _, partner := range partners(s, bases, base.Name) {
			r.Rows = append(r.Rows, rowsOf(s, partner, base.Name == threadsKey)...)
		}
		if len(r.Rows) == before {
			r.Unpaired = append(r.Unpaired, s.Name)
		}
	}
	if len(r.Rows) == 0 {
		return nil, fmt.Errorf("no series differs from one with %s only in that, on the same positions and at a depth that both finished", base)
	}
	return r, nil
}

func rowsOf(s, base *results.Series, threads bool) (rows []Row) {
	for _, p := range pointsOf(s) {
		i := slices.IndexFunc(pointsOf(base), func(other results.Point) bool { return other.Depth == p.Depth })
		if i < 0 {
			continue
		}
		row := Row{Name: s.Name, BaseName: base.Name, Depth: p.Depth, LeftOut: map[results.Reason]int{}, Gains: []Position{}, Losses: []Position{}}
		row.compare(s, base, p, pointsOf(base)[i])
		if threads && row.TimeRatio > 0 {
			row.SpeedUp = new(1 / row.TimeRatio)
		}
		if threads && row.NodesRatio > 0 {
			row.Overhead = new(row.NodesRatio - 1)
		}
		if row.Positions > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

func pointsOf(s *results.Series) []results.Point {
	if s.SetPoints != nil {
		return s.SetPoints
	}
	return s.Points
}

func (r *Row) compare(s, base *results.Series, at, baseAt results.Point) {
	own, other := at.OnlyOn(baseAt.Benchmark), baseAt.OnlyOn(at.Benchmark)
	time, nodes := ratioIn(s.Unit(bench.UnitTime), own, other), ratioIn(s.Unit(bench.UnitNodes), own, other)
	r.TimeRatio, r.TimeLow, r.TimeHigh, r.Turns, r.Verdict = time.Ratio, time.Low, time.High, time.turns, time.Verdict
	r.NodesRatio, r.NodesLow, r.NodesHigh = nodes.Ratio, nodes.Low, nodes.High
	for _, name := range own.Units() {
		if !bench.LookupUnit(name).Routine && len(other.Values(name)) > 0 {
			r.Metrics = append(r.Metrics, ratioIn(s.Unit(name), own, other))
		}
	}
	if !at.OverSet {
		r.Positions = 1
		return
	}
	r.Positions = len(time.byPosition)
	numbers := slices.Concat(slices.Collect(maps.Keys(at.ByPosition(bench.UnitTime))), slices.Collect(maps.Keys(baseAt.ByPosition(bench.UnitTime))))
	for i := range s.Positions {
		numbers = append(numbers, i+1)
	}
	slices.Sort(numbers)
	stops := stopsBy(r.Depth, s, base)
	var paired []Position
	for _, n := range slices.Compact(numbers) {
		p := Position{Number: n, TimeRatio: time.byPosition[n], NodesRatio: nodes.byPosition[n]}
		if n >= 1 && n <= len(s.Positions) {
			p.Text = s.Positions[n-1]
		}
		if p.TimeRatio > 0 {
			paired = append(paired, p)
		} else {
			r.LeftOut[cmp.Or(stops[n], reasonOf(r.Depth, s, base))]++
		}
	}
	// Counts have no noise, so they rank the positions wherever they tell them apart.
	r.nameExtremes(paired, nodes.Low != nodes.High && len(nodes.byPosition) == len(paired))
}

// named is how many positions are named at either end.
const named = 3

func (r *Row) nameExtremes(paired []Position, byNodes bool) {
	slices.SortStableFunc(paired, func(a, b Position) int {
		if byNodes {
			return cmp.Compare(a.NodesRatio, b.NodesRatio)
		}
		return cmp.Compare(a.TimeRatio, b.TimeRatio)
	})
	ends := min(named, len(paired)/2)
	r.Gains, r.Losses = append(r.Gains, paired[:ends]...), append(r.Losses, paired[len(paired)-ends:]...)
	slices.Reverse(r.Losses)
}

// stopsBy returns why each position that a side had given up by a depth was given up.
func stopsBy(depth int, sides ...*results.Series) map[int]results.Reason {
	reasons := map[int]results.Reason{}
	for _, s := range sides {
		for _, stop := range s.LeftOut {
			if stop.Depth <= depth {
				reasons[stop.Position] = stop.Reason
			}
		}
	}
	return reasons
}

func reasonOf(depth int, sides ...*results.Series) results.Reason {
	for _, s := range sides {
		if s.Stop != nil && s.Stop.Depth < depth {
			return s.Stop.Reason
		}
	}
	return unmeasured
}

// Pairs returns the rows of each pair of series.
func (r *Report) Pairs() (pairs [][]Row) {
	for i, row := range r.Rows {
		if i == 0 || row.Name != r.Rows[i-1].Name || row.BaseName != r.Rows[i-1].BaseName {
			pairs = append(pairs, nil)
		}
		pairs[len(pairs)-1] = append(pairs[len(pairs)-1], row)
	}
	return pairs
}
