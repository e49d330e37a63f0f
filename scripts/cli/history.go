package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/measure/regress"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/study"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history --from REF [PACKAGE...] [-- TEST FLAGS]",
		Short: "Find the commits at which a Go module's benchmarks changed, and draw their timelines",
		Long: `Find the commits at which a Go module's benchmarks changed, and draw their timelines.
It measures a spread of the first-parent commits, and bisects wherever two differ. The same
command then measures only new commits. It exits 1 if anything got worse.`,
		Example: `  plybench history --from v1.0
  plybench history --from HEAD~50 --bench Search --out ../timelines ./engine`,
	}
	h := regress.History{Config: regress.Config{Spend: 3 * time.Second}, Threshold: usualThreshold}
	cmd.Flags().StringVar(&h.Base, "from", "", "the first commit, as a git `REF`")
	cmd.Flags().StringVar(&h.To, "to", "HEAD", "the last commit, as a git `REF`")
	addTurnFlags(cmd, &h.Config, "how long to compare each two commits for")
	thresholdFlag(cmd, &h.Threshold)
	cmd.Flags().StringVar(&h.Out, "out", "", "the `FOLDER` for the samples and the timelines (default one in your cache folder)")
	asJSON, fonts := jsonFlag(cmd), addFontFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if h.Out == "" {
			cache, errCache := os.UserCacheDir()
			here, errHere := os.Getwd()
			h.Out, err = filepath.Join(cache, "plybench", "history", filepath.Base(here)+"-"+results.Digest(here)), cmp.Or(errCache, errHere)
		}
		if err := cmp.Or(require(cmd, "from"), err); err != nil {
			return err
		}
		h.Packages, h.TestFlags = cutAtDash(cmd, args)
		h.Writer = newWriter(cmd)
		found, err := withMeter(cmd, func(meter *progress.Meter) (*gate.History, error) { return h.Run(cmd.Context(), meter) })
		if err == nil {
			err = show(cmd, *asJSON, found, func() { printf(cmd, "%s", summary.History(found)) })
		}
		if err == nil {
			_, err = study.SaveFigures(h.Writer, h.Out, chart.Timelines(fonts, found))
		}
		if err != nil {
			return err
		}
		warnOfMissingGlyphs(cmd, fonts)
		fmt.Fprintln(cmd.ErrOrStderr(), "Timelines and samples:", h.Out)
		if worse := lo.CountBy(found.Steps, func(s gate.Step) bool { return s.Worse }); worse > 0 {
			return finding(human.Plural(worse, "step") + " for the worse")
		}
		return nil
	}
	return cmd
}
