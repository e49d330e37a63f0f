package sheet

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// inName keeps text from being taken for several parts of a name.
func inName(text string) string { return strings.NewReplacer("/", "_", "=", "_").Replace(text) }

var totalLabel = exactly(`(?:grand |sub-?)?totals?:?`)

// filling is a table on its way into a set.
type filling struct {
	*table
	layout
	set     *results.Set
	samples int
	// keyValues are those of the last row. A merged cell is saved in its first row only.
	keyValues []string
	stopped   map[string]bool
	// Where our own results.csv says more of a row; -1 in other tables.
	measuredAt, stopAt, stopDepthAt int
}

func (t *table) addTo(set *results.Set) (samples int, err error) {
	l, err := t.layout()
	if err != nil {
		return 0, err
	}
	at := func(heading string) int { return slices.Index(t.heading.cells, heading) }
	f := filling{
		table: t, layout: l, set: set, keyValues: make([]string, len(l.settings)), stopped: map[string]bool{},
		measuredAt: at("measured"), stopAt: at("stop"), stopDepthAt: at("stop_depth"),
	}
	var lastBreak row
	deepest := -1
	for _, r := range t.rows {
		switch {
		case r.cells == nil:
			lastBreak = r
		case !r.hasDepth:
			set.Warn(t.where(r), "a row was left out: its depth, %.60q, is not a whole number", r.at(t.depthAt))
		case totalLabel.MatchString(r.at(0)): // a spreadsheet sums the depths too
			set.Warn(t.where(r), "a row of totals was left out")
		case !t.fits(r):
			return 0, t.errorAt(r, "%d cells under %d headings; put quotes round a cell that holds the separator, and - in an empty one", len(r.cells), len(t.heading.cells))
		case lastBreak.line > 0 && r.depth < deepest && len(l.settings) == 0:
			return 0, t.errorAt(lastBreak, "the depths start again below this text; repeat the heading under it, or name the algorithm in a column")
		case strings.EqualFold(r.at(f.measuredAt), "false"):
		default:
			lastBreak, deepest = row{}, max(deepest, r.depth)
			if err := f.addRow(r); err != nil {
				return 0, err
			}
		}
	}
	return f.samples, nil
}

func (f *filling) addRow(r row) error {
	for i, c := range f.settings {
		if value := r.at(c.index); value != "" || f.measuredAt >= 0 {
			f.keyValues[i] = value
		}
	}
	for _, timing := range f.timings {
		metrics, err := f.metrics(r, timing)
		if err != nil {
			return err
		}
		if metrics == nil {
			continue
		}
		series, from := f.series(timing.time.subject)
		b := f.set.AddSample(benchfmt.Name(series+"/"+f.DepthKey+"="+strconv.Itoa(r.depth)), metrics, from)
		f.samples++
		if b.Where != "" {
			continue
		}
		b.Where = f.where(r)
		f.noteStop(r, series, from)
		if err := f.Check(b); err != nil {
			return err
		}
	}
	return nil
}

// metrics returns the figures of one sample, or nil if the row has no time for it.
func (f *filling) metrics(r row, t timing) (metrics []bench.Metric, err error) {
	for _, c := range append([]*column{t.time}, t.others...) {
		cell, isTime := r.at(c.index), c == t.time
		x, err := c.figure(cell)
		switch {
		case err == nil:
			metrics = append(metrics, bench.Metric{Value: x, Unit: c.name})
			continue
		case errors.Is(err, errNotMeasured) && strings.Trim(cell, "-–—") == "" && (!isTime || len(f.timings) > 1):
		case errors.Is(err, errNotMeasured), errors.Is(err, units.ErrNoUnit) && !isTime:
			f.set.Warn(f.where(r), "left out: %.60q under %.60q %v", cell, c.heading, err)
		default:
			return nil, f.errorAt(r, "%.60q under %.60q %w", cell, c.heading, err)
		}
		if isTime {
			return nil, nil
		}
	}
	return metrics, nil
}

// series names the series that the current row gives under a heading with this subject.
func (f *filling) series(subject string) (name string, from results.Origin) {
	var keys results.Keys
	for i, c := range f.settings {
		switch value := f.keyValues[i]; {
		case value == "":
		case c.name == seriesKey:
			name = value
		case c.name == cpuKey:
			from.Machine.CPU = prose.Printable(value)
		default:
			keys = append(keys, results.Key{Name: c.name, Value: inName(value)})
		}
	}
	if name != "" && f.measuredAt >= 0 { // our own names hold their keys
		keys = nil
	}
	if subject != "" && keys.Get("algo") == "" {
		keys = append(keys, results.Key{Name: "algo", Value: inName(subject)})
	} else if subject != "" {
		keys = append(keys, results.Key{Value: inName(subject)})
	}
	name = cmp.Or(name, "Search")
	for _, key := range slices.Concat(keys, f.keys) {
		name += "/" + key.String()
	}
	return name, from
}

// noteStop keeps a series that was complete, or could go no deeper, from being forecast past its end.
func (f *filling) noteStop(r row, series string, from results.Origin) {
	reason := results.Reason(r.at(f.stopAt))
	depth, ok := parseDepth(r.at(f.stopDepthAt))
	if ok && !f.stopped[series] && slices.Contains([]results.Reason{results.Complete, results.OutOfMemory, results.Failed}, reason) {
		f.stopped[series] = true
		f.set.AddNote(results.Note{Series: series, Stop: &results.Stop{Reason: reason, Depth: depth, Detail: "as the table says"}}, from)
	}
}
