package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/machine"
)

const (
	hashUsage    = "the size of the transposition table of pvs and mtdf"
	withoutUsage = "switch off `TECHNIQUES` of pvs and mtdf, joined by +: table, peek, ordering, history, scout, deepening"
)

func algorithmNames() string {
	var names []string
	for _, a := range search.Algorithms() {
		names = append(names, a.Name)
	}
	return strings.Join(names, ", ")
}

func evaluationNames() string {
	var lists []string
	for _, g := range catalog.Games {
		lists = append(lists, g.Name+": "+strings.Join(g.Evaluations, ", "))
	}
	return strings.Join(lists, "; ") + " (default the first)"
}

// checkHash refuses a table that would bring the machine down.
func checkHash(bytes int64) error {
	if most := machine.Memory() * 3 / 4; bytes > most {
		return fmt.Errorf("--hash %s is more than the %s that this machine can spare", human.Bytes(float64(bytes)), human.Bytes(float64(most)))
	}
	return nil
}

// searchFlags name one position and one way to search it.
type searchFlags struct {
	*positionFlags
	method catalog.Method
}

func addSearchFlags(cmd *cobra.Command) *searchFlags {
	f := &searchFlags{addPositionFlags(cmd), catalog.Method{Threads: 1, TableBytes: search.DefaultTableBytes, TreeBytes: machine.Memory() / 2}}
	cmd.Flags().StringVar(&f.method.Algo, "algo", "alphabeta", "the `ALGORITHM`: "+algorithmNames())
	cmd.Flags().StringVar(&f.method.Eval, "eval", "", "the `EVALUATION`; "+evaluationNames())
	intFlag(cmd, &f.method.Threads, "threads", 1, search.MaxThreads, "threads, for minimax, pvs and mtdf")
	bytesFlag(cmd, &f.method.TableBytes, "hash", hashUsage)
	cmd.Flags().StringVar(&f.method.Without, "without", "", withoutUsage)
	bytesFlag(cmd, &f.method.TreeBytes, "memory", "the most memory that tree may fill")
	return f
}

func (f *searchFlags) subject(cmd *cobra.Command) (catalog.Subject, catalog.State, error) {
	state, err := f.open(cmd)
	if err == nil {
		err = checkHash(f.method.TableBytes)
	}
	if err != nil {
		return nil, nil, err
	}
	subject, err := state.Subject(f.method)
	return subject, state, err
}

// planFlags name many series, through comma lists.
type planFlags struct {
	startFlags
	plan catalog.Plan
}

func addPlanFlags(cmd *cobra.Command, study bool) *planFlags {
	f := &planFlags{plan: catalog.Plan{Study: study, TableBytes: search.DefaultTableBytes}}
	games, sizes, algos := "konane", "8x8 for Konane, 9x5 for Fanorona", "minimax,alphabeta"
	if study {
		games, sizes, algos = "both", "several for each game", "minimax,alphabeta,pvs, and tree on the usual boards"
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.plan.Games, "game", nil, "the `GAMES`: konane, fanorona (default "+games+")")
	flags.StringSliceVar(&f.plan.Sizes, "size", nil, "the `SIZES`, each WxH or N (default "+sizes+")")
	flags.StringSliceVar(&f.plan.Plies, "ply", nil, "Fanorona: the `UNITS` of depth: turn, step")
	f.add(cmd)
	flags.StringSliceVar(&f.plan.Algos, "algo", nil, "the `ALGORITHMS`: "+algorithmNames()+" (default "+algos+")")
	flags.StringSliceVar(&f.plan.Evals, "eval", nil, "the `EVALUATIONS`; "+evaluationNames())
	flags.IntSliceVar(&f.plan.Threads, "threads", nil, "the `COUNTS` of threads, for minimax, pvs and mtdf (default 1)")
	bytesFlag(cmd, &f.plan.TableBytes, "hash", hashUsage)
	flags.StringSliceVar(&f.plan.Without, "without", nil, withoutUsage+"; or none")
	return f
}

// open returns the plan, once it has been found to make sense.
func (f *planFlags) open(cmd *cobra.Command) (plan catalog.Plan, err error) {
	plan = f.plan
	if plan.Setup, err = f.read(cmd); err != nil {
		return plan, err
	}
	for name, list := range map[string][]string{"game": plan.Games, "size": plan.Sizes, "algo": plan.Algos, "eval": plan.Evals} {
		for i := range list {
			list[i] = strings.TrimSpace(list[i])
		}
		if slices.Contains(list, "") {
			return plan, fmt.Errorf("--%s has an empty entry", name)
		}
	}
	if slices.ContainsFunc(plan.Threads, func(n int) bool { return n < 1 }) {
		return plan, fmt.Errorf("--threads must be from 1 to %d", search.MaxThreads)
	}
	if _, err := plan.Series(); err != nil {
		return plan, f.locate(err)
	}
	return plan, checkHash(plan.TableBytes)
}
