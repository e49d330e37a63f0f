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
	programFlags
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
	flags.StringSliceVar(&f.plan.Games, "game", nil, "the `GAMES`: "+gameNames()+", or any name with a program of your own (default "+games+")")
	flags.StringSliceVar(&f.plan.Sizes, "size", nil, "the `SIZES`, each WxH or N (default "+sizes+")")
	cmd.Annotations = map[string]string{takesSwitches: listsOfValues}
	f.add(cmd)
	f.set = addSetFlag(cmd)
	flags.StringSliceVar(&f.plan.Algos, "algo", nil, "the `ALGORITHMS`: "+algorithmNames()+" (default "+algos+")")
	flags.StringSliceVar(&f.plan.Evals, "eval", nil, "the `EVALUATIONS`; "+evaluationNames())
	flags.IntSliceVar(&f.plan.Threads, "threads", nil, "the `COUNTS` of threads, for "+parallelNames()+" (default 1)")
	flags.StringSliceVar(&f.hashes, "hash", nil, hashUsage()+", or several `SIZES` (default 64MiB)")
	flags.StringSliceVar(&f.plan.Without, "without", nil, withoutUsage()+"; or none")
	f.addProgram(cmd)
	flags.StringVar(&f.spec.Name, "program", "", "the `NAME` of your program in the results (default that of its file)")
	return f
}

// open returns the series that the flags name. memory is the limit of a user's program.
func (f *planFlags) open(cmd *cobra.Command, memory int64) (entries []plan.Entry, err error) {
	p, err := f.readPlan(cmd)
	if err == nil {
		err = f.openProgram(cmd, memory)
	}
	if err == nil {
		p, err = plan.Narrow(cmd.Context(), p, f.theirs, f.set.given(cmd), cmd.Flags().Changed("position-file"))
	}
	if err != nil {
		return nil, err
	}
	if f.set.given(cmd) {
		entries, err = f.openOverSets(cmd, p)
	} else {
		entries, err = plan.Entries(p, f.theirs)
	}
	if err != nil || f.theirs == nil {
		return entries, f.locate(err)
	}
	for _, name := range p.Games {
		if !plan.KnowsRules(name) {
			warn(cmd, fmt.Sprintf("plybench does not know the rules of %.60q, only of %s: it passes positions on as they are, and leaves out the game cutoff and the check", name, gameNames()))
		}
	}
	err = plan.Reaches(entries, f.theirs)
	for i := 0; err == nil && f.theirs.AsEngine != nil && i < len(entries); i++ {
		err = f.theirs.AsEngine.Admit(cmd.Context(), entries[i].Request(1, 0))
	}
	return entries, err
}

func (f *planFlags) readPlan(cmd *cobra.Command) (p catalog.Plan, err error) {
	p = f.plan
	p.Switches = givenSwitches(cmd)
	for _, text := range f.hashes {
		bytes, err := parseMemory(strings.TrimSpace(text))
		if err != nil {
			return p, fmt.Errorf("--hash %q %w", text, err)
		}
		if err := checkHash(bytes); err != nil {
			return p, err
		}
		p.TableBytes = append(p.TableBytes, bytes)
	}
	f.setup.Game, f.setup.Size = strings.Join(p.Games, ","), strings.Join(p.Sizes, ",") // the plan replaces both
	p.Start, err = f.read(cmd)
	if err != nil {
		return p, err
	}
	for name, list := range map[string][]string{"game": p.Games, "size": p.Sizes, "algo": p.Algos, "eval": p.Evals} {
		for i := range list {
			list[i] = strings.TrimSpace(list[i])
		}
		if slices.Contains(list, "") {
			return p, fmt.Errorf("--%s has an empty entry", name)
		}
	}
	if slices.ContainsFunc(p.Threads, func(n int) bool { return n < 1 }) {
		return p, fmt.Errorf("--threads must be from 1 to %d", search.MaxThreads)
	}
	return p, nil
}

func (f *planFlags) openOverSets(cmd *cobra.Command, p catalog.Plan) ([]plan.Entry, error) {
	lines, _, err := f.set.read(cmd)
	if err != nil {
		return nil, err
	}
	return plan.OverSets(p, f.theirs, lines, func(board catalog.Setup) (*positions.Set, error) {
		set, err := f.set.open(cmd, board)
		if err != nil {
			return nil, err
		}
		return plan.CleanSet(cmd.Context(), set, board.Game, f.theirs)
	})
}
