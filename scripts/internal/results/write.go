package results

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

// Package is the "pkg:" of our results, the same as under "go test".
const Package = "github.com/plybench/plybench/bench"

// BenchmarkPrefix starts the name in a result line.
const BenchmarkPrefix = "Benchmark"

// The units that commands add to those of package bench.
const (
	UnitResident = "peak-rss-bytes"
	// UnitWall is the time that the system saw, beside a program's own.
	UnitWall = "wall-ns/op"

	UnitPlies   = "plies"
	UnitElo     = "elo"
	UnitEloLow  = "elo-low"
	UnitEloHigh = "elo-high"
	UnitWins    = "wins"
	UnitDraws   = "draws"
	UnitLosses  = "losses"
	UnitLate    = "late-moves"
)

// CountUnits are the same in every run on one thread.
var CountUnits = []string{bench.UnitNodes, bench.UnitExpanded, bench.UnitPeak}

// FileName is the name of the raw results in a run's folder.
const FileName = "bench.txt"

// Preamble returns the first lines of a run that starts here and now.
func Preamble(settings Settings, remark string) string {
	run := Run{
		Format: Format, Commit: machine.Build(), Go: runtime.Version(), Started: time.Now().UTC().Truncate(time.Second),
		Cores: runtime.NumCPU(), Memory: machine.Memory(), Settings: settings, Remark: remark,
	}
	header := Header(machine.This())
	if settings.Positions > 0 { // counts differ between positions, so benchstat must not take them as exact
		header = strings.TrimSuffix(header, exactUnits)
	}
	return header + Lines(Note{Run: &run})
}

// Header returns the lines that start a run: those that "go test" prints, and
// the declarations of our units.
func Header(m Machine) string {
	header := fmt.Sprintf("goos: %s\ngoarch: %s\npkg: %s\n", m.OS, m.Arch, Package)
	if m.CPU != "" {
		header += "cpu: " + m.CPU + "\n"
	}
	return header + exactUnits
}

const exactUnits = bench.UnitLines + "Unit " + bench.UnitValue + " assume=exact\n"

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
