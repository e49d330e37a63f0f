package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
)

func searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search (--depth D | --time T)",
		Short: "Run one search, ours or your own, and print its move, value and counts",
		Example: `  plybench search --depth 8 --moves "d5 e5"
  plybench search --game fanorona --algo pvs --time 2s
  plybench search --player mine.py --depth 4
  plybench search --player mine.py --call 'minimax(Board(size), depth)' --size 6 --depth 4`,
		Args: noArguments,
	}
	s := searcher{cmd: cmd}
	intFlag(cmd, &s.depth, "depth", 0, search.MaxDepth, "the cutoff in plies; with --time, the deepest to try")
	durationFlag(cmd, &s.time, "time", "deepen until this much time has passed")
	cmd.Flags().BoolVar(&s.stats, "stats", false, "also show the nodes by ply, the cutoffs and the use of the table, which slows the search")
	flags, asJSON := addOneSearch(cmd), jsonFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		defer flags.host.Close()
		entry, err := flags.entry(cmd)
		if err != nil {
			return err
		}
		algorithm, hasDepth := programs.AlgorithmOf(entry.Program.Spec), cmd.Flags().Changed("depth")
		switch {
		case hasDepth && algorithm.Depthless:
			return algorithm.CheckDepth()
		case s.time == 0 && algorithm.Depthless:
			return fmt.Errorf("%s has no depth, so search needs --time", algorithm.Name)
		case s.stats && algorithm.Depthless:
			return fmt.Errorf("%s has no plies or cutoffs for --stats to count", algorithm.Name)
		case !hasDepth && s.time == 0 && entry.TakesDepth():
			return errors.New("search needs --depth or --time")
		case hasDepth && s.depth == 0 && !entry.Program.Traits().FromCatalog:
			return errors.New("--depth must be at least 1 for a program of your own, as many take 0 for no cutoff")
		case hasDepth && s.depth == 0:
			s.time = 0
		}
		if entry.Set != nil {
			return s.overSet(entry, *asJSON)
		}
		found, err := s.search(entry)
		if err != nil {
			return err
		}
		return show(cmd, *asJSON, found, func() { found.print(cmd, entry, algorithm.Depthless) })
	}
	return cmd
}

// searcher is how to search.
type searcher struct {
	cmd   *cobra.Command
	depth int
	time  time.Duration
	stats bool
	// warned holds what has been said, so that a set does not repeat it.
	warned string
}

func (s *searcher) search(entry series.Entry) (searchResult, error) {
	o, err := entry.SearchOnce(s.cmd.Context(), s.depth, s.time, s.stats)
	switch {
	case err != nil:
		return searchResult{}, err
	case o.Stop != nil:
		return searchResult{}, fmt.Errorf("it %s", o.Stop)
	case s.stats && (o.Stats == nil || len(o.Stats.Plies) == 0):
		return searchResult{}, errors.New("this algorithm keeps no statistics for --stats to show")
	case o.Warning != "" && o.Warning != s.warned:
		s.warned = o.Warning
		warn(s.cmd, o.Warning)
	}
	found := describeSearch(o, entry.State)
	found.Player = entry.Program.Traits().Search(entry.Method.Algo).Name
	return found, nil
}

// overSet prints each result as it comes, in columns of fixed widths.
func (s *searcher) overSet(entry series.Entry, asJSON bool) error {
	var rows summary.SearchRows
	var stats search.Stats
	list := startList(s.cmd, asJSON, rows.Heading())
	defer list.end()
	for i, line := range entry.Set.Lines {
		alone, err := entry.At(i)
		if err != nil {
			return err
		}
		found, err := s.search(alone)
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Set.Where(i), err)
		}
		if found.Stats != nil {
			stats.Add(found.Stats.Source)
		}
		list.add(struct {
			Line int `json:"line"`
			madePosition
			searchResult
		}{line.Number, describePosition(alone.State, line), found}, rows.Add(line.Number, found.Depth, found.valueText(), found.nodes(), found.Seconds, found.Move))
	}
	if !asJSON {
		printf(s.cmd, "%s", rows.Total())
	}
	if !asJSON && s.stats {
		printf(s.cmd, "\n%s", summary.Stats(&stats))
	}
	return nil
}
