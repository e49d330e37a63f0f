package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/console"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play a game in the terminal, against a player or another person",
		Long:  "Play a game in the terminal, against a player or another person (human).\n\n" + playersHelp,
		Example: `  plybench play --size 6
  plybench play --game fanorona --opponent alphabeta:depth=2 --as b
  plybench play --opponent human`,
		Args: noArguments,
	}
	opponent := cmd.Flags().String("opponent", catalog.Best, "the `PLAYER` to play against")
	as := cmd.Flags().String("as", "", "your `SIDE`, b or w (default the side to move)")
	seed := cmd.Flags().Uint64("seed", 1, "the `SEED` of a random opponent")
	position := addPositionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if position.file == files.Stdin {
			return errors.New("play reads your moves from stdin, so --position-file must name a file")
		}
		player, errPlayer := programs.ParsePlayer(*opponent, console.ThinkingTime)
		position.suit(cmd, []runner.Spec{player})
		start, err := position.open(cmd)
		if err := cmp.Or(err, errPlayer); err != nil {
			return err
		}
		side := start.Mover()
		if *as != "" {
			side, err = game.ParseSide(*as)
			if err != nil {
				return fmt.Errorf("--as: %w", err)
			}
		}
		return playAs(cmd, side, start, player, *seed)
	}
	return cmd
}

func playAs(cmd *cobra.Command, side game.Side, start catalog.State, opponent runner.Spec, seed uint64) error {
	start = programs.Customary(start, []runner.Spec{opponent}, givenSwitches(cmd))
	colour := stdoutIsTerminal(cmd) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	session := console.Session{Out: cmd.OutOrStdout(), Colour: colour, Referee: referee.New(referee.Limits{Memory: machine.Memory() / 2})}
	defer session.Referee.Close()
	session.Seats[side].Name = "you"
	warnings, err := session.Seat(cmd.Context(), side.Other(), opponent, start, seed)
	if err != nil {
		return err
	}
	warn(cmd, warnings...)
	return session.Run(cmd.Context(), start, cmd.InOrStdin())
}
