package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// checkHash refuses a table that would bring the machine down.
func checkHash(bytes int64) error {
	if most := machine.Memory() * 3 / 4; bytes > most {
		return fmt.Errorf("--hash %s is more than the %s that this machine can spare", units.Bytes(float64(bytes)), units.Bytes(float64(most)))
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

func (f *searchFlags) subject(cmd *cobra.Command) (catalog.Subject, catalog.State, error) {
	state, err := f.open(cmd)
	if err == nil {
		err = checkHash(f.method.TableBytes)
	}
	if err != nil {
		return nil, nil, err
	}
	subject, err := state.Subject(f.method)
	if err != nil {
		return nil, nil, err
	}
	return subject, state, state.Verify(f.method)
}

// checkDepth refuses an algorithm that has no depth.
func (f *searchFlags) checkDepth() error {
	algorithm, _ := catalog.FindAlgorithm(f.method.Algo) // one that is not found is refused elsewhere
	return algorithm.CheckDepth()
}
