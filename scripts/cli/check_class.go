package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/check"
	"github.com/plybench/plybench/scripts/internal/programs/submissions"
	"github.com/plybench/plybench/scripts/internal/render/scoreboard"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// classTime is for each search of a class, which shares the work of choosing positions.
const classTime = 20 * time.Second

// classCheck holds the flags that check takes only with submissions.
type classCheck struct {
	study.Marking
	submissions.Options
}

func (c *classCheck) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.Out, "out", "", "write a row for each student to this CSV `FILE`, and their pages beside it; the same command then checks only what has changed")
	intFlag(cmd, &c.Cores, "cores", 1, maxCores, "submissions to check at once (default one for each core)")
	addClassFlags(cmd, &c.Options)
}

func addClassFlags(cmd *cobra.Command, o *submissions.Options) {
	cmd.Flags().StringArrayVar(&o.Shared, "with", nil, "give this `FILE`, such as the course's konane.py, to each submission that has none of its name; may be repeated")
	cmd.Flags().BoolVar(&o.Trust, "trust", false, "run submissions with your own rights, where they are otherwise kept from your files and the network")
}

type markResult struct {
	results.Mark
	Faults []namedFault `json:"faults"`
	Notes  []namedNote  `json:"notes"`
}

func (f *checkFlags) checkClass(cmd *cobra.Command, text string, asJSON bool) error {
	export, rest, found := submissions.Cut(text)
	if !found {
		return fmt.Errorf("%s is no zip or folder of submissions; name a program of your own with --player", text)
	}
	plan, err := f.readPlan(cmd)
	if err := cmp.Or(refuseFlags(cmd, "does not go with a class of submissions", "player", "exec", "engine", "against", "play-on", "positions", "program", "option"), err); err != nil {
		return err
	}
	if len(plan.Games) > 1 || len(plan.Sizes) > 1 {
		return fmt.Errorf("a class is checked on one board, so give one --game and one --size")
	}
	if _, err := plan.Boards(); err != nil && len(plan.Games) > 0 { // or it would be every student's error
		return f.locate(err)
	}
	class, err := submissions.Read(export, rest, f.class.Options)
	if err != nil {
		return err
	}
	defer class.Close()
	warn(cmd, class.Warnings...)
	for _, s := range class.Submissions {
		s.Interpreter = cmp.Or(lo.LastOrEmpty(f.settings).value, s.Interpreter) // only --python is left
	}
	given, marking := cmd.Flags().Changed, f.class.Marking
	marking.Marker = &check.Marker{Options: f.options, Plan: plan, Memory: lo.Ternary(given("memory"), f.memory, referee.UsualMemory)}
	marking.Time = lo.Ternary(given("time"), marking.Time, classTime)
	marks, err := withMeter(cmd, func(meter *progress.Meter) ([]results.Mark, error) {
		return marking.Run(cmd.Context(), class.Submissions, meter)
	})
	if err != nil {
		return err
	}
	entrants := lo.Map(marks, func(m results.Mark, _ int) markResult {
		sum := addUp(m.Players)
		return markResult{m, sum.Faults, sum.Notes}
	})
	err = show(cmd, asJSON, map[string][]markResult{"entrants": entrants}, func() { printf(cmd, "%s", scoreboard.Marks(marks)) })
	if w := newWriter(cmd, export); err == nil && marking.Out != "" {
		if err = marking.Save(w, marks); err == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "Marks: %s\nThe students' pages: %s\n", w.Path(marking.Out), marking.Pages())
		}
	}
	return cmp.Or(err, judgeClass(entrants))
}

func judgeClass(all []markResult) error {
	wrong := lo.CountBy(all, func(m markResult) bool { return !m.Loaded || len(m.Faults) > 0 })
	unsure := lo.CountBy(all, func(m markResult) bool { return lo.SomeBy(m.Players, results.CheckedPlayer.Inconclusive) })
	switch {
	case wrong > 0:
		return finding(fmt.Sprintf("a fault, or no player that loads, in %d of %s", wrong, human.Plural(len(all), "submission")))
	case unsure > 0:
		return fmt.Errorf("%s could not be checked well enough; give more --time or --limit, or a smaller --size", human.Plural(unsure, "submission"))
	}
	return nil
}
