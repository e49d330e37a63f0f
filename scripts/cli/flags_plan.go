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
	plan plan.Plan
}

func addPlanFlags(cmd *cobra.Command, wide bool) *planFlags {
	f := &planFlags{plan: plan.Plan{Study: wide, TableBytes: search.DefaultTableBytes}}
	games, sizes, algos := catalog.Games()[0].Name, usualSizes(), strings.Join(plan.DefaultAlgos, ",")
	if wide {
		games, sizes = strings.Join(plan.StudyGames(), ","), "several for each game"
		algos = fmt.Sprintf("%s, and %s on the usual boards", strings.Join(plan.StudyAlgos, ","), strings.Join(plan.UsualBoardAlgos, ","))
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.plan.Games, "game", nil, "the `GAMES`: "+gameNames()+" (default "+games+")")
	flags.StringSliceVar(&f.plan.Sizes, "size", nil, "the `SIZES`, each WxH or N (default "+sizes+")")
	cmd.Annotations = map[string]string{takesSwitches: listsOfValues}
	f.add(cmd)
	flags.StringSliceVar(&f.plan.Algos, "algo", nil, "the `ALGORITHMS`: "+algorithmNames()+" (default "+algos+")")
	flags.StringSliceVar(&f.plan.Evals, "eval", nil, "the `EVALUATIONS`; "+evaluationNames())
	flags.IntSliceVar(&f.plan.Threads, "threads", nil, "the `COUNTS` of threads, for "+parallelNames()+" (default 1)")
	bytesFlag(cmd, &f.plan.TableBytes, "hash", hashUsage())
	flags.StringSliceVar(&f.plan.Without, "without", nil, withoutUsage()+"; or none")
	return f
}

// open returns the series that the flags name.
func (f *planFlags) open(cmd *cobra.Command) (entries []plan.Entry, err error) {
	p := f.plan
	p.Switches = givenSwitches(cmd)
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
	entries, err = p.Entries()
	return entries, cmp.Or(f.locate(err), checkHash(p.TableBytes))
}
