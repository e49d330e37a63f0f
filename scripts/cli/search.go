package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

type searchResult struct {
	Move      string     `json:"move"`
	Value     game.Value `json:"value"`
	Depth     int        `json:"depth"`
	Nodes     uint64     `json:"nodes"`
	Expanded  uint64     `json:"expanded"`
	PeakNodes uint64     `json:"peak_nodes"`
	// TableBytes is 0 for a search without a transposition table.
	TableBytes int64        `json:"table_bytes"`
	Seconds    float64      `json:"seconds"`
	PV         []string     `json:"pv"`
	Proven     bool         `json:"proven"`
	Stats      *searchStats `json:"stats,omitempty"`
}

func searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search (--depth D | --time T)",
		Short: "Run one search, and print its move, value and counts",
		Example: `  plybench search --depth 8 --moves "d5 e5"
  plybench search --game fanorona --algo pvs --time 2s`,
		Args: noArguments,
	}
	var r searchRequest
	intFlag(cmd, &r.depth, "depth", 0, search.MaxDepth, "the cutoff in plies; with --time, the deepest to try")
	durationFlag(cmd, &r.limit, "time", "deepen until this much time has passed")
	cmd.Flags().BoolVar(&r.stats, "stats", false, "also show the nodes by ply, the cutoffs and the use of the table, which slows the search")
	flags, set, asJSON := addSearchFlags(cmd), addSetFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		subject, state, err := flags.subject(cmd)
		switch {
		case err != nil:
			return err
		case cmd.Flags().Changed("depth") && flags.checkDepth() != nil:
			return flags.checkDepth()
		case r.limit == 0 && flags.checkDepth() != nil:
			return fmt.Errorf("%s has no depth, so search needs --time", flags.method.Algo)
		case r.stats && flags.checkDepth() != nil:
			return fmt.Errorf("%s has no plies or cutoffs for --stats to count", flags.method.Algo)
		case !cmd.Flags().Changed("depth") && r.limit == 0:
			return errors.New("search needs --depth or --time")
		case !cmd.Flags().Changed("depth"):
			r.depth = search.MaxDepth
		}
		r.cmd, r.treeBytes = cmd, flags.method.TreeBytes
		if set.given(cmd) {
			all, err := set.openFrom(cmd, state)
			if err != nil {
				return err
			}
			return r.overSet(subject, all, *asJSON)
		}
		found, err := r.run(subject, state)
		if err != nil {
			return err
		}
		return show(cmd, *asJSON, found, func() { found.print(cmd, state.Mover(), flags.checkDepth() != nil) })
	}
	return cmd
}

type searchRequest struct {
	cmd       *cobra.Command
	depth     int
	limit     time.Duration
	treeBytes int64
	stats     bool
}

func (r searchRequest) run(subject catalog.Subject, state catalog.State) (searchResult, error) {
	var stats search.Stats
	if r.stats {
		subject = subject.Counting(&stats)
	}
	found, elapsed, err := runSearch(r.cmd.Context(), subject, r.depth, r.limit)
	if errors.Is(err, search.ErrTreeTooLarge) {
		err = fmt.Errorf("%w (--memory %s) after %s nodes", err, units.Bytes(float64(r.treeBytes)), units.Count(float64(found.Nodes)))
		if found.Depth > 0 { // it was deepening, and has an answer
			warn(r.cmd, fmt.Sprintf("at depth %d %v", found.Depth+1, err))
			err = nil
		}
	}
	if err != nil {
		return searchResult{}, err
	}
	result := searchResult{
		Value: found.Value, Depth: found.Depth, Nodes: found.Nodes, Expanded: found.Expanded, PeakNodes: found.PeakNodes,
		TableBytes: subject.TableBytes(), Seconds: elapsed.Seconds(), PV: catalog.NameLine(state, found.PV), Proven: found.Proven,
	}
	if len(result.PV) > 0 {
		result.Move = result.PV[0]
	}
	if r.stats && len(stats.Plies) == 0 {
		return result, errors.New("this algorithm keeps no statistics for --stats to show")
	} else if r.stats {
		result.Stats = describeStats(&stats)
	}
	return result, nil
}

// overSet prints each result as it comes, in columns of fixed widths.
func (r searchRequest) overSet(subject catalog.Subject, set *positions.Set, asJSON bool) error {
	if err := subject.Prepare(); err != nil {
		return err
	}
	searchAt := func(state catalog.State) (searchResult, error) {
		here, err := subject.At(state)
		if err != nil {
			return searchResult{}, err
		}
		return r.run(here, state)
	}
	if asJSON {
		return showEach(r.cmd, set, func(i int, state catalog.State) (any, error) {
			found, err := searchAt(state)
			return struct {
				Line int `json:"line"`
				madePosition
				searchResult
			}{set.Lines[i].Number, describePosition(state), found}, err
		})
	}
	const row = "%5v  %5v  %6v  %15v  %9v  %v\n"
	printf(r.cmd, row, "line", "depth", "value", "nodes", "time", "move")
	var nodes, seconds float64
	var stats search.Stats
	err := set.Each(r.cmd.Context(), func(i int, state catalog.State) error {
		found, err := searchAt(state)
		if err == nil {
			printf(r.cmd, row, set.Lines[i].Number, found.Depth, found.Value, units.Count(float64(found.Nodes)), units.Seconds(found.Seconds), cmp.Or(found.Move, "none"))
			nodes, seconds = nodes+float64(found.Nodes), seconds+found.Seconds
		}
		if found.Stats != nil {
			stats.Add(found.Stats.source)
		}
		return err
	})
	if err == nil {
		printf(r.cmd, row, "all", "", "", units.Count(nodes), units.Seconds(seconds), units.Figure(nodes/max(seconds, 1e-9))+" nodes a second")
	}
	if err == nil && r.stats {
		printf(r.cmd, "\n%s", summary.Stats(&stats))
	}
	return err
}

func runSearch(ctx context.Context, subject catalog.Subject, depth int, limit time.Duration) (search.Result, time.Duration, error) {
	if limit == 0 {
		sample, err := subject.Measure(ctx, depth, 0)
		return sample.Result, sample.Elapsed, err
	}
	elapsed := bench.Stopwatch()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	result, err := subject.Deepen(ctx, depth)
	return result, elapsed(), err
}

func (r searchResult) print(cmd *cobra.Command, mover game.Side, depthless bool) {
	move, worth, depth := r.Move, "", strconv.Itoa(r.Depth)
	if depthless {
		depth = "none; a node is one playout"
	}
	if move == "" {
		move = "none"
	}
	if r.Proven {
		worth = " (" + summary.Worth(mover, r.Value, r.Value) + ")"
	}
	printf(cmd, "move      %s\nvalue     %d for %s%s\ndepth     %s\nline      %s\n", move, r.Value, mover, worth, depth, strings.Join(r.PV, " "))
	printf(cmd, "nodes     %s\nexpanded  %s\npeak      %s nodes\n", units.Count(float64(r.Nodes)), units.Count(float64(r.Expanded)), units.Count(float64(r.PeakNodes)))
	if r.TableBytes > 0 {
		printf(cmd, "table     %s\n", units.Bytes(float64(r.TableBytes)))
	}
	printf(cmd, "time      %s (%s nodes a second)\n", units.Seconds(r.Seconds), units.Figure(float64(r.Nodes)/max(r.Seconds, 1e-9)))
	if r.Stats != nil {
		printf(cmd, "\n%s", summary.Stats(r.Stats.source))
	}
}
