package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// Switch returns the rule switch of g that has the given name.
func (g *Game) Switch(name string) (game.Switch, bool) {
	i := slices.IndexFunc(g.Switches, func(s game.Switch) bool { return s.Name == name })
	if i < 0 {
		return game.Switch{}, false
	}
	return g.Switches[i], true
}

// checkSwitch reports why g cannot be played with a switch at a value. The default of
// another game's switch changes nothing, and so suits any game.
func (g *Game) checkSwitch(name, value string) error {
	if own, ok := g.Switch(name); ok {
		if !slices.Contains(own.Values, value) {
			return fmt.Errorf("unknown %s %.60q: choose from %s", name, value, strings.Join(own.Values, ", "))
		}
		return nil
	}
	for _, other := range games {
		if s, ok := other.Switch(name); ok && value == s.Values[0] {
			return nil
		}
	}
	return fmt.Errorf("--%s=%s does not apply to %s", name, value, g.Name)
}

// settle returns a value for every switch of g, and those of them that are not the default.
func (g *Game) settle(given map[string]string) (all, changed map[string]string, err error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if err := g.checkSwitch(name, given[name]); err != nil {
			return nil, nil, err
		}
	}
	all, changed = map[string]string{}, map[string]string{}
	for _, s := range g.Switches {
		all[s.Name] = s.Values[0]
		if value, ok := given[s.Name]; ok && value != s.Values[0] {
			all[s.Name], changed[s.Name] = value, value
		}
	}
	return all, changed, nil
}

// ownKeys mean something else in the name of a benchmark.
var ownKeys = []string{"game", "size", "algo", "eval", "pos", "set", "threads", "hash", "without", "depth", "program", "procs", "cpu", "pkg"}

func checkSwitches(switches []game.Switch) error {
	taken := slices.Clone(ownKeys)
	for _, s := range switches {
		if slices.Contains(taken, s.Name) || len(s.Values) < 2 {
			return fmt.Errorf("the switch %q needs a name of its own, and two values or more", s.Name)
		}
		for _, name := range append([]string{s.Name}, s.Values...) {
			if err := checkName(name); err != nil {
				return err
			}
		}
		taken = append(taken, s.Name)
	}
	return nil
}
