package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/programs/given"
)

// programFlags name a program of the user's. A command that opens it must close it.
type programFlags struct {
	spec given.Spec
	// theirs is nil until the program is open, and if none is named.
	theirs *given.Program
}

func (f *programFlags) addPlayer(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.spec.Player, "player", "", "take this `FILE.py[:Class]`, a player written for konane.py, in place of the built-in searches")
	cmd.Flags().StringVar(&f.spec.Python, "python", "", "the `INTERPRETER` to run that player under (default python3, or python2 if it needs that)")
}

func (f *programFlags) addProgram(cmd *cobra.Command) {
	f.addPlayer(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.spec.Engine, "engine", "", "take this `COMMAND`, a UCI or UGI engine")
	flags.StringArrayVar(&f.spec.Options, "option", nil, "set an option of that engine, as `NAME=VALUE`; may be repeated")
	flags.StringVar(&f.spec.Exec, "exec", "", "take this `COMMAND`, run for each search with {depth}, {algo}, {eval}, {game}, {width}, {height}, {size}, {position}, {chain}, {threads} and {hash} filled in")
}

// openProgram opens the program, if one is named, with a limit on its memory.
func (f *programFlags) openProgram(cmd *cobra.Command, memory int64) (err error) {
	for _, name := range []string{"exec", "player", "engine"} {
		if cmd.Flags().Changed(name) {
			if err := require(cmd, name); err != nil {
				return err
			}
		}
	}
	switch {
	case f.spec.Named() || f.spec.Python != "" || len(f.spec.Options) > 0:
		f.theirs, err = f.spec.Open(cmd.Context(), memory)
	case f.spec.Name != "":
		err = errors.New("--program names the program of --player, --engine or --exec")
	}
	return err
}

func (f *programFlags) closeProgram() { f.theirs.Close() }
