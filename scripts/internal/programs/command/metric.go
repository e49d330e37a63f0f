package command

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// metricLine is a figure of the program's own, as in "metric: 0.93 hit-rate". It must be the
// whole line, so that logging is not taken for it.
var metricLine = regexp.MustCompile(`^metric: ([-+]?[\d.]\S*|(?i:[-+]?(?:nan|inf|infinity))) ([\pL%][\pL\pN%/_.-]{0,59})$`)

// mostMetrics leaves room for our own units on a line of results.
const mostMetrics = 32

// takenUnits would be mistaken for a figure that plybench measures or reads from another line.
var takenUnits = []string{
	nodesFigure, expandedFigure, peakFigure, valueFigure, secondsFigure,
	bench.UnitNodes, bench.UnitExpanded, bench.UnitPeak, bench.UnitValue, bench.UnitResident, bench.UnitWall, results.UnitPosition,
	bench.UnitTime, "us/op", "µs/op", "ms/op", "s/op", "sec/op",
}

var undefined = regexp.MustCompile(`(?i)^[-+]?(?:nan|inf)`)

// takeMetric reports whether line is a metric.
func (s *Stream) takeMetric(line string) bool {
	m := metricLine.FindStringSubmatch(line)
	if m != nil && len(s.metrics) <= mostMetrics {
		s.metrics[m[2]] = m[1]
	}
	return m != nil
}

// metrics returns the program's own figures, by unit. One such as a rate of 0 in 0 is left out.
func (o *Output) metrics() (map[string]float64, error) {
	printed := map[string]string{}
	maps.Copy(printed, o.Stderr.metrics)
	maps.Copy(printed, o.Stdout.metrics)
	if len(printed) > mostMetrics {
		return nil, fmt.Errorf("it printed more than %d different metrics", mostMetrics)
	}
	metrics := map[string]float64{}
	for _, unit := range slices.Sorted(maps.Keys(printed)) {
		x, word, err := parseNumber(pointNotation, printed[unit], false)
		switch {
		case slices.Contains(takenUnits, unit):
			return nil, fmt.Errorf("it printed a metric in %s, which is a unit of plybench's own; give it another name", unit)
		case undefined.MatchString(printed[unit]):
		case err != nil || word != "" || math.Abs(x) > 1e100:
			return nil, fmt.Errorf("it printed %.60q for %s, which is not a plain number", printed[unit], unit)
		default:
			metrics[unit] = x
		}
	}
	return metrics, nil
}
