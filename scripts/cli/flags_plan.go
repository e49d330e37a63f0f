package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
)

// planFlags name many series, through comma lists.
type planFlags struct {
	startFlags
	plan   catalog.Plan
	hashes []string
	set    *setFlag
}

func addPlanFlags(cmd *cobra.Command, wide bool) *planFlags {
	f := &planFlags{plan: catalog.Plan{Study: wide}}
	games, sizes, algos := strings.Join(f.plan.GameNames(), ","), usualSizes(), strings.Join(f.plan.Algorithms(false), ",")
	if wide {
		sizes, algos = "several for each game", algos+"; on the usual boards, "+strings.Join(f.plan.Algorithms(true), ",")
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.plan.Games, "game", nil, "the `GAMES`: "+gameNames()+" (default "+games+")")
	flags.StringSliceVar(&f.plan.Sizes, "size", nil, "the `SIZES`, each WxH or N (default "+sizes+")")
	cmd.Annotations = map[string]string{takesSwitches: listsOfValues}
	f.add(cmd)
	f.set = addSetFlag(cmd)
	flags.StringSliceVar(&f.plan.Algos, "algo", nil, "the `ALGORITHMS`: "+algorithmNames()+" (default "+algos+")")
	flags.StringSliceVar(&f.plan.Evals, "eval", nil, "the `EVALUATIONS`; "+evaluationNames())
	flags.IntSliceVar(&f.plan.Threads, "threads", nil, "the `COUNTS` of threads, for "+parallelNames()+" (default 1)")
	flags.StringSliceVar(&f.hashes, "hash", nil, hashUsage()+", or several `SIZES` (default 64MiB)")
	flags.StringSliceVar(&f.plan.Without, "without", nil, withoutUsage()+"; or none")
	return f
}

// open returns the series that the flags name.
func (f *planFlags) open(cmd *cobra.Command) (entries []plan.Entry, err error) {
	p := f.plan
	p.Switches = givenSwitches(cmd)
	for _, text := range f.hashes {
		bytes, err := parseMemory(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("--hash %q %w", text, err)
		}
		if err := checkHash(bytes); err != nil {
			return nil, err
		}
		p.TableBytes = append(p.TableBytes, bytes)
	}
	f.setup.Game, f.setup.Size = strings.Join(p.Games, ","), strings.Join(p.Sizes, ",") // the plan replaces both
	p.Start, err = f.read(cmd)
	if err != nil {
		return nil, err
	}
	for name, list := range map[string][]string{"game": p.Games, "size": p.Sizes, "algo": p.Algos, "eval": p.Evals} {
		for i := range list {
			list[i] = strings.TrimSpace(list[i])
		}
		if slices.Contains(list, "") {
			return nil, fmt.Errorf("--%s has an empty entry", name)
		}
	}
	if slices.ContainsFunc(p.Threads, func(n int) bool { return n < 1 }) {
		return nil, fmt.Errorf("--threads must be from 1 to %d", search.MaxThreads)
	}
	if f.set.given(cmd) {
		return f.openOverSets(cmd, p)
	}
	entries, err = plan.Entries(p)
	return entries, f.locate(err)
}

// openOverSets keeps to the usual boards, or to the board of a set file, unless told otherwise.
func (f *planFlags) openOverSets(cmd *cobra.Command, p catalog.Plan) ([]plan.Entry, error) {
	lines, _, err := f.set.read(cmd)
	if err != nil {
		return nil, err
	}
	if lines != nil && len(p.Games) == 0 {
		p.Games = []string{catalog.Games()[0].Name}
	}
	if lines != nil && len(p.Sizes) == 0 && p.Start.Position == "" {
		p.Sizes = lines.SizeShown()
	}
	entries, err := plan.Entries(p)
	if err != nil {
		return nil, f.locate(err)
	}
	if p.Study && len(p.Sizes) == 0 && len(p.Switches) == 0 && p.Start.Position == "" {
		entries = slices.DeleteFunc(entries, func(e plan.Entry) bool { return !e.Setup.Usual() })
	}
	return entries, plan.Over(entries, func(board catalog.Setup) (*positions.Set, error) { return f.set.open(cmd, board) })
}
