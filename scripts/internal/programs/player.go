package programs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// PlayersHelp has a line for each way to name a player.
func PlayersHelp() (lines string) {
	for _, kind := range kinds {
		lines += "  " + kind.Help + "\n"
	}
	return lines
}

// ParsePlayer is [ReadPlayer] for one that must know when to stop thinking.
// "best" thinks for bestTime unless it is given a limit. That is 0 in games with a clock, where nobody needs one.
func ParsePlayer(text string, bestTime time.Duration) (runner.Spec, error) {
	s, err := ReadPlayer(text)
	switch {
	case err != nil || !Unlimited(s) || bestTime == 0:
		return s, err
	case s.Algo == catalog.Best:
		s.Time = bestTime
		return s, nil
	case s.Program != "":
		err = fmt.Errorf("it needs a depth or a time, or nodes, as in %s:time=20ms,cmd=COMMAND", s.Kind.Word)
	case AlgorithmOf(s).Depthless:
		err = fmt.Errorf("it needs a time or nodes, as in %s:time=20ms or %[1]s:nodes=5000", s.Algo)
	default:
		err = fmt.Errorf("it needs a depth or a time, as in %s:depth=4 or %[1]s:time=20ms, or nodes", s.Algo)
	}
	return s, BlamePlayer(text, err)
}

// ReadPlayer reads a player such as "greedy", "pvs:time=20ms,eval=tuned", "mine.py,depth=3" or "agent:cmd=./mine".
func ReadPlayer(text string) (runner.Spec, error) {
	s, settings, found := split(text)
	if !found {
		return s, BlamePlayer(text, unknownPlayer())
	}
	s.Name = human.Printable(text)
	err := configure(&s, settings)
	if err == nil && s.Kind.Read == nil && strings.TrimSpace(s.Program) == "" {
		err = errors.New("it needs cmd=COMMAND, as its last setting")
	}
	if err == nil && s.Depth > 0 {
		err = AlgorithmOf(s).CheckDepth()
	}
	return s, BlamePlayer(text, err)
}

func split(text string) (s runner.Spec, settings string, found bool) {
	word, rest, _ := strings.Cut(text, ":")
	for _, kind := range kinds {
		if kind.Read != nil {
			s, settings, found = kind.Read(text)
		} else if found = word == kind.Word; found {
			s = runner.Spec{}
			settings, s.Program, _ = strings.Cut(","+rest, ",cmd=")
			settings = strings.TrimPrefix(settings, ",")
		}
		if s.Kind = kind; found {
			return s, settings, true
		}
	}
	return runner.Spec{}, "", false
}

// StartsWithPlayer reports whether text starts with a word that names a player, and so is no path.
func StartsWithPlayer(text string) bool {
	s, _, found := split(text)
	return found && (s.Kind.Read == nil || s.Program == "")
}

// BlamePlayer names a player in an error.
func BlamePlayer(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("player %.60q: %w", name, err)
}

// Unlimited reports whether a player has yet to be told when to stop thinking.
func Unlimited(s runner.Spec) bool { return s.Limit == player.Limit{} && s.Kind.Takes("time") }

// AlgorithmOf describes the search of one of our players. It is empty for any other player.
func AlgorithmOf(s runner.Spec) search.Algorithm {
	if s.Algo == catalog.Best {
		return search.Algorithm{Name: s.Algo, Deepens: true, Parallel: true}
	}
	algorithm, _ := catalog.FindAlgorithm(s.Algo)
	return algorithm
}

// HasTable reports whether hash= sizes something of one of our players: a table, or a pool of nodes.
func HasTable(s runner.Spec) bool { return AlgorithmOf(s).Deepens || AlgorithmOf(s).Depthless }

// MemoryOf returns the bytes that the table or the tree of one of our players may fill.
func MemoryOf(s runner.Spec) int64 {
	switch {
	case AlgorithmOf(s).HoldsTree:
		return s.TreeBytes
	case HasTable(s):
		return cmp.Or(s.TableBytes, search.DefaultTableBytes)
	}
	return 0
}

// Customary returns start under the rules that some of the players take for granted, but for the switches
// that were given and those on which they differ. It is start itself if its moves would not be legal then.
func Customary(start catalog.State, players []runner.Spec, given map[string][]string) catalog.State {
	setup, wanted := start.Setup(), map[string][]string{}
	for _, p := range players {
		customs := p.Customs()
		for name, value := range customs.Switches {
			if _, chosen := given[name]; !chosen && customs.Game == setup.Game && !slices.Contains(wanted[name], value) {
				wanted[name] = append(wanted[name], value)
			}
		}
	}
	for name, values := range wanted {
		if len(values) == 1 {
			setup.Switches[name] = values[0]
		}
	}
	if suited, err := setup.Open(); len(wanted) > 0 && err == nil {
		return suited
	}
	return start
}
