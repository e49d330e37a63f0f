package forecast

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// The golden file shows any change to the weights, and the bounds refuse one that is clearly for the worse.
func TestACurvePredictsRealCounts(t *testing.T) { checkCurve(t, 0, 3.5, "curve.golden") }

// Repetition can spoil a table, so the intervals of Fanorona's pvs are wider here.
func TestACurvePredictsTheCountsOfASearchWithATable(t *testing.T) {
	checkCurve(t, search.DefaultTableBytes, 4, "curve_with_table.golden")
}

// checkCurve takes the size of table that pvs is said to have, and a bound on the median interval.
func checkCurve(t *testing.T, tableBytes, widest float64, goldenFile string) {
	t.Helper()
	const hidden = 3
	text := golden.Get(t, "counts.txt")
	positions := regexp.MustCompile(`--game (\w+) --size (\w+) --moves "(.*)"`).FindAllStringSubmatch(string(text), -1)
	set, err := resultfile.Read(bytes.NewReader(text), "counts")
	assert.NilError(t, err)
	all, err := set.Series(results.DepthKey)
	assert.NilError(t, err)
	var table strings.Builder
	var misses, widths []float64
	held := 0
	for i, s := range all {
		const searches = 3
		flags := positions[i/searches]
		state, err := catalog.Setup{Game: flags[1], Size: flags[2], Moves: flags[3]}.Open()
		assert.NilError(t, err)
		e := EvidenceOf(s)
		e.Tree = SteadyTree(t.Context(), state)
		truth := e.Measured[len(e.Measured)-hidden:]
		e.Measured = e.Measured[:len(e.Measured)-hidden]
		if s.Key("algo") == "pvs" {
			e.Measured[0].Table = tableBytes
		}
		fmt.Fprintf(&table, "%-26s", results.Label(s.Name))
		for _, actual := range truth {
			d, ok := Predict(e, actual.Depth)
			assert.Assert(t, ok, s.Name)
			fmt.Fprintf(&table, "  %2d: %.2f (%.2f to %5.2f)", d.Depth, d.Nodes/actual.Nodes, d.Low/actual.seconds(), d.High/actual.seconds())
			misses, widths = append(misses, math.Abs(math.Log(d.Nodes/actual.Nodes))), append(widths, d.High/d.Low)
			if d.Low <= actual.seconds() && actual.seconds() <= d.High {
				held++
			}
		}
		table.WriteString("\n")
	}
	miss, width, coverage := math.Exp(stat.Mean(misses, nil)), results.Median(widths), float64(held)/float64(len(misses))
	assert.Check(t, miss < 1.4, "the average prediction is out by a factor of %.2f", miss)
	assert.Check(t, width < widest, "the median interval spans a factor of %.2f", width)
	assert.Check(t, coverage > 0.8, "%.2f of the 90%% intervals hold", coverage)
	golden.Assert(t, "Predicted nodes over the true count, and the interval over the true time, by depth\n"+table.String(), goldenFile)
}

// uneven expands half of its nodes at odd depths and a tenth at even ones, as alpha-beta might.
func uneven(depth int) (nodes, expanded float64) {
	nodes = fourfold(depth)
	return nodes, nodes * []float64{0.1, 0.5}[depth%2]
}

func TestSamplingChargesForExpansionsAndForALargerTable(t *testing.T) {
	pace := func(table float64, depth int) float64 {
		e := series(8, 0, fourfold)
		for i, m := range e.Measured {
			_, e.Measured[i].Expanded = uneven(m.Depth)
			e.Measured[i].Table = table
		}
		nodes, expanded := uneven(depth)
		e.Estimates = []results.Estimate{{Depth: depth, Nodes: nodes, Expanded: expanded}}
		d, _ := Predict(e, depth)
		return d.Seconds / nodes / 1e-6
	}
	even, odd, tabled := pace(0, 12), pace(0, 13), pace(1<<20, 12)
	assert.Check(t, math.Abs(even-1) < 1e-6, "a depth like those measured has %.2f times their pace", even)
	assert.Check(t, odd > 1.5 && odd < 3, "five times the expansions make a node %.2f times as slow", odd)
	assert.Check(t, tabled > 1.1 && tabled < 1.6, "256 times the nodes in a table make each %.2f times as slow", tabled)
}
