package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
)

// planFlags name many series, through comma lists.
type planFlags struct {
	startFlags
	programFlags
	plan   catalog.Plan
	hashes []string
	set    *setFlag
	// programFlagNames are those of programFlags.
	programFlagNames []string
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
	f.programFlagNames = f.addPrograms(cmd)
	return f
}

// open returns the series that the flags name, of each program in turn. memory is the limit on one.
func (f *planFlags) open(cmd *cobra.Command, memory int64) (all []series.Entry, err error) {
	p, err := f.readPlan(cmd)
	if err != nil {
		return nil, err
	}
	opened, err := f.openPrograms(cmd, memory)
	for i := 0; err == nil && i < len(opened); i++ {
		var entries []series.Entry
		entries, err = f.entries(cmd, p, f.set, opened[i])
		all = append(all, entries...)
	}
	return all, err
}

// entries returns a program's series of a plan, over any set.
func (f *startFlags) entries(cmd *cobra.Command, plan catalog.Plan, set *setFlag, program *programs.Program) (all []series.Entry, err error) {
	p := series.Plan{Plan: plan, Drawn: f.diagram != nil}
	p.FromFirstSearch = !set.given(cmd) && cmd.Name() != "search" && cmd.Name() != "check" // those two are after its move
	if set.given(cmd) {
		p.OpenSet = func(board catalog.Setup) (*positions.Set, error) { return set.open(cmd, board) }
		if p.SetFile, _, err = set.read(cmd); err != nil {
			return nil, err
		}
	}
	all, err = p.Entries(cmd.Context(), program)
	if i := slices.IndexFunc(all, func(e series.Entry) bool { return e.State == nil }); i >= 0 && !f.warnedOfRules && !program.Traits().NoRules {
		f.warnedOfRules = true
		warn(cmd, fmt.Sprintf("plybench does not know the rules of %.60q, only of %s: it passes positions on as they are, and leaves out the game cutoff and the check", all[i].Setup.Game, gameNames()))
	}
	return all, f.locate(err)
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
