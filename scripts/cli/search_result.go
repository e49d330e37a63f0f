package cli

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// searchResult is what a search found, and what that cost. A figure that cannot be seen is nil.
type searchResult struct {
	// Player is the class or the function that was taken from a user's program.
	Player    string   `json:"player,omitempty"`
	Move      string   `json:"move"`
	Value     *float64 `json:"value,omitempty"`
	Depth     int      `json:"depth"`
	Nodes     *uint64  `json:"nodes,omitempty"`
	Expanded  *uint64  `json:"expanded,omitempty"`
	PeakNodes *uint64  `json:"peak_nodes,omitempty"`
	// TableBytes is 0 for a search without a transposition table.
	TableBytes int64    `json:"table_bytes"`
	Seconds    float64  `json:"seconds"`
	PV         []string `json:"pv"`
	Proven     bool     `json:"proven"`
	// Metrics are those that have no field above, by unit.
	Metrics map[string]float64 `json:"metrics,omitempty"`
	Stats   *searchStats       `json:"stats,omitempty"`

	// ours says that the value is on our scale, on which a win shows how far away it is.
	ours bool
}

func describeSearch(o series.Outcome, state catalog.State) searchResult {
	count := func(unit string) *uint64 {
		if n, seen := o.Lookup(unit); seen {
			return new(uint64(n))
		}
		return nil
	}
	r := searchResult{
		Move: o.Move, Depth: cmp.Or(o.Depth, o.Cutoff), Nodes: count(bench.UnitNodes), Expanded: count(bench.UnitExpanded), PeakNodes: count(bench.UnitPeak),
		TableBytes: int64(o.Value(bench.UnitTable)), Seconds: o.Seconds(), PV: strings.Fields(o.Move), Proven: o.Proven, Metrics: map[string]float64{},
	}
	if r.ours = o.Runs > 0; r.ours {
		r.Depth, r.PV = o.Depth, catalog.NameLine(state, o.Line)
		r.Move = strings.Join(r.PV[:min(1, len(r.PV))], "")
	}
	if value, seen := o.Lookup(bench.UnitValue); seen && !math.IsInf(value, 0) { // JSON has no infinity
		r.Value = &value
	}
	for _, m := range o.Metrics {
		if !bench.LookupUnit(m.Unit).Routine {
			r.Metrics[m.Unit] = m.Value
		}
	}
	if o.Stats != nil {
		r.Stats = describeStats(o.Stats)
	}
	return r
}

func (r searchResult) nodes() uint64 { return *cmp.Or(r.Nodes, new(uint64)) }

func (r searchResult) valueText() string {
	if r.Value == nil {
		return ""
	}
	return strconv.FormatFloat(*r.Value, 'f', -1, 64)
}

func (r searchResult) print(cmd *cobra.Command, entry series.Entry, depthless bool) {
	state := entry.State
	row := func(label, text string) {
		if text != "" {
			printf(cmd, "%-9s %s\n", label, human.Printable(text))
		}
	}
	count := func(label string, n *uint64, suffix string) {
		if n != nil {
			row(label, human.Count(float64(*n))+suffix)
		}
	}
	value, depth, took := r.valueText(), strconv.Itoa(r.Depth), human.Seconds(r.Seconds)
	if value != "" && state != nil {
		value += " for " + state.Mover().String()
	}
	if r.ours && r.Proven {
		value += " (" + summary.Worth(state.Mover(), game.Value(*r.Value), game.Value(*r.Value)) + ")"
	}
	if depthless {
		depth = "none; a node is one playout"
	}
	if r.Nodes != nil {
		took += " (" + summary.Speed(*r.Nodes, r.Seconds) + ")"
	}
	row("player", r.Player)
	if !entry.Program.Traits().NoRules {
		row("move", cmp.Or(r.Move, "none"))
	}
	row("value", value)
	if entry.TakesDepth() {
		row("depth", depth)
	}
	if r.ours {
		row("line", strings.Join(r.PV, " "))
	}
	count("nodes", r.Nodes, "")
	count("expanded", r.Expanded, "")
	count("peak", r.PeakNodes, " nodes")
	if r.TableBytes > 0 {
		row("table", human.Bytes(float64(r.TableBytes)))
	}
	row("time", took)
	for _, unit := range slices.Sorted(maps.Keys(r.Metrics)) {
		row(bench.LookupUnit(unit).Label, strconv.FormatFloat(r.Metrics[unit], 'g', -1, 64))
	}
	if r.Stats != nil {
		printf(cmd, "\n%s", summary.Stats(r.Stats.Source))
	}
}
