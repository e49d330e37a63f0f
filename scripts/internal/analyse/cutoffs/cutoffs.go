// Package cutoffs forecasts the cutoff of every series in a run, and arranges the series
// by board, as tables, figures and the report compare them.
package cutoffs

import (
	"cmp"
	"context"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"

	"github.com/plybench/plybench/scripts/internal/results"
)

// Findings are the series of a run, ready to be shown.
type Findings struct {
	Set *results.Set
	// Budget is in seconds.
	Budget   float64
	DepthKey string
	Boards   []Board
}

// Board is the series that search the same position on the same CPU.
type Board struct {
	// Label is such as "konane 8x8".
	Label string
	Lines []Line
}

// Line is one series of a board.
type Line struct {
	// Board is the label of its board, and Label what sets it apart there, such as "pvs threads=2".
	Board, Label string
	*results.Series
	// Forecast is for the one position searched, or for 19 in 20 of a set.
	Forecast forecast.Forecast
	// Game is nil unless whole games were surveyed.
	Game *forecast.Game
	// StandsIn says that it is only the counts of one of our searches, which was not measured.
	StandsIn bool
}

// Is reports whether two lines are of the same series.
func (l Line) Is(other Line) bool { return l.Series == other.Series }

// Find groups and forecasts the series of set.
func Find(set *results.Set, depthKey string, budget float64) (*Findings, error) {
	o := &Findings{Set: set, Budget: budget, DepthKey: depthKey}
	series, err := set.Series(depthKey)
	if err != nil && len(Evaluations(set)) == 0 {
		return nil, err
	}
	severalCPUs := slices.ContainsFunc(series, func(s *results.Series) bool { return s.Machine.CPU != series[0].Machine.CPU })
	index, trees := map[string]int{}, map[string]forecast.Tree{}
	for _, s := range series {
		board, line := Split(s)
		if severalCPUs && s.Key("cpu") == "" {
			board = append(board, results.Key{Name: "cpu", Value: cmp.Or(s.Machine.CPU, "unknown")})
		}
		label := results.LabelOf(s.Base, board)
		if _, seen := index[label]; !seen {
			index[label], o.Boards = len(o.Boards), append(o.Boards, Board{Label: label})
		}
		evidence := forecast.EvidenceOf(s)
		if start, known := StartOf(s); known && (s.Stop == nil || s.Stop.Reason != results.Complete) {
			position := start.Setup().KeyPath()
			if _, sampled := trees[position]; !sampled {
				trees[position] = forecast.SteadyTree(context.Background(), start)
			}
			evidence.Tree = trees[position]
		}
		f := forecast.Make(s.Name, evidence, budget)
		b := &o.Boards[index[label]]
		b.Lines = append(b.Lines, Line{Board: label, Label: cmp.Or(results.LabelOf("", line), s.Base), Series: s, Forecast: f, Game: forecast.OfGames(s, f, budget)})
	}
	return o, nil
}

// OfSweep is [Find] for the file of a sweep, which is empty if there are more shards than series.
func OfSweep(set *results.Set, budget float64) (*Findings, error) {
	if !set.HasSeries() {
		return &Findings{Set: set, Budget: budget}, nil
	}
	return Find(set, results.DepthKey, budget)
}

// Split divides the keys of a series into those of its board and its own. In
// someone else's benchmark, with no key for the algorithm, nearly all are its own.
func Split(s *results.Series) (board, line []results.Key) {
	for _, key := range s.Keys {
		ofBoard := slices.Contains([]string{"game", "size", "cpu", "os", "arch", "pkg"}, key.Name)
		if ofBoard || s.Key("algo") != "" && !results.IsMethodKey(key.Name) {
			board = append(board, key)
		} else {
			line = append(line, key)
		}
	}
	return board, line
}

// Algorithm returns what the algorithm of l declares, or nothing for a name that is not known.
func (l Line) Algorithm() search.Algorithm {
	algorithm, _ := catalog.FindAlgorithm(l.Key("algo"))
	return algorithm
}

// Lines returns every line of every board.
func (o *Findings) Lines() (lines []Line) {
	for _, b := range o.Boards {
		lines = append(lines, b.Lines...)
	}
	return lines
}

// Of returns the findings of some lines alone, for a table of them.
func (o *Findings) Of(lines []Line) *Findings {
	return &Findings{Set: o.Set, Budget: o.Budget, DepthKey: o.DepthKey, Boards: []Board{{Lines: lines}}}
}

// Keep drops the series whose label, such as "konane 8x8 pvs", is not wanted.
func (o *Findings) Keep(wanted func(label string) bool) {
	for i := range o.Boards {
		o.Boards[i].Lines = slices.DeleteFunc(o.Boards[i].Lines, func(l Line) bool { return !wanted(results.Label(l.Name)) })
	}
	o.Boards = slices.DeleteFunc(o.Boards, func(b Board) bool { return len(b.Lines) == 0 })
}

// Problems says, for each series that has no forecast, why.
func (o *Findings) Problems() (problems []string) {
	for _, line := range o.Lines() {
		if line.Forecast.Problem != "" {
			problems = append(problems, results.Label(line.Name)+": "+line.Forecast.Problem)
		}
	}
	return problems
}

// Forecasts is the JSON form of the findings.
type Forecasts struct {
	Budget float64          `json:"budget_seconds"`
	Series []SeriesForecast `json:"series"`
}

// SeriesForecast is the JSON form of a line.
type SeriesForecast struct {
	forecast.Forecast
	*WholeGame
}

// WholeGame gives the second forecast of a series a name by which it can be embedded.
type WholeGame = forecast.Game

// Forecasts returns the forecast of every series.
func (o *Findings) Forecasts() Forecasts {
	all := Forecasts{Budget: o.Budget, Series: []SeriesForecast{}}
	for _, line := range o.Lines() {
		line.Forecast.Confirmed = line.Confirmations
		all.Series = append(all.Series, SeriesForecast{line.Forecast, line.Game})
	}
	return all
}
