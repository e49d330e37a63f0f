package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func strengthCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "strength --out FILE",
		Short: "Weigh what each evaluation costs against the games that it wins",
		Long: `Weigh what each evaluation costs against the games that it wins.

Each plays the default evaluation at equal time, and then at each cutoff. Plain alpha-beta,
mcts and any --player meet the same opponent as at equal time. The results are added to
FILE, which may be that of a study; plot and report show them. It resumes.`,
		Example: "  plybench strength --game konane --size 6 --games 100 --out strength.txt",
		Args:    noArguments,
	}
	s := study.Strength{Games: 400, Time: 10 * time.Millisecond, Deepest: 7}
	out := cmd.Flags().String("out", "", "the `FILE` to keep the results in")
	intFlag(cmd, &s.Games, "games", 2, maxGames, "games in each match")
	cmd.Flags().Uint64Var(&s.Seed, "seed", 1, "the `SEED` of the openings")
	durationFlag(cmd, &s.Time, "time", "the time for a move, in the matches at equal time")
	intFlag(cmd, &s.Deepest, "deepest", 1, 20, "the last cutoff, in the matches by depth")
	players := cmd.Flags().StringArray("player", nil, "one more `PLAYER` to rate, as match takes it; may be repeated")
	both := catalog.Plan{Study: true}.GameNames()
	position := addPositionFlags(cmd)
	cmd.Flags().Lookup("game").DefValue = strings.Join(both, ",") + ", unless a board is given"
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		board, err := position.open(cmd)
		if err == nil {
			err = require(cmd, "out")
		}
		if err != nil {
			return err
		}
		for _, text := range *players {
			e, err := programs.ReadPlayer(text)
			if err != nil {
				return err
			}
			s.Players = append(s.Players, e)
		}
		s.Boards = []catalog.State{board}
		if !slices.ContainsFunc([]string{"game", "size", "position", "position-file", "side", "moves"}, cmd.Flags().Changed) {
			s.Boards, err = catalog.Plan{Games: both, Switches: givenSwitches(cmd)}.Boards()
		}
		if err != nil {
			return err
		}
		set, err := withMeter(cmd, func(meter *progress.Meter) (*results.Set, error) {
			return study.AddTo(*out, func(file *resultfile.Journal, earlier *results.Set) error {
				return s.Run(cmd.Context(), file, earlier, meter)
			})
		})
		if err != nil {
			return err
		}
		for _, board := range cutoffs.Evaluations(set) {
			printf(cmd, "%s\n%s\n", summary.EvaluationsCaption(board), summary.Evaluations(board))
		}
		return nil
	}
	return cmd
}
