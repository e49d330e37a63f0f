package programs

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

const longestName = 100

// MostTableBytes is the largest table that a player may ask for.
func MostTableBytes() int64 { return machine.Memory() / 4 }

// configure takes settings such as "depth=4,name=mine".
func configure(s *runner.Spec, settings string) error {
	if settings == "" {
		return nil
	}
	seen, keys := map[string]bool{}, append(slices.Clone(s.Kind.Settings), "name")
	for setting := range strings.SplitSeq(settings, ",") {
		key, value, _ := strings.Cut(setting, "=")
		known := slices.Contains(keys, key) || strings.HasPrefix(key, optionPrefix) && s.Kind.Takes(runner.OptionSetting)
		switch {
		case seen[key]:
			return fmt.Errorf("%s is given twice", key)
		case !known && s.Kind.Read == nil:
			return fmt.Errorf("%.60q is not a setting: choose from %s, and end with cmd=COMMAND", key, strings.Join(keys, ", "))
		case !known && len(keys) == 1:
			return fmt.Errorf("%s has no settings but name", s.Algo)
		case !known:
			return fmt.Errorf("%.60q is not a setting: choose from %s", key, strings.Join(keys, ", "))
		case strings.TrimSpace(value) == "":
			return fmt.Errorf("%.60q has no value", key)
		}
		seen[key] = true
		if err := set(s, key, value); err != nil {
			return fmt.Errorf("%.60q %w", key, err)
		}
	}
	return nil
}

// optionPrefix starts any option of an engine, as in option.Ponder=false.
const optionPrefix = "option."

func set(s *runner.Spec, key, value string) (err error) {
	switch key {
	case "depth":
		s.Depth, err = number(value, search.MaxDepth)
	case "time":
		s.Time, err = human.ParseDuration(value)
	case "nodes":
		s.Nodes, err = number[uint64](value, math.MaxInt64)
	case "threads":
		s.Threads, err = number(value, search.MaxThreads)
	case "hash":
		s.TableBytes, err = human.ParseBytes(value)
		if s.TableBytes > MostTableBytes() {
			err = errors.New("is more than this machine can spare")
		}
	case "eval":
		s.Eval = value
	case "without":
		s.Without = value
	case runner.InterpreterSetting:
		s.Interpreter = value
	case "name":
		s.Name = human.Printable(value)
		if utf8.RuneCountInString(value) > longestName {
			err = fmt.Errorf("must have at most %d characters", longestName)
		}
	default:
		var option runner.Option
		option, err = runner.ParseOption(strings.TrimPrefix(key, optionPrefix) + "=" + value)
		s.Options = append(s.Options, option)
	}
	return err
}

func number[N int | uint64](text string, most N) (N, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n < 1 || n > uint64(most) {
		return 0, fmt.Errorf("must be a whole number from 1 to %d", most)
	}
	return N(n), nil
}
