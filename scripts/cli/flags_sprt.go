package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// sprtFlags ask for a sequential test.
type sprtFlags struct {
	bounds string
	test   elo.SPRT
}

func addSPRTFlags(cmd *cobra.Command) *sprtFlags {
	f := &sprtFlags{test: elo.SPRT{Alpha: 0.05, Beta: 0.05}}
	cmd.Flags().StringVar(&f.bounds, "sprt", "", "play until A is shown to be `ELO0,ELO1` stronger than B: the first exits 1, and the second 0")
	cmd.Flags().Var(value[float64]{&f.test.Alpha, "RATE", parseRate, human.Percent}, "alpha", "the chance that --sprt takes ELO0 for ELO1")
	cmd.Flags().Var(value[float64]{&f.test.Beta, "RATE", parseRate, human.Percent}, "beta", "the chance that --sprt takes ELO1 for ELO0")
	return f
}

// parseRate takes 5%, or 0.05 as other engine testers do.
func parseRate(text string) (float64, error) {
	if rate, err := strconv.ParseFloat(text, 64); err == nil && rate < 1 {
		return rate, nil
	}
	return parsePercent(text)
}

// read returns nil if no test was asked for.
func (f *sprtFlags) read(cmd *cobra.Command) (*elo.SPRT, error) {
	if given := cmd.Flags().Changed; !given("sprt") {
		if given("alpha") || given("beta") {
			return nil, errors.New("--alpha and --beta are the error rates of --sprt")
		}
		return nil, nil
	}
	first, second, _ := strings.Cut(f.bounds, ",")
	var errs [2]error
	f.test.Elo0, errs[0] = strconv.ParseFloat(strings.TrimSpace(first), 64)
	f.test.Elo1, errs[1] = strconv.ParseFloat(strings.TrimSpace(second), 64)
	if errors.Join(errs[:]...) != nil {
		return nil, fmt.Errorf("--sprt %q is not ELO0,ELO1, such as 0,10", f.bounds)
	}
	if err := f.test.Check(); err != nil {
		return nil, fmt.Errorf("--sprt %s: %w", f.bounds, err)
	}
	return &f.test, nil
}
