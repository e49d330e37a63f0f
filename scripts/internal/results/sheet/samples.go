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

// defaultSeries is the base of a name, where the table gives none.
const defaultSeries = "Search"

var totalLabel = exactly(`(?:grand |sub-?)?totals?:?`)

// filling is a table on its way into a set.
type filling struct {
	*table
	layout
	samples int
	// keyValues holds the values of each setting, by row.
	keyValues [][]string
	stopped   map[string]bool
	// Where our own results.csv says more of a row; -1 in other tables.
	measuredAt, stopAt, stopDepthAt int
}

// search is all that a table says of which search a row timed.
type search struct{ name, run string }

type count struct {
	line  int
	nodes float64
}

func (t *table) add() (samples int, err error) {
	l, err := t.layout()
	if err != nil {
		return 0, err
	}
	at := func(heading string) int { return slices.Index(t.heading.cells, heading) }
	f := filling{
		table: t, layout: l, stopped: map[string]bool{},
		measuredAt: at("measured"), stopAt: at("stop"), stopDepthAt: at("stop_depth"),
	}
	for _, c := range l.settings {
		f.keyValues = append(f.keyValues, t.settingValues(c))
	}
	var lastBreak row
	deepest := -1
	for i, r := range t.rows {
		switch {
		case r.cells == nil:
			lastBreak = r
		case !r.hasDepth:
			t.set.Warn(t.where(r), "a row was left out: its depth, %.60q, is not a whole number", r.at(t.depthAt))
		case totalLabel.MatchString(r.at(0)): // a spreadsheet sums the depths too
			t.set.Warn(t.where(r), "a row of totals was left out")
		case !t.fits(r):
			return 0, t.errorAt(r, "%d cells under %d headings; put quotes round a cell that holds the separator, and - in an empty one", len(r.cells), len(t.heading.cells))
		case lastBreak.line > 0 && r.depth < deepest && len(l.settings) == 0:
			return 0, t.errorAt(lastBreak, "the depths start again below this text; repeat the heading under it, or name the algorithm in a column")
		case strings.EqualFold(r.at(f.measuredAt), "false"):
		default:
			lastBreak, deepest = row{}, max(deepest, r.depth)
			if err := f.addRow(i); err != nil {
				return 0, err
			}
		}
	}
	return f.samples, nil
}

func (f *filling) addRow(index int) error {
	r := f.rows[index]
	for _, timing := range f.timings {
		metrics, err := f.metrics(r, timing)
		if err != nil {
			return err
		}
		if metrics == nil {
			continue
		}
		series, from := f.series(index, timing.time.subject)
		name := series + "/" + f.DepthKey + "=" + strconv.Itoa(r.depth)
		if err := f.checkSameSearch(r, name+from.Machine.CPU, metrics); err != nil {
			return err
		}
		b := f.set.AddSample(benchfmt.Name(name), metrics, from)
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

// checkSameSearch refuses to pool rows whose counts show them to be of different searches.
func (f *filling) checkSameSearch(r row, name string, metrics []bench.Metric) error {
	at := slices.IndexFunc(metrics, func(m bench.Metric) bool { return m.Unit == bench.UnitNodes || m.Unit == bench.UnitExpanded })
	if at < 0 {
		return nil
	}
	id := search{name: name + metrics[at].Unit}
	for _, c := range f.runs {
		id.run += r.at(c.index) + "\x00"
	}
	first, seen := f.counted[id]
	if !seen {
		f.counted[id] = count{r.line, metrics[at].Value}
	} else if first.nodes != metrics[at].Value {
		return f.errorAt(r, "depth %d has %s nodes here and %s on line %d, and nothing tells the rows apart; add a column headed \"algorithm\" or \"position\", or \"run\" to number repeats of one search",
			r.depth, units.Count(metrics[at].Value), units.Count(first.nodes), first.line)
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

// series names the series that a row gives under a heading with this subject.
func (f *filling) series(index int, subject string) (name string, from results.Origin) {
	var keys results.Keys
	for i, c := range f.settings {
		switch value := f.keyValues[i][index]; {
		case value == "":
		case c.name == seriesKey:
			name = value
		case c.name == cpuKey:
			from.Machine.CPU = prose.Printable(value)
		default:
			keys = append(keys, results.Key{Name: c.name, Value: inName(value)})
		}
	}
	if name != "" && f.isOurs() { // our own names hold their keys
		keys = nil
	}
	if subject != "" && keys.Get("algo") == "" {
		keys = append(keys, results.Key{Name: "algo", Value: inName(subject)})
	} else if subject != "" {
		keys = append(keys, results.Key{Value: inName(subject)})
	}
	name = cmp.Or(name, defaultSeries)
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
