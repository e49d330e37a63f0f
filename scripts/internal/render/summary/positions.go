package summary

import (
	"cmp"
	"fmt"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Speed says how fast a search went.
func Speed(nodes uint64, seconds float64) string {
	return human.Figure(float64(nodes)/max(seconds, 1e-9)) + " nodes a second"
}

// cost is that of the searches of a set so far.
type cost struct {
	nodes   uint64
	seconds float64
}

func (c *cost) add(nodes uint64, seconds float64) {
	c.nodes += nodes
	c.seconds += seconds
}

// SearchRows lays out the searches of a set. Its columns have fixed widths, so that each row
// can be printed as it comes.
type SearchRows struct{ sum cost }

const searchRow = "%5v  %5v  %6v  %15v  %9v  %v\n"

// Heading returns the first row.
func (*SearchRows) Heading() string {
	return fmt.Sprintf(searchRow, "line", "depth", "value", "nodes", "time", "move")
}

// Add returns the row of a line of the set, and counts it towards the total.
func (r *SearchRows) Add(line, depth int, value string, nodes uint64, seconds float64, move string) string {
	r.sum.add(nodes, seconds)
	count := ""
	if nodes > 0 { // or else they cannot be seen
		count = human.Count(float64(nodes))
	}
	return fmt.Sprintf(searchRow, line, depth, value, count, human.Seconds(seconds), cmp.Or(move, "none"))
}

// Total returns the last row.
func (r *SearchRows) Total() string {
	if r.sum.nodes == 0 {
		return fmt.Sprintf(searchRow, "all", "", "", "", human.Seconds(r.sum.seconds), "")
	}
	return fmt.Sprintf(searchRow, "all", "", "", human.Count(float64(r.sum.nodes)), human.Seconds(r.sum.seconds), Speed(r.sum.nodes, r.sum.seconds))
}

// SolveRows is [SearchRows] for the solver.
type SolveRows struct{ sum cost }

const solveRow = "%5v  %6v  %15v  %9v  %-8v  %v\n"

// Heading returns the first row.
func (*SolveRows) Heading() string {
	return fmt.Sprintf(solveRow, "line", "value", "nodes", "time", "move", "result")
}

// Add returns the row of a line of the set, and counts it towards the total. worth is from [Worth] or [Winner].
func (r *SolveRows) Add(line int, value string, nodes uint64, seconds float64, move, worth string) string {
	r.sum.add(nodes, seconds)
	return fmt.Sprintf(solveRow, line, value, human.Count(float64(nodes)), human.Seconds(seconds), cmp.Or(move, "none"), worth)
}

// Total returns the last row.
func (r *SolveRows) Total() string {
	return fmt.Sprintf(solveRow, "all", "", human.Count(float64(r.sum.nodes)), human.Seconds(r.sum.seconds), "", Speed(r.sum.nodes, r.sum.seconds))
}
