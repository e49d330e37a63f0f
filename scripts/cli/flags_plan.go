package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
)

// planFlags name many series, through comma lists.
type planFlags struct {
	startFlags
	plan catalog.Plan
	hash int64
}

func addPlanFlags(cmd *cobra.Command, wide bool) *planFlags {
	f := &planFlags{plan: catalog.Plan{Study: wide}, hash: search.DefaultTableBytes}
	games, sizes, algos := strings.Join(f.plan.GameNames(), ","), usualSizes(), strings.Join(f.plan.Algorithms(false), ",")
	if wide {
		sizes, algos = "several for each game", algos+"; on the usual boards, "+strings.Join(f.plan.Algorithms(true), ",")
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.plan.Games, "game", nil, "the `GAMES`: "+gameNames()+" (default "+games+")")
	flags.StringSliceVar(&f.plan.Sizes, "size", nil, "the `SIZES`, each WxH or N (default "+sizes+")")
	cmd.Annotations = map[string]string{takesSwitches: listsOfValues}
	f.add(cmd)
	flags.StringSliceVar(&f.plan.Algos, "algo", nil, "the `ALGORITHMS`: "+algorithmNames()+" (default "+algos+")")
	flags.StringSliceVar(&f.plan.Evals, "eval", nil, "the `EVALUATIONS`; "+evaluationNames())
	flags.IntSliceVar(&f.plan.Threads, "threads", nil, "the `COUNTS` of threads, for "+parallelNames()+" (default 1)")
	bytesFlag(cmd, &f.hash, "hash", hashUsage())
	flags.StringSliceVar(&f.plan.Without, "without", nil, withoutUsage()+"; or none")
	return f
}

// open returns the series that the flags name.
func (f *planFlags) open(cmd *cobra.Command) (entries []plan.Entry, err error) {
	p := f.plan
	p.Switches, p.TableBytes = givenSwitches(cmd), []int64{f.hash}
	if p.Foreign && !cmd.Flags().Changed("hash") {
		p.TableBytes = nil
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
	entries, err = plan.Entries(p)
	return entries, cmp.Or(f.locate(err), checkHash(f.hash))
}
