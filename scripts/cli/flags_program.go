package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// programFlags name the user's programs. A command that opens them must close their host.
type programFlags struct {
	specs    []runner.Spec
	settings []programSetting
	host     programs.Host
}

// programSetting is a flag that says more of a program, and how many programs were named before it.
type programSetting struct {
	flag, value string
	after       int
}

// settingOf has the setting that a kind of program must take, for each flag that is not for every kind.
var settingOf = map[string]string{"python": runner.InterpreterSetting, "call": runner.InterpreterSetting, "option": runner.OptionSetting}

// addPrograms returns the names of the flags.
func (f *programFlags) addPrograms(cmd *cobra.Command) (names []string) {
	add := func(name, usage string, set func(string) error) {
		cmd.Flags().Func(name, usage, set)
		names = append(names, name)
	}
	for _, kind := range programs.Measurable() {
		if slices.Contains(names, kind.Flag) {
			cmd.Flags().Lookup(kind.Flag).Usage += "; " + kind.Usage
			continue
		}
		add(kind.Flag, kind.Usage, func(text string) error {
			if f.specs = append(f.specs, programs.Named(kind, text)); text == "" {
				return fmt.Errorf("%s needs --%s", cmd.Name(), kind.Flag)
			}
			return nil
		})
	}
	for _, flag := range [][2]string{
		{"python", "the `INTERPRETER` to run that player under (default python3, or python2 if it needs that)"},
		{"call", "measure this Python `EXPRESSION` in that player's file, such as 'minimax(Board(size), depth)'; may be repeated"},
		{"option", "set an option of that engine, as `NAME=VALUE`; may be repeated"},
		{"program", "the `NAME` of that program in the results (default that of its file)"},
	} {
		if flag[0] == "call" && cmd.Name() == "check" { // it gives no move to judge
			continue
		}
		add(flag[0], flag[1], func(text string) error {
			f.settings = append(f.settings, programSetting{flag[0], text, len(f.specs)})
			return nil
		})
	}
	return names
}

// named reports whether the user has named any program.
func (f *programFlags) named() bool { return len(f.specs) > 0 }

// apply gives each setting to the programs that were named since the last ones got theirs,
// or to all if it comes before any.
func (f *programFlags) apply() error {
	from, to := 0, 0
	for _, s := range f.settings {
		if s.after > to {
			from, to = to, s.after
		}
		taken := false
		for i := from; i < cmp.Or(to, len(f.specs)); i++ {
			if needs := settingOf[s.flag]; needs == "" || f.specs[i].Kind.Takes(needs) {
				if err := s.applyTo(&f.specs[i]); err != nil {
					return fmt.Errorf("--%s %w", s.flag, err)
				}
				taken = true
			}
		}
		if !taken {
			return fmt.Errorf("--%s is for the program of %s, and goes after it", s.flag, flagsThatTake(settingOf[s.flag]))
		}
	}
	return nil
}

func (s programSetting) applyTo(spec *runner.Spec) error {
	single := &spec.Name
	switch s.flag {
	case "option":
		option, err := runner.ParseOption(s.value)
		spec.Options = append(spec.Options, option)
		return err
	case "call":
		spec.Calls = append(spec.Calls, s.value)
		return nil
	case "python":
		single = &spec.Interpreter
	}
	if *single != "" && *single != s.value {
		return fmt.Errorf("was already given as %q for %.60q", *single, spec.Program)
	}
	*single = s.value
	return nil
}

func flagsThatTake(setting string) string {
	var flags []string
	for _, kind := range programs.Measurable() {
		if setting == "" || kind.Takes(setting) {
			flags = append(flags, "--"+kind.Flag)
		}
	}
	return strings.Join(slices.Compact(flags), " or ")
}

// openPrograms opens those that are named, or else ours, with a limit on the memory of each.
func (f *programFlags) openPrograms(cmd *cobra.Command, memory int64) (all []*programs.Program, err error) {
	f.host.Memory = memory
	if err := f.apply(); err != nil {
		return nil, err
	}
	if !f.named() {
		return []*programs.Program{f.host.Catalog()}, nil
	}
	for i, spec := range f.specs {
		if slices.ContainsFunc(f.specs[:i], func(other runner.Spec) bool { return other.Command() == spec.Command() && other.Name == spec.Name }) {
			return nil, fmt.Errorf("%.60q is named twice; to measure it twice, give each a name with --program", spec.Program)
		}
		program, err := f.host.Open(cmd.Context(), spec)
		if err != nil {
			return nil, programs.Blame(spec, err)
		}
		if remark := program.Traits().Remark; remark != "" {
			warn(cmd, remark)
		}
		all = append(all, program)
	}
	return all, nil
}
