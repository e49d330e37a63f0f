package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/arena/entrant"
	"github.com/plybench/plybench/scripts/internal/arena/match"
	"github.com/plybench/plybench/scripts/internal/arena/openings"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/outfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

const (
	maxGames = 100_000
	// matchTime is how long "best" thinks in a match, unless it is told.
	matchTime = 10 * time.Millisecond
)

const playersHelp = `A player is first, random, greedy, best, or an algorithm with settings, such as
alphabeta:depth=4,eval=mobility or pvs:time=20ms. The settings are depth, time, eval,
threads, hash and without; best takes them too.`

func matchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Play two players against each other, and rate the difference",
		Long:  "Play two players against each other, and rate the difference.\n\n" + playersHelp,
		Example: `  plybench match minimax:depth=4 greedy --games 100
  plybench match pvs:time=10ms,eval=tuned pvs:time=10ms --game fanorona --games 400 --save games.txt`,
		Args: arguments(2, 2, "two players"),
	}
	config := match.Config{Games: 100}
	intFlag(cmd, &config.Games, "games", 1, maxGames, "games to play; each opening is played twice, with the colours swapped")
	cmd.Flags().Uint64Var(&config.Seed, "seed", 1, "the `SEED` of the openings and of random players")
	intFlag(cmd, &config.OpeningPlies, "random-plies", 0, 100, "random plies in each opening (default as few as make them all differ)")
	save := cmd.Flags().String("save", "", "write the games to this `FILE`, each as a line that --moves replays")
	position, asJSON := addPositionFlags(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, players []string) (err error) {
		config.Start, err = position.open(cmd)
		if err != nil {
			return err
		}
		for i, name := range players {
			config.Entrants[i], err = entrant.Parse(name, matchTime)
			if err != nil {
				return err
			}
		}
		if !cmd.Flags().Changed("random-plies") {
			config.OpeningPlies = openings.Automatic
		}
		result, err := withMeter(cmd, func(meter *progress.Meter) (*match.Result, error) {
			config.Progress = func(games int) { meter.Count("games", games, config.Games) }
			return match.Play(cmd.Context(), config)
		})
		if err != nil {
			return err
		}
		warn(cmd, result.Warnings...)
		err = show(cmd, *asJSON, result, func() { printf(cmd, "%s", summary.Match(result)) })
		if *save != "" {
			err = errors.Join(err, outfile.Write(*save, []byte(result.Transcript())))
		}
		return err
	}
	return cmd
}
