// Package outlook arranges a run's series, with their forecasts, in the groups
// in which tables, figures and the report compare them.
package outlook

import (
	"cmp"
	"slices"

	"github.com/plybench/plybench/scripts/internal/forecast"
	"github.com/plybench/plybench/scripts/internal/record"
)

// Outlook is a run, ready to be shown.
type Outlook struct {
	Set *record.Set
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
	// Label is what sets it apart on its board, such as "pvs threads=2".
	Label string
	*record.Series
	Forecast forecast.Forecast
}

// methodKeys say how a position is searched, where other keys say which position.
var methodKeys = []string{"algo", "eval", "threads", "hash", "without", "procs"}

// New groups and forecasts the series of set.
func New(set *record.Set, depthKey string, budget float64) (*Outlook, error) {
	o := &Outlook{Set: set, Budget: budget, DepthKey: depthKey}
	series, err := set.Series(depthKey)
	if err != nil && len(o.Strengths()) == 0 {
		return nil, err
	}
	severalCPUs := slices.ContainsFunc(series, func(s *record.Series) bool { return s.Machine.CPU != series[0].Machine.CPU })
	index := map[string]int{}
	for _, s := range series {
		board, line := split(s)
		if severalCPUs && s.Key("cpu") == "" {
			board = append(board, record.Key{Name: "cpu", Value: cmp.Or(s.Machine.CPU, "unknown")})
		}
		label := record.LabelOf(s.Base, board)
		if _, seen := index[label]; !seen {
			index[label], o.Boards = len(o.Boards), append(o.Boards, Board{Label: label})
		}
		f := forecast.Make(s.Name, forecast.EvidenceOf(s), budget)
		b := &o.Boards[index[label]]
		b.Lines = append(b.Lines, Line{cmp.Or(record.LabelOf("", line), s.Base), s, f})
	}
	return o, nil
}

// split divides the keys of a series into those of its board and its own. In
// someone else's benchmark, with no key for the algorithm, nearly all are its own.
func split(s *record.Series) (board, line []record.Key) {
	for _, key := range s.Keys {
		ofBoard := slices.Contains([]string{"game", "size", "cpu", "pkg"}, key.Name)
		if ofBoard || s.Key("algo") != "" && !slices.Contains(methodKeys, key.Name) {
			board = append(board, key)
		} else {
			line = append(line, key)
		}
	}
	return board, line
}

// Lines returns every line of every board.
func (o *Outlook) Lines() []Line {
	var lines []Line
	for _, b := range o.Boards {
		lines = append(lines, b.Lines...)
	}
	return lines
}

// Keep drops the series whose label, such as "konane 8x8 pvs", is not wanted.
func (o *Outlook) Keep(wanted func(label string) bool) {
	for i := range o.Boards {
		o.Boards[i].Lines = slices.DeleteFunc(o.Boards[i].Lines, func(l Line) bool { return !wanted(record.Label(l.Name)) })
	}
	o.Boards = slices.DeleteFunc(o.Boards, func(b Board) bool { return len(b.Lines) == 0 })
}

// Problems says, for each series that has no forecast, why.
func (o *Outlook) Problems() (problems []string) {
	for _, line := range o.Lines() {
		if line.Forecast.Problem != "" {
			problems = append(problems, record.Label(line.Name)+": "+line.Forecast.Problem)
		}
	}
	return problems
}

// Forecasts is the JSON form of an outlook.
type Forecasts struct {
	Budget float64             `json:"budget_seconds"`
	Series []forecast.Forecast `json:"series"`
}

// Forecasts returns the forecast of every series.
func (o *Outlook) Forecasts() Forecasts {
	all := Forecasts{Budget: o.Budget, Series: []forecast.Forecast{}}
	for _, line := range o.Lines() {
		line.Forecast.Confirmed = line.Confirmations
		all.Series = append(all.Series, line.Forecast)
	}
	return all
}
