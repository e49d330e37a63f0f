// Package metric names the units of a search's results, for those who write
// them and those who read them.
package metric

import "github.com/plybench/plybench/core/search"

// The units in a result line.
const (
	Time     = "ns/op"
	Nodes    = "nodes/op"
	Expanded = "expanded/op"
	Peak     = "peak-nodes"
	Table    = "table-bytes"
	Resident = "peak-rss-bytes"
	Bytes    = "B/op"
	Allocs   = "allocs/op"
)

// The units in the result line of a match, beside the time of a move.
const (
	Plies   = "plies"
	Elo     = "elo"
	EloLow  = "elo-low"
	EloHigh = "elo-high"
	Wins    = "wins"
	Draws   = "draws"
	Losses  = "losses"
	Late    = "late-moves"
)

// Counts are the units that are the same in every run on one thread.
var Counts = []string{Nodes, Expanded, Peak}

// Declarations tells benchstat not to treat the counts as noisy.
const Declarations = "Unit " + Nodes + " assume=exact\nUnit " + Expanded + " assume=exact\nUnit " + Peak + " assume=exact\n" +
	"Unit " + Table + " assume=exact\n"

// Reading is one value of a result line.
type Reading struct {
	Value float64
	Unit  string
}

// OfSearch returns the readings that a search adds to time and allocations.
func OfSearch(counts search.Counts, tableBytes int64) []Reading {
	readings := []Reading{{float64(counts.Nodes), Nodes}, {float64(counts.Expanded), Expanded}, {float64(counts.PeakNodes), Peak}}
	if tableBytes > 0 {
		readings = append(readings, Reading{float64(tableBytes), Table})
	}
	return readings
}
