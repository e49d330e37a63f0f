package resultfile

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/perf/benchfmt"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// locateResult finds the field that names a benchmark and the field at which its
// numbers start. Either is -1 if the line lacks it.
func locateResult(fields [][]byte) (name, numbers int) {
	name = -1
	for i, field := range fields {
		if i+2 < len(fields) && isCount(field) && isNumber(fields[i+1]) {
			follows := i > 0 && (nameIn(fields[i-1]) != nil || string(fields[i-1]) == results.BenchmarkPrefix)
			// After a name the unit can be anything, but a log's date and time must not pass.
			if follows && !isNumber(fields[i+2]) {
				return i - 1, i
			}
			if isPerOp(fields[i+2]) {
				return name, i
			}
		}
		if n := nameIn(field); n != nil && len(n) == len(field) {
			name = i
		}
	}
	return name, -1
}

// nameIn returns the benchmark name that field ends with, or nil.
func nameIn(field []byte) []byte {
	if len(field) <= len(results.BenchmarkPrefix) { // spares most words the search
		return nil
	}
	start := bytes.Index(field, []byte(results.BenchmarkPrefix))
	if start < 0 {
		return nil
	}
	next, size := utf8.DecodeRune(field[start+len(results.BenchmarkPrefix):])
	if size == 0 || unicode.IsLower(next) || next == ':' {
		return nil
	}
	return field[start:]
}

func isCount(field []byte) bool {
	return !slices.ContainsFunc(field, func(c byte) bool { return c < '0' || c > '9' })
}

func isNumber(field []byte) bool {
	if !bytes.ContainsAny(field[:1], "0123456789+-.NnIi") || field[len(field)-1] == 'p' {
		return false // spares most words the cost of an error
	}
	_, err := strconv.ParseFloat(string(field), 64)
	return err == nil
}

func isPerOp(field []byte) bool { return bytes.HasSuffix(field, []byte("/op")) }

// result reads the numbers of the current line, under the name in the given
// field or else the name that was waiting for them.
func (p *parser) result(nameField, numbers int, unfinished bool) error {
	name := []byte(p.waiting.name)
	if nameField >= 0 {
		name = nameIn(p.fields[nameField])
		if name == nil {
			name = []byte(results.BenchmarkPrefix) // a function with no more of a name
		}
		p.giveUpWaiting()
	}
	p.waiting = waiting{}
	switch first := string(p.fields[0]); {
	case len(name) == 0:
		p.warn("a result with no name was left out")
		return nil
	case len(name) > results.MaxNameBytes:
		p.warn("a result whose name is over %d bytes was left out", results.MaxNameBytes)
		return nil
	case first == "#" || strings.HasPrefix(first, "//") || strings.HasPrefix(first, "#B") || strings.HasPrefix(first, "-B"):
		p.warn("a result that is commented out or struck out was left out")
		return nil
	}

	p.feed.Reset()
	p.feed.Write(name)
	for _, field := range p.fields[numbers:] {
		p.feed.WriteByte(' ')
		p.feed.Write(field)
	}
	p.feed.WriteByte('\n')
	if !p.benchfmt.Scan() {
		return fmt.Errorf("%s: unreadable result: %w", p.Where(), p.benchfmt.Err())
	}
	switch record := p.benchfmt.Result().(type) {
	case *benchfmt.SyntaxError:
		p.warn("a broken result was left out: %s", record.Msg)
	case *benchfmt.Result:
		p.takeMetrics(record)
		fault := p.fault(unfinished)
		if fault == "" {
			return p.keep(record)
		}
		p.warn("a result was left out: %s", fault)
	}
	return nil
}

// takeMetrics undoes benchfmt's tidying, which would rename a unit except at zero.
func (p *parser) takeMetrics(r *benchfmt.Result) {
	p.metrics = p.metrics[:0]
	for _, v := range r.Values {
		if v.OrigUnit != "" {
			v.Value, v.Unit = v.OrigValue, v.OrigUnit
		}
		unit, factor := canonicalUnit(v.Unit)
		p.metrics = append(p.metrics, bench.Metric{Value: v.Value * factor, Unit: human.Printable(unit)})
	}
}

// fault says why the metrics of the current line cannot be trusted, if they cannot.
func (p *parser) fault(unfinished bool) string {
	var units []byte
	for _, m := range p.metrics {
		if math.IsNaN(m.Value) || math.Abs(m.Value) > 1e100 || m.Value < 0 && bench.LookupUnit(m.Unit).Scale != bench.Plain {
			return fmt.Sprintf("%v %s is not a possible measurement", m.Value, m.Unit)
		}
		units = append(append(units, ' '), m.Unit...)
	}
	if unfinished && len(units) < len(p.lastUnits) && bytes.HasPrefix(p.lastUnits, units) {
		p.unfinished(p.Where())
		return "the file ends in the middle of it"
	}
	p.lastUnits = units
	if len(p.metrics) > results.MaxUnits {
		return fmt.Sprintf("it has more than %d values", results.MaxUnits)
	}
	return ""
}

func (p *parser) keep(r *benchfmt.Result) error {
	b := p.set.AddSample(r.Name, p.metrics, p.Origin)
	if b.Iterations == 0 || r.Iters < b.Iterations {
		b.Iterations = r.Iters
	}
	if len(b.Units()) > results.MaxUnits {
		return fmt.Errorf("%s: %s has more than %d units", p.Where(), excerpt(r.Name), results.MaxUnits)
	}
	p.kept, p.inHeader = true, false
	p.sawResult()
	return p.set.CheckSize(p.Origin)
}

// canonicalUnit turns any unit of time into nanoseconds.
func canonicalUnit(unit string) (string, float64) {
	switch unit {
	case "sec/op", "s/op":
		return bench.UnitTime, 1e9
	case "ms/op":
		return bench.UnitTime, 1e6
	case "us/op", "µs/op":
		return bench.UnitTime, 1e3
	}
	return unit, 1
}
