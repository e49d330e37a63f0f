package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
)

type madePosition struct {
	Moves    string `json:"moves"`
	Position string `json:"position"`
	Ply      int    `json:"ply"`
}

func describePosition(state catalog.State) madePosition {
	return madePosition{state.Setup().Moves, state.Position(), state.Ply()}
}

func positionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "positions --count N",
		Short: "Print a set of positions from all through a game, for --positions",
		Long: `Print a set of positions from all through a game, for --positions.

Each is from a seeded game of its own, and the set is the same on every machine.`,
		Example: "  plybench positions --game fanorona --count 100",
		Args:    noArguments,
	}
	var count int
	intFlag(cmd, &count, "count", 1, positions.Most, "how many positions to make")
	seed := cmd.Flags().Uint64("seed", defaultSeed, "the `SEED` of the games")
	position, asJSON := addPositionFlags(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		start, err := position.open(cmd)
		if err := cmp.Or(err, require(cmd, "count")); err != nil {
			return err
		}
		set, err := positions.Generate(cmd.Context(), start, count, *seed)
		if err != nil {
			return err
		}
		if !*asJSON {
			printf(cmd, "%s\n", strings.Join(set.Texts(), "\n"))
			return nil
		}
		return showEach(cmd, set, func(_ int, state catalog.State) (any, error) { return describePosition(state), nil })
	}
	return cmd
}
