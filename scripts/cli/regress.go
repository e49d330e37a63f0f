package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/measure/regress"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func regressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "regress [PACKAGE...] [-- TEST FLAGS]",
		Short: "Run a Go module's benchmarks at a commit and in the working tree, in turns, and compare them",
		Long: `Run a Go module's benchmarks at a commit and in the working tree, in turns, and compare them.

The packages are ./... unless others are named. Words after -- go to the test binaries.
Exit 0 is a pass and 1 a regression. Exit 2 means that the runs cannot tell.`,
		Example: `  plybench regress --base main
  plybench regress --base HEAD~1 --bench Search --time 30s ./engine`,
	}
	config := regress.Config{Spend: 80 * time.Second}
	cmd.Flags().StringVar(&config.Base, "base", "HEAD", "the commit, branch or tag to compare with, as a git `REF`")
	addTurnFlags(cmd, &config, "how long to measure for")
	out := cmd.Flags().String("out", "", "keep the samples in this `FOLDER`, as old.txt and new.txt")
	flags := addGateFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := flags.check(); err != nil {
			return err
		}
		config.Packages, config.TestFlags = cutAtDash(cmd, args)
		texts, err := withMeter(cmd, func(meter *progress.Meter) ([2]string, error) { return regress.Run(cmd.Context(), config, meter) })
		if err != nil {
			return err
		}
		var sets [2]*results.Set
		for i, name := range []string{config.Base, "the working tree"} {
			sets[i], err = resultfile.Read(strings.NewReader(texts[i]), name)
			if err != nil {
				return err
			}
		}
		// The verdict is printed even if the samples cannot be kept.
		w := newWriter(cmd)
		errKeep := keepSamples(cmd, w, *out, texts)
		return errors.Join(flags.judge(cmd, w, sets[0], sets[1]), errKeep)
	}
	return cmd
}

func addTurnFlags(cmd *cobra.Command, config *regress.Config, timeUsage string) {
	config.Turn, config.Limit = 4*time.Millisecond, 10*time.Minute
	cmd.Flags().StringVar(&config.Bench, "bench", ".", "the benchmarks to run, as a `PATTERN` for go test -bench")
	durationFlag(cmd, &config.Spend, "time", timeUsage)
	durationFlag(cmd, &config.Turn, "benchtime", "how long a benchmark runs in one turn")
	durationFlag(cmd, &config.Limit, "limit", "the time after which a build or a turn is taken to hang")
}

func cutAtDash(cmd *cobra.Command, args []string) (before, after []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

func keepSamples(cmd *cobra.Command, w *files.Writer, folder string, texts [2]string) error {
	if folder == "" {
		return nil
	}
	const before, after = "old.txt", "new.txt"
	if err := w.WriteTogether(folder, map[string][]byte{before: []byte(texts[0]), after: []byte(texts[1])}); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "The samples are in %s and %s.\n", w.Path(filepath.Join(folder, before)), w.Path(filepath.Join(folder, after)))
	return nil
}
