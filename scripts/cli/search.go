package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/searching"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

func searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search (--depth D | --time T)",
		Short: "Run one search, and print its move, value and counts",
		Example: `  plybench search --depth 8 --moves "d5 e5"
  plybench search --game fanorona --algo pvs --time 2s`,
		Args: noArguments,
	}
	var r searchRequest
	intFlag(cmd, &r.Depth, "depth", 0, search.MaxDepth, "the cutoff in plies; with --time, the deepest to try")
	durationFlag(cmd, &r.Limit, "time", "deepen until this much time has passed")
	cmd.Flags().BoolVar(&r.Stats, "stats", false, "also show the nodes by ply, the cutoffs and the use of the table, which slows the search")
	flags, set, asJSON := addSearchFlags(cmd), addSetFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		subject, state, err := flags.subject(cmd)
		if err != nil {
			return err
		}
		noDepth := flags.checkDepth()
		switch {
		case cmd.Flags().Changed("depth") && noDepth != nil:
			return noDepth
		case r.Limit == 0 && noDepth != nil:
			return fmt.Errorf("%s has no depth, so search needs --time", flags.method.Algo)
		case r.Stats && noDepth != nil:
			return fmt.Errorf("%s has no plies or cutoffs for --stats to count", flags.method.Algo)
		case !cmd.Flags().Changed("depth") && r.Limit == 0:
			return errors.New("search needs --depth or --time")
		case !cmd.Flags().Changed("depth"):
			r.Depth = search.MaxDepth
		}
		r.cmd, r.TreeBytes = cmd, flags.method.TreeBytes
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
		return show(cmd, *asJSON, found, func() { printSearch(cmd, found, state.Mover(), noDepth != nil) })
	}
	return cmd
}

type searchRequest struct {
	searching.Request
	cmd *cobra.Command
}

func (r searchRequest) run(subject catalog.Subject, state catalog.State) (searching.Result, error) {
	found, err := r.Run(r.cmd.Context(), subject, state)
	if found.Warning != "" {
		warn(r.cmd, found.Warning)
	}
	return found, err
}

// overSet prints each result as it comes, in columns of fixed widths.
func (r searchRequest) overSet(subject catalog.Subject, set *positions.Set, asJSON bool) error {
	if err := subject.Prepare(); err != nil {
		return err
	}
	searchAt := func(state catalog.State) (searching.Result, error) {
		here, err := subject.At(state)
		if err != nil {
			return searching.Result{}, err
		}
		return r.run(here, state)
	}
	if asJSON {
		return showEach(r.cmd, set, func(i int, state catalog.State) (any, error) {
			found, err := searchAt(state)
			return struct {
				Line int `json:"line"`
				madePosition
				searching.Result
			}{set.Lines[i].Number, describePosition(state), found}, err
		})
	}
	var rows summary.SearchRows
	printf(r.cmd, "%s", rows.Heading())
	var stats search.Stats
	err := set.Each(r.cmd.Context(), func(i int, state catalog.State) error {
		found, err := searchAt(state)
		if err == nil {
			printf(r.cmd, "%s", rows.Add(set.Lines[i].Number, found.Depth, found.Value, found.Nodes, found.Seconds, found.Move))
		}
		if found.Stats != nil {
			stats.Add(found.Stats.Source)
		}
		return err
	})
	if err == nil {
		printf(r.cmd, "%s", rows.Total())
	}
	if err == nil && r.Stats {
		printf(r.cmd, "\n%s", summary.Stats(&stats))
	}
	return err
}

func printSearch(cmd *cobra.Command, r searching.Result, mover game.Side, depthless bool) {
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
	printf(cmd, "time      %s (%s)\n", units.Seconds(r.Seconds), summary.Speed(r.Nodes, r.Seconds))
	if r.Stats != nil {
		printf(cmd, "\n%s", summary.Stats(r.Stats.Source))
	}
}
