package record

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/internal/metric"
)

// Package is the "pkg:" of our results, the same as under "go test".
const Package = "github.com/plybench/plybench/bench"

// Header returns the lines that start a run: those that "go test" prints, and
// the declarations of our units.
func Header(m Machine) string {
	header := fmt.Sprintf("goos: %s\ngoarch: %s\npkg: %s\n", m.OS, m.Arch, Package)
	if m.CPU != "" {
		header += "cpu: " + m.CPU + "\n"
	}
	return header + metric.Declarations
}

// Suffix returns what "go test" would put after a name in this process.
func Suffix() string {
	if procs := runtime.GOMAXPROCS(0); procs > 1 {
		return "-" + strconv.Itoa(procs)
	}
	return ""
}

// NameAt returns the name of a series' benchmark at one depth.
func NameAt(series string, depth int) string {
	return series + "/" + DepthKey + "=" + strconv.Itoa(depth)
}

// Readings returns what "go test" would report for a sample.
func Readings(s bench.Sample) []metric.Reading {
	readings := []metric.Reading{{Value: float64(s.Elapsed) / float64(s.Runs), Unit: metric.Time}}
	readings = append(readings, metric.OfSearch(s.Counts, s.TableBytes)...)
	return append(readings, metric.Reading{Value: float64(s.Bytes), Unit: metric.Bytes}, metric.Reading{Value: float64(s.Allocs), Unit: metric.Allocs})
}

// ResultLine returns one sample as a line. name includes any suffix.
func ResultLine(name string, runs int, readings []metric.Reading) string {
	var line strings.Builder
	fmt.Fprintf(&line, "%s%s\t%8d", benchmarkPrefix, name, runs)
	for _, r := range readings {
		value := strconv.FormatFloat(r.Value, 'f', 0, 64)
		if r.Value < 1000 && r.Value > -1000 {
			value = strconv.FormatFloat(r.Value, 'g', 4, 64)
		}
		fmt.Fprintf(&line, "\t%10s %s", value, r.Unit)
	}
	return line.String() + "\n"
}
