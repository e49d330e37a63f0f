package results

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench"
)

// Package is the "pkg:" of our results, the same as under "go test".
const Package = "github.com/plybench/plybench/bench"

// BenchmarkPrefix starts the name in a result line.
const BenchmarkPrefix = "Benchmark"

// The units of a match.
const (
	UnitPlies   = "plies"
	UnitElo     = "elo"
	UnitEloLow  = "elo-low"
	UnitEloHigh = "elo-high"
	UnitWins    = "wins"
	UnitDraws   = "draws"
	UnitLosses  = "losses"
	UnitLate    = "late-moves"
)

// FileName is the name of the raw results in a run's folder.
const FileName = "bench.txt"

// Header returns the lines that start a run: those that "go test" prints, and
// the declarations of our units.
func Header(m Machine) string {
	header := fmt.Sprintf("goos: %s\ngoarch: %s\npkg: %s\n", m.OS, m.Arch, Package)
	if m.CPU != "" {
		header += "cpu: " + m.CPU + "\n"
	}
	return header + bench.UnitLines()
}

// ResultLine returns one sample as a line. name includes any suffix.
func ResultLine(name string, runs int, metrics []bench.Metric) string {
	var line strings.Builder
	fmt.Fprintf(&line, "%s%s\t%8d", BenchmarkPrefix, name, runs)
	for _, r := range metrics {
		value := strconv.FormatFloat(r.Value, 'f', 0, 64)
		if r.Value < 1000 && r.Value > -1000 {
			value = strconv.FormatFloat(r.Value, 'g', 4, 64)
		}
		fmt.Fprintf(&line, "\t%10s %s", value, r.Unit)
	}
	return line.String() + "\n"
}
