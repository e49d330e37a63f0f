package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/console"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

func engineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "engine",
		Short: "Be a UGI engine on stdin and stdout, so that other tools can play against a built-in player",
		Example: `  plybench engine --game connect4 --player best
  plybench engine --size 6 --algo alphabeta --eval tuned`,
		Args: noArguments,
	}
	var e console.Engine
	player := cmd.Flags().String("player", catalog.Best, "the built-in `PLAYER`, as match takes it")
	cmd.Flags().Uint64Var(&e.Seed, "seed", 1, "the `SEED` of a player that uses chance")
	flags := addSearchFlags(cmd)
	cmd.Flags().Lookup("algo").DefValue = ""
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		switch given := cmd.Flags().Changed; {
		case flags.file == files.Stdin:
			return errors.New("an engine reads its commands from stdin, so --position-file must name a file")
		case given("player") && given("algo"):
			return errors.New("give --player or --algo, not both")
		case given("algo"):
			*player = flags.method.Algo
		}
		e.Entrant, err = programs.ReadPlayer(*player)
		if err != nil {
			return err
		}
		if e.Entrant.Program != "" || programs.IsHuman(e.Entrant) {
			return errors.New("only a built-in player can be offered as an engine")
		}
		overrideMethod(cmd, &e.Entrant.Method, flags.method)
		e.Start, err = flags.open(cmd)
		if err := cmp.Or(err, checkHash(e.Entrant.TableBytes)); err != nil {
			return err
		}
		return e.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
	}
	return cmd
}

// overrideMethod copies into m what the search flags were given.
func overrideMethod(cmd *cobra.Command, m *catalog.Method, flags catalog.Method) {
	for name, set := range map[string]func(){
		"eval":    func() { m.Eval = flags.Eval },
		"threads": func() { m.Threads = flags.Threads },
		"hash":    func() { m.TableBytes = flags.TableBytes },
		"without": func() { m.Without = flags.Without },
		"memory":  func() { m.TreeBytes = flags.TreeBytes },
	} {
		if cmd.Flags().Changed(name) {
			set()
		}
	}
}
