// Package entrant reads the players that a command line names.
package entrant

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Human is the name of a person at the terminal.
const Human = "human"

// Entrant is a player, by the name that it was given.
type Entrant struct {
	Name string
	catalog.Style
}

// Parse reads a player such as "greedy" or "pvs:time=20ms,eval=tuned".
// "best" thinks for bestTime unless it is given a limit.
func Parse(text string, bestTime time.Duration) (Entrant, error) {
	name, settings, _ := strings.Cut(text, ":")
	e := Entrant{Name: text, Style: catalog.Style{Method: catalog.Method{Algo: name, TreeBytes: machine.Memory() / 8}}}
	err := e.configure(settings)
	if err == nil && e.searches() && e.Depth == 0 && e.Time == 0 {
		e.Time = bestTime
		if name != catalog.Best {
			err = fmt.Errorf("it needs a depth or a time, as in %s:depth=4 or %[1]s:time=20ms", name)
		}
	}
	if err != nil {
		return e, fmt.Errorf("player %.60q: %w", text, err)
	}
	return e, nil
}

var simpleNames = []string{catalog.First, catalog.Random, catalog.Greedy, Human}

func (e *Entrant) searches() bool { return !slices.Contains(simpleNames, e.Algo) }

func (e *Entrant) configure(settings string) error {
	names := append(slices.Clone(simpleNames), catalog.Best)
	for _, a := range catalog.Algorithms() {
		names = append(names, a.Name)
	}
	switch {
	case !slices.Contains(names, e.Algo):
		return fmt.Errorf("unknown player: choose from %s", strings.Join(names, ", "))
	case settings == "":
		return nil
	case !e.searches():
		return fmt.Errorf("%s has no settings", e.Algo)
	}
	seen := map[string]bool{}
	for setting := range strings.SplitSeq(settings, ",") {
		key, value, _ := strings.Cut(setting, "=")
		if seen[key] {
			return fmt.Errorf("%s is given twice", key)
		}
		seen[key] = true
		if err := e.set(key, value); err != nil {
			return fmt.Errorf("%.60q %w", key, err)
		}
	}
	return nil
}

func (e *Entrant) set(key, value string) (err error) {
	number := func(most int) (int, error) {
		n, err := strconv.Atoi(value)
		if err != nil || n < 1 || n > most {
			return 0, fmt.Errorf("must be a whole number from 1 to %d", most)
		}
		return n, nil
	}
	switch key {
	case "depth":
		e.Depth, err = number(search.MaxDepth)
	case "time":
		e.Time, err = units.ParseDuration(value)
	case "threads":
		e.Threads, err = number(search.MaxThreads)
	case "hash":
		e.TableBytes, err = units.ParseBytes(value)
		if e.TableBytes > machine.Memory()/4 {
			err = errors.New("is more than this machine can spare")
		}
	case "eval":
		e.Eval = value
	case "without":
		e.Without = value
	default:
		return errors.New("is not a setting: choose from depth, time, eval, threads, hash, without")
	}
	if err == nil && value == "" {
		err = errors.New("has no value")
	}
	return err
}

// Memory returns the bytes that the player's table or tree may fill.
func (e Entrant) Memory() int64 {
	algorithm, _ := catalog.FindAlgorithm(e.Algo) // a player that is no algorithm declares nothing
	switch {
	case algorithm.HoldsTree:
		return e.TreeBytes
	case algorithm.Deepens || e.Algo == catalog.Best:
		return cmp.Or(e.TableBytes, search.DefaultTableBytes)
	}
	return 0
}
