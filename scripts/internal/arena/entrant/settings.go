package entrant

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/programs/engine"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

const (
	longestName = 100
	// optionKey stands for any option of an engine, as in option.Ponder=false.
	optionPrefix = "option."
	optionKey    = optionPrefix + "NAME"
)

// MostTableBytes is the largest table that a player may ask for.
func MostTableBytes() int64 { return machine.Memory() / 4 }

// keys returns the settings that the player takes, besides a command.
func (e *Entrant) keys() []string {
	switch {
	case e.searches():
		return []string{"depth", "time", "nodes", "eval", "threads", "hash", "without", "name"}
	case e.Kind == Python:
		return []string{"depth", "python", "name"}
	case e.Kind == Exec:
		return []string{"depth", "name"}
	case e.Kind == Engine:
		return []string{"depth", "time", "nodes", "threads", "hash", optionKey, "name"}
	}
	return []string{"name"}
}

// Configure takes settings such as "depth=4,name=mine".
func (e *Entrant) Configure(settings string) error {
	if settings == "" {
		return nil
	}
	seen, keys := map[string]bool{}, e.keys()
	for setting := range strings.SplitSeq(settings, ",") {
		key, value, _ := strings.Cut(setting, "=")
		known := slices.Contains(keys, key) || strings.HasPrefix(key, optionPrefix) && slices.Contains(keys, optionKey)
		switch {
		case seen[key]:
			return fmt.Errorf("%s is given twice", key)
		case !known && e.Kind == BuiltIn && !e.searches():
			return fmt.Errorf("%s has no settings but name", e.Algo)
		case !known && e.Kind != BuiltIn && e.Kind != Python:
			return fmt.Errorf("%.60q is not a setting: choose from %s, and end with cmd=COMMAND", key, strings.Join(keys, ", "))
		case !known:
			return fmt.Errorf("%.60q is not a setting: choose from %s", key, strings.Join(keys, ", "))
		case strings.TrimSpace(value) == "":
			return fmt.Errorf("%.60q has no value", key)
		}
		seen[key] = true
		if err := e.set(key, value); err != nil {
			return fmt.Errorf("%.60q %w", key, err)
		}
	}
	return nil
}

func (e *Entrant) set(key, value string) (err error) {
	switch key {
	case "depth":
		e.Depth, err = number(value, search.MaxDepth)
	case "time":
		e.Time, err = units.ParseDuration(value)
	case "nodes":
		e.Nodes, err = number[uint64](value, math.MaxInt64)
	case "threads":
		e.Threads, err = number(value, search.MaxThreads)
	case "hash":
		e.TableBytes, err = units.ParseBytes(value)
		if e.TableBytes > MostTableBytes() {
			err = errors.New("is more than this machine can spare")
		}
	case "eval":
		e.Eval = value
	case "without":
		e.Without = value
	case "python":
		e.Interpreter = value
	case "name":
		e.Name = prose.Printable(value)
		if utf8.RuneCountInString(value) > longestName {
			err = fmt.Errorf("must have at most %d characters", longestName)
		}
	default:
		var option engine.Option
		option, err = engine.ParseOption(strings.TrimPrefix(key, optionPrefix) + "=" + value)
		e.Options = append(e.Options, option)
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
