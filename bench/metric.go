package bench

import "github.com/plybench/plybench/core/search"

// The units of a search's result line.
const (
	UnitTime     = "ns/op"
	UnitNodes    = "nodes/op"
	UnitExpanded = "expanded/op"
	UnitPeak     = "peak-nodes"
	UnitTable    = "table-bytes"
	UnitBytes    = "B/op"
	UnitAllocs   = "allocs/op"
	// UnitValue is the value that the search returned. It is no cost: it may be zero or
	// negative, and neither more nor less of it is better.
	UnitValue = "root-value"
)

// UnitLines tells benchstat not to treat the counts as noisy. [Case.Run] prints it, and then
// a line of the same kind for [UnitValue], which is no count.
const UnitLines = "Unit " + UnitNodes + " assume=exact\n" +
	"Unit " + UnitExpanded + " assume=exact\n" +
	"Unit " + UnitPeak + " assume=exact\n" +
	"Unit " + UnitTable + " assume=exact\n"

// Metric is one value of a result line. Its Unit has no spaces.
type Metric struct {
	Value float64
	Unit  string
}

// Metrics returns all that "go test" would report for s, with the time first.
func (s Sample) Metrics() []Metric {
	metrics := []Metric{{float64(s.Elapsed) / float64(s.Runs), UnitTime}}
	metrics = append(metrics, searchMetrics(s.Result, s.TableBytes)...)
	metrics = append(metrics, s.Custom...)
	return append(metrics, Metric{float64(s.Bytes), UnitBytes}, Metric{float64(s.Allocs), UnitAllocs})
}

// searchMetrics are those that every search adds to time and allocations.
func searchMetrics(r search.Result, tableBytes int64) []Metric {
	metrics := []Metric{{float64(r.Nodes), UnitNodes}, {float64(r.Expanded), UnitExpanded}, {float64(r.PeakNodes), UnitPeak}}
	if tableBytes > 0 {
		metrics = append(metrics, Metric{float64(tableBytes), UnitTable})
	}
	return append(metrics, Metric{float64(r.Value), UnitValue})
}
