package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

// value is a flag that checks itself, so that every error names its flag.
type value[T comparable] struct {
	to    *T
	kind  string
	parse func(string) (T, error)
	show  func(T) string
}

func (v value[T]) Type() string { return v.kind }

func (v value[T]) Set(text string) (err error) {
	*v.to, err = v.parse(strings.TrimSpace(text))
	return err
}

func (v value[T]) String() string {
	if *v.to == *new(T) {
		return ""
	}
	return v.show(*v.to)
}

// intFlag and the others take the present value of to as the default.
func intFlag(cmd *cobra.Command, to *int, name string, lowest, highest int, usage string) {
	cmd.Flags().Var(value[int]{to, "N", func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < lowest || n > highest {
			return 0, fmt.Errorf("must be a whole number from %d to %d", lowest, highest)
		}
		return n, nil
	}, strconv.Itoa}, name, usage)
}

func durationFlag(cmd *cobra.Command, to *time.Duration, name, usage string) {
	cmd.Flags().Var(value[time.Duration]{to, "TIME", human.ParseDuration, time.Duration.String}, name, usage)
}

func bytesFlag(cmd *cobra.Command, to *int64, name, usage string) {
	show := func(n int64) string { return strings.ReplaceAll(humanize.IBytes(uint64(n)), " ", "") }
	cmd.Flags().Var(value[int64]{to, "SIZE", parseMemory, show}, name, usage)
}

// parseMemory reads a size, or a percentage of what the machine or its cgroup allows.
func parseMemory(text string) (int64, error) {
	if !strings.HasSuffix(text, "%") {
		return human.ParseBytes(text)
	}
	share, err := parsePercent(text)
	if err != nil || share <= 0 || share > 1 {
		return 0, errors.New("must be a size, or a share of the machine's memory up to 100%")
	}
	return int64(share * float64(machine.Memory())), nil
}

// require names the flags that were left out.
func require(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); !flag.Changed || flag.Value.Type() == "string" && flag.Value.String() == "" {
			return fmt.Errorf("%s needs --%s", cmd.Name(), name)
		}
	}
	return nil
}

// refuseFlags says why the first of some flags that was given does not apply.
func refuseFlags(cmd *cobra.Command, why string, names ...string) error {
	if i := slices.IndexFunc(names, cmd.Flags().Changed); i >= 0 {
		return fmt.Errorf("--%s %s", names[i], why)
	}
	return nil
}

// noArguments explains the usual cause of a stray word.
func noArguments(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return nil
	case args[0] == "true" || args[0] == "false":
		return errors.New("a switch takes its value after an equals sign, as in --pass=false")
	}
	return fmt.Errorf("%s takes no argument such as %q; put quotes round a value that has spaces", cmd.Name(), args[0])
}

// arguments asks for a number of arguments, and says what they are if it is not met.
func arguments(fewest, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < fewest || len(args) > most {
			return fmt.Errorf("%s takes %s, and was given %d", cmd.Name(), what, len(args))
		}
		return nil
	}
}

func parsePercent(text string) (float64, error) {
	number, marked := strings.CutSuffix(text, "%")
	x, err := strconv.ParseFloat(number, 64)
	// Without its sign, 0.1 could be a tenth or a thousandth.
	if err != nil || !(x >= 0 && x < 1e6) || !marked && x > 0 && x < 1 {
		return 0, errors.New("must be a percentage, such as 10% or 0.5%")
	}
	return x / 100, nil
}
