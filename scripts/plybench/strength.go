package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/match"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
)

func strengthCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "strength --out FILE",
		Short: "Weigh what each evaluation costs against the games that it wins",
		Long: `Weigh what each evaluation costs against the games that it wins.

Each plays the default evaluation at equal time, and then at each cutoff. The results are
added to FILE, which may be that of a study; plot and report show them. It resumes.`,
		Example: "  plybench strength --game konane --size 6 --games 100 --out strength.txt",
		Args:    noArguments,
	}
	s := match.Strength{Games: 400, Time: 10 * time.Millisecond, Deepest: 7}
	out := cmd.Flags().String("out", "", "the `FILE` to keep the results in")
	intFlag(cmd, &s.Games, "games", 2, maxGames, "games in each match")
	cmd.Flags().Uint64Var(&s.Seed, "seed", 1, "the `SEED` of the openings")
	durationFlag(cmd, &s.Time, "time", "the time for a move, in the matches at equal time")
	intFlag(cmd, &s.Deepest, "deepest", 1, 20, "the last cutoff, in the matches by depth")
	position := addPositionFlags(cmd)
	cmd.Flags().Lookup("game").DefValue = "both, unless a board is given"
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		board, err := position.open(cmd)
		if err == nil {
			err = require(cmd, "out")
		}
		if err != nil {
			return err
		}
		s.Boards = []catalog.State{board}
		if !cmd.Flags().Changed("game") && position.setup == (catalog.Setup{Game: position.setup.Game}) && position.file == "" {
			for _, g := range catalog.Games[1:] {
				if board, err = (catalog.Setup{Game: g.Name}).Open(); err != nil {
					return err
				}
				s.Boards = append(s.Boards, board)
			}
		}
		set, err := withMeter(cmd, func(meter *progress.Meter) (*record.Set, error) { return s.Run(cmd.Context(), *out, meter) })
		if err != nil {
			return err
		}
		for _, board := range (&outlook.Outlook{Set: set}).Strengths() {
			printf(cmd, "%s\n%s\n", board.Caption(), board.Table())
		}
		return nil
	}
	return cmd
}
