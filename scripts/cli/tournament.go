package cli

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/render/report"
	"github.com/plybench/plybench/scripts/internal/render/scoreboard"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func tournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament PLAYER... --out FILE",
		Short: "Play a round robin or a gauntlet, among players or a folder of submissions",
		Long: `Play a round robin or a gauntlet, among players or a folder of submissions.

A class is the zip or folder from Canvas, Moodle or Gradescope, or has a subfolder for each student.
Each game is added to FILE as it ends, and the same command carries on, with any new entrants.
The report and the CSV of the standings are written beside FILE.

` + playersHelp,
		Example: `  plybench tournament submissions.zip simple greedy --size 6 --depth 3 --time 5s --out class.txt
  plybench tournament best:nodes=5000 mcts:nodes=5000 alphabeta:depth=4 --gauntlet --games 20 --out best.txt`,
		Args: arguments(1, math.MaxInt, "players or a folder of submissions"),
	}
	field, config := contest.Field{Depth: 2}, contest.Tournament{Games: 2}
	out := cmd.Flags().String("out", "", "the `FILE` to keep the games in")
	intFlag(cmd, &config.Games, "games", 1, contest.MostGames, "games in each pairing, each opening twice with the colours swapped")
	intFlag(cmd, &field.Depth, "depth", 1, search.MaxDepth, "the cutoff of each submission or Python player that has no depth= of its own")
	cmd.Flags().BoolVar(&field.Gauntlet, "gauntlet", false, "have the first player, or each in the first folder, play all the others, and nobody else")
	shard := cmd.Flags().String("shard", "", "play only part `I/N` of the games")
	addClassFlags(cmd, &field.Options)
	var cover report.Cover
	addCoverFlags(cmd, &cover)
	flags, asJSON := addArenaFlags(cmd, defaultBudget, "4, or more once those run out"), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, players []string) error {
		if err := flags.settle(cmd, &config.Games); err != nil {
			return err
		}
		field.Names, field.BestTime, field.Memory = players, flags.bestTime(), flags.Memory
		defer field.Close()
		config.Terms = flags.Terms
		var warnings []string
		var errs [3]error
		config.Entries, warnings, errs[1] = field.Read(cmd.Context())
		flags.suit(cmd, specsOf(config.Entries))
		config.Start, errs[0] = flags.open(cmd)
		config.Shard.Index, config.Shard.Count, errs[2] = parseShard(cmd, *shard)
		if err := cmp.Or(cmp.Or(errs[:]...), require(cmd, "out")); err != nil {
			return err
		}
		warn(cmd, warnings...)
		result, err := playTournament(cmd, config, *out)
		if err != nil {
			return err
		}
		err = show(cmd, *asJSON, result, func() { printf(cmd, "%s", scoreboard.Tournament(result)) })
		if config.Shard.Count > 1 && result.Missing > 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), "When every shard has ended: plybench report FILE... --out DIR")
			return err
		}
		w, prefix := newWriter(cmd, *out), strings.TrimSuffix(*out, filepath.Ext(*out))+"-"
		if err := cmp.Or(err, study.SaveTournament(w, prefix, result, cover)); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Report: %s\nStandings: %s\n", w.Path(prefix+study.PageFile), w.Path(prefix+study.StandingsFile))
		return nil
	}
	return cmd
}

func specsOf(entries []contest.Entry) (specs []runner.Spec) {
	for _, e := range entries {
		specs = append(specs, e.Spec)
	}
	return specs
}

func playTournament(cmd *cobra.Command, config contest.Tournament, path string) (*contest.Standings, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	config.Customary = programs.Customary(config.Start, specsOf(config.Entries), givenSwitches(cmd))
	played := 0
	set, err := withMeter(cmd, func(meter *progress.Meter) (*results.Set, error) {
		return study.AddTo(path, func(file *resultfile.Journal, earlier *results.Set) (err error) {
			warn(cmd, earlier.Warnings...)
			played, err = config.Run(cmd.Context(), file, earlier, meter)
			return err
		})
	})
	if err != nil {
		if cmd.Context().Err() != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "The games so far are in %s. Repeat the command to carry on.\n", path)
		}
		return nil, err
	}
	result, err := contest.Rank(set)
	if err == nil {
		result.Played = played
	}
	return result, err
}

// reportTournament is "report" for the files of a tournament.
func reportTournament(cmd *cobra.Command, set *results.Set, cover report.Cover, dir string) error {
	warn(cmd, set.Warnings...)
	r, err := contest.Rank(set)
	if err != nil {
		return err
	}
	if r.Missing > 0 {
		warn(cmd, fmt.Sprintf("%d of the tournament's %d games are missing; has every shard ended?", r.Missing, r.Missing+r.Games))
	}
	w := newWriter(cmd, set.Files...)
	if err := study.SaveTournament(w, dir+string(filepath.Separator), r, cover); err != nil {
		return err
	}
	printf(cmd, "%s\n", w.Path(filepath.Join(dir, study.PageFile)))
	return nil
}
