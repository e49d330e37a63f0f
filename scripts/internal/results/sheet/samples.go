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
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// inName keeps text from being taken for several parts of a name.
func inName(text string) string { return strings.NewReplacer("/", "_", "=", "_").Replace(text) }

// defaultSeries is the base of a name, where the table gives none.
const defaultSeries = "Search"

var totalLabel = exactly(`(?:grand |sub-?)?totals?:?`)

// search is all that a table says of which search a row timed.
type search struct{ name, run string }

type count struct {
	line  int
	nodes float64
}

// add puts the rows of t into the set.
func (t *table) add() error {
	if err := t.layOut(); err != nil {
		return err
	}
	var lastBreak row
	deepest := -1
	for i, r := range t.rows {
		switch {
		case r.cells == nil:
			lastBreak = r
		case !r.hasDepth:
			t.warnAt(r, "a row was left out: its depth, %.60q, is not a whole number", r.at(t.depthAt))
		case totalLabel.MatchString(r.at(0)): // a spreadsheet sums the depths too
			t.warnAt(r, "a row of totals was left out")
		case !t.fits(r):
			return t.errorAt(r, "%d cells under %d headings; put quotes round a cell that holds the separator, and - in an empty one", len(r.cells), len(t.heading.cells))
		case lastBreak.line > 0 && r.depth < deepest && len(t.settings) == 0:
			return t.errorAt(lastBreak, "the depths start again below this text; repeat the heading under it, or name the algorithm in a column")
		case strings.EqualFold(t.under("measured", r), "false"):
		default:
			lastBreak, deepest = row{}, max(deepest, r.depth)
			if err := t.addRow(i); err != nil {
				return err
			}
		}
	}
	return nil
}

// under returns a cell by its exact heading, as our own results.csv has them.
func (t *table) under(heading string, r row) string {
	return r.at(slices.Index(t.heading.cells, heading))
}

func (t *table) addRow(index int) error {
	r := t.rows[index]
	for _, timing := range t.timings {
		metrics, err := t.metrics(r, timing)
		if err != nil {
			return err
		}
		if metrics == nil {
			continue
		}
		series, from := t.series(index, timing.time.subject)
		name := series + "/" + t.DepthKey + "=" + strconv.Itoa(r.depth)
		if len(name) > results.MaxNameBytes {
			return t.errorAt(r, "the name of the series is over %d bytes", results.MaxNameBytes)
		}
		if err := t.checkSameSearch(r, name+from.Machine.CPU, metrics); err != nil {
			return err
		}
		t.samples++
		known := len(t.set.Benchmarks)
		t.set.AddSample(benchfmt.Name(name), metrics, from)
		if len(t.set.Benchmarks) > known {
			t.noteStop(r, series, from)
		}
	}
	return t.set.CheckSize(t.origin(r))
}

// checkSameSearch refuses to pool rows whose counts show them to be of different searches.
func (t *table) checkSameSearch(r row, name string, metrics []bench.Metric) error {
	at := slices.IndexFunc(metrics, func(m bench.Metric) bool { return m.Unit == bench.UnitNodes || m.Unit == bench.UnitExpanded })
	if at < 0 {
		return nil
	}
	id := search{name: name + metrics[at].Unit}
	for _, c := range t.runs {
		id.run += r.at(c.index) + "\x00"
	}
	first, seen := t.counted[id]
	if !seen {
		t.counted[id] = count{r.line, metrics[at].Value}
	} else if first.nodes != metrics[at].Value {
		return t.errorAt(r, "depth %d has %s nodes here and %s on line %d, and nothing tells the rows apart; add a column headed \"algorithm\" or \"position\", or \"run\" to number repeats of one search",
			r.depth, human.Count(metrics[at].Value), human.Count(first.nodes), first.line)
	}
	return nil
}

// metrics returns the figures of one sample, or nil if the row has no time for it.
func (t *table) metrics(r row, sample timing) (metrics []bench.Metric, err error) {
	for _, c := range append([]*column{sample.time}, sample.others...) {
		cell, isTime := r.at(c.index), c == sample.time
		x, err := c.figure(cell)
		switch {
		case err == nil:
			metrics = append(metrics, bench.Metric{Value: x, Unit: c.name})
			continue
		case errors.Is(err, errNotMeasured) && strings.Trim(cell, "-–—") == "" && (!isTime || len(t.timings) > 1):
		case errors.Is(err, errNotMeasured), errors.Is(err, human.ErrNoUnit) && !isTime:
			t.warnAt(r, "left out: %.60q under %.60q %v", cell, c.heading, err)
		default:
			return nil, t.errorAt(r, "%.60q under %.60q %w", cell, c.heading, err)
		}
		if isTime {
			return nil, nil
		}
	}
	return metrics, nil
}

// series names the series that a row gives under a heading with this subject.
func (t *table) series(index int, subject string) (name string, from results.Origin) {
	from = t.origin(t.rows[index])
	var keys results.Keys
	for _, c := range t.settings {
		switch value := c.values[index]; {
		case value == "":
		case c.name == seriesKey:
			name = value
		case c.name == cpuKey:
			from.Machine.CPU = human.Printable(value)
		default:
			keys = append(keys, results.Key{Name: c.name, Value: inName(value)})
		}
	}
	if name != "" && t.isOurs() { // our own names hold their keys
		keys = nil
	}
	if subject != "" && keys.Get("algo") == "" {
		keys = append(keys, results.Key{Name: "algo", Value: inName(subject)})
	} else if subject != "" {
		keys = append(keys, results.Key{Value: inName(subject)})
	}
	name = cmp.Or(name, defaultSeries)
	for _, key := range slices.Concat(keys, t.keys) {
		name += "/" + key.String()
	}
	return name, from
}

// noteStop keeps a series that was complete, or could go no deeper, from being forecast past its end.
func (t *table) noteStop(r row, series string, from results.Origin) {
	reason := results.Reason(t.under("stop", r))
	depth, ok := parseDepth(t.under("stop_depth", r))
	if ok && slices.Contains([]results.Reason{results.Complete, results.OutOfMemory, results.Failed}, reason) {
		t.set.AddNote(results.Note{Series: series, Stop: &results.Stop{Reason: reason, Depth: depth, Detail: "as the table says"}}, from)
	}
}
