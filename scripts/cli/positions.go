package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
)

type madePosition struct {
	Moves    string `json:"moves"`
	Position string `json:"position"`
	Ply      int    `json:"ply"`
}

// describePosition takes a nil state in a game whose rules are not known.
func describePosition(state catalog.State, line positions.Line) madePosition {
	if state == nil {
		return madePosition{Position: line.Text}
	}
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
		list := startList(cmd, *asJSON, "")
		defer list.end()
		return set.Each(cmd.Context(), func(i int, state catalog.State) error {
			list.add(describePosition(state, set.Lines[i]), set.Lines[i].Text+"\n")
			return nil
		})
	}
	return cmd
}
