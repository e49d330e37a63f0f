package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/render/scoreboard"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func matchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Play two players against each other, and rate the difference",
		Long:  "Play two players against each other, and rate the difference.\n\n" + playersHelp,
		Example: `  plybench match minimax:depth=4 greedy --games 100
  plybench match player.py,depth=3 simple --size 6 --time 2s --save games.txt
  plybench match 'engine:nodes=10000,cmd=./new' 'engine:nodes=10000,cmd=./old' --sprt 0,10
  plybench match best 'engine:cmd=./mine' --book openings.txt --clock 10s+100ms`,
		Args: arguments(2, 2, "two players"),
	}
	games := 100
	intFlag(cmd, &games, "games", 1, maxGames, "games to play, each opening twice with the colours swapped; --sprt has no limit unless this is given")
	save := cmd.Flags().String("save", "", "write the games to this `FILE`, each as a line that --moves replays")
	test, flags, asJSON := addSPRTFlags(cmd), addArenaFlags(cmd, 0, "as few as make them all differ"), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, players []string) (err error) {
		if err := flags.settle(cmd, &games); err != nil {
			return err
		}
		config := contest.Match{Games: games, Terms: flags.Terms, Record: *save != ""}
		var errs [4]error
		config.Test, errs[1] = test.read(cmd)
		config.Entrants[0], errs[2] = programs.ParsePlayer(players[0], flags.bestTime())
		config.Entrants[1], errs[3] = programs.ParsePlayer(players[1], flags.bestTime())
		flags.suit(cmd, config.Entrants[:])
		config.Start, errs[0] = flags.open(cmd)
		if err := cmp.Or(errs[:]...); err != nil {
			return err
		}
		config.Start = programs.Customary(config.Start, config.Entrants[:], givenSwitches(cmd))
		if config.Test != nil && !cmd.Flags().Changed("games") {
			config.Games = 0
		}
		result, err := withMeter(cmd, func(meter *progress.Meter) (*contest.MatchResult, error) {
			config.Progress = matchProgress(meter, config.Games)
			return contest.Play(cmd.Context(), config)
		})
		if err != nil {
			return err
		}
		warn(cmd, result.Warnings...)
		err = show(cmd, *asJSON, result, func() {
			printf(cmd, "%s%s%s", summary.Match(result), scoreboard.Forfeits(result.Forfeited), scoreboard.Test(result))
		})
		if *save != "" {
			err = errors.Join(err, newWriter(cmd).Write(*save, []byte(result.Transcript)))
		}
		return cmp.Or(err, judgeTest(result.SPRT))
	}
	return cmd
}

// matchProgress expects a test to go on as it has, until it meets a bound or the last game.
func matchProgress(meter *progress.Meter, most int) func(int, elo.Pentanomial, *elo.SPRTStatus) {
	return func(games int, pairs elo.Pentanomial, test *elo.SPRTStatus) {
		if test == nil {
			meter.Count("games", games, most)
			return
		}
		const leastShare = 0.1
		share := min(max(test.LLR/test.Upper, test.LLR/test.Lower, leastShare), 1)
		expected := min(int(float64(games)/share), cmp.Or(most, math.MaxInt))
		meter.Estimate(fmt.Sprintf("LLR %.2f (%.2f, %.2f), %d games, pairs %v", test.LLR, test.Lower, test.Upper, games, pairs), games, expected)
	}
}

func judgeTest(test *elo.SPRTStatus) error {
	switch {
	case test == nil || test.Result == elo.H1:
		return nil
	case test.Result == elo.H0:
		return finding(fmt.Sprintf("H0 is accepted: the gain is less than %g Elo", test.Elo1))
	}
	return errors.New("the test is undecided")
}
