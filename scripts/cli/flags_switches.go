package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// A command that takes rule switches has the annotation takesSwitches, set to one of these.
const (
	takesSwitches = "switches"
	oneValueEach  = "one"
	listsOfValues = "lists"
)

// declaredSwitches returns the switches of all the games by name, in order, with their help.
func declaredSwitches() (all []game.Switch, err error) {
	for _, g := range catalog.Games() {
		for _, s := range g.Switches {
			help := g.Name + ": " + s.About
			if !isBoolean(s) {
				help += fmt.Sprintf(", %s (the default) or %s", s.Values[0], strings.Join(s.Values[1:], " or "))
			}
			switch i := slices.IndexFunc(all, func(other game.Switch) bool { return other.Name == s.Name }); {
			case i < 0:
				all = append(all, game.Switch{Name: s.Name, About: help, Values: s.Values})
			case isBoolean(all[i]) != isBoolean(s):
				return nil, fmt.Errorf("the switch %q of %s is also another game's, and only one of them is true or false", s.Name, g.Name)
			default:
				all[i].About += "; " + help
			}
		}
	}
	return all, nil
}

func isBoolean(s game.Switch) bool {
	return slices.Equal(slices.Sorted(slices.Values(s.Values)), []string{"false", "true"})
}

// addSwitchFlags comes after a command's own flags, so that it can tell when a name is taken.
func addSwitchFlags(cmd *cobra.Command) error {
	switches, err := declaredSwitches()
	if cmd.Annotations[takesSwitches] == "" {
		return err
	}
	for _, s := range switches {
		switch flags := cmd.Flags(); {
		case flags.Lookup(s.Name) != nil || s.Name == "help":
			return fmt.Errorf("a game's switch cannot be named %q, which is a flag of %s", s.Name, cmd.Name())
		case isBoolean(s):
			flags.Bool(s.Name, s.Values[0] == "true", s.About)
		case cmd.Annotations[takesSwitches] == listsOfValues:
			flags.StringSlice(s.Name, nil, s.About+", or several `VALUES`")
		default:
			flags.String(s.Name, "", s.About)
		}
	}
	return err
}

// givenSwitches returns the values of the rule switches that were set.
func givenSwitches(cmd *cobra.Command) map[string][]string {
	given := map[string][]string{}
	switches, _ := declaredSwitches() // addSwitchFlags has reported any error
	for _, s := range switches {
		flag := cmd.Flags().Lookup(s.Name)
		if list, ok := flag.Value.(pflag.SliceValue); ok && flag.Changed {
			given[s.Name] = list.GetSlice()
		} else if flag.Changed && flag.Value.String() != "" {
			given[s.Name] = []string{flag.Value.String()}
		}
	}
	return given
}
