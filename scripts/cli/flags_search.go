package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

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
	intFlag(cmd, &f.method.Threads, "threads", 1, search.MaxThreads, "threads, for "+parallelNames())
	bytesFlag(cmd, &f.method.TableBytes, "hash", hashUsage())
	cmd.Flags().StringVar(&f.method.Without, "without", "", withoutUsage())
	bytesFlag(cmd, &f.method.TreeBytes, "memory", "the most memory that a search which holds its tree may fill")
	return f
}

// oneSearch is [searchFlags] for a command that takes a user's program too, and a set.
type oneSearch struct {
	*searchFlags
	programFlags
	set *setFlag
}

func addOneSearch(cmd *cobra.Command) *oneSearch {
	f := &oneSearch{searchFlags: addSearchFlags(cmd), set: addSetFlag(cmd)}
	f.addPrograms(cmd)
	return f
}

// entry opens the search. Its host must then be closed.
func (f *oneSearch) entry(cmd *cobra.Command) (e series.Entry, err error) {
	if len(f.specs) > 1 {
		return e, fmt.Errorf("%s takes one program, and was given %d; sweep takes several", cmd.Name(), len(f.specs))
	}
	if !f.named() {
		f.specs = []runner.Spec{programs.Ours(catalog.Style{Method: f.method})}
	}
	opened, err := f.openPrograms(cmd, f.method.TreeBytes)
	if err := cmp.Or(err, checkHash(f.method.TableBytes)); err != nil {
		return e, err
	}
	if !opened[0].Traits().FromCatalog {
		return f.entryOfTheirs(cmd, opened[0])
	}
	state, err := f.open(cmd)
	if err != nil {
		return e, err
	}
	e = series.Of(opened[0], state, f.method)
	if err = e.Program.Admit(cmd.Context(), e.Request(0, 0)); err == nil && f.set.given(cmd) {
		e.Set, err = f.set.openFrom(cmd, state)
	}
	return e, err
}

// entryOfTheirs passes on only the flags that were given, as the program has defaults of its own.
func (f *oneSearch) entryOfTheirs(cmd *cobra.Command, program *programs.Program) (e series.Entry, err error) {
	m, p := f.method, catalog.Plan{Switches: givenSwitches(cmd)}
	p.Games, p.Sizes = ifGiven(cmd, "game", f.setup.Game), ifGiven(cmd, "size", f.setup.Size)
	p.Algos, p.Evals, p.Without = ifGiven(cmd, "algo", m.Algo), ifGiven(cmd, "eval", m.Eval), ifGiven(cmd, "without", m.Without)
	p.Threads, p.TableBytes = ifGiven(cmd, "threads", m.Threads), ifGiven(cmd, "hash", m.TableBytes)
	if p.Start, err = f.read(cmd); err != nil {
		return e, err
	}
	all, err := f.entries(cmd, p, f.set, program)
	if err != nil {
		return e, err
	}
	if len(program.Calls) > 1 {
		return e, fmt.Errorf("%s takes one --call, and was given %d; sweep takes several", cmd.Name(), len(program.Calls))
	}
	if warning := program.FirstOfSeveral(); warning != "" {
		warn(cmd, warning)
	}
	return all[0], nil
}

func ifGiven[T any](cmd *cobra.Command, flag string, value T) []T {
	if cmd.Flags().Changed(flag) {
		return []T{value}
	}
	return nil
}
