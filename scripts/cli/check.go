package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/check"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

type checkFlags struct {
	*planFlags
	options check.Options
	depth   int
	against string
	memory  int64
}

// checkResult adds up the checks of a program's searches.
type checkResult struct {
	Checked int            `json:"checked"`
	Faults  []namedFault   `json:"faults"`
	Notes   []namedNote    `json:"notes"`
	Players []checkedEntry `json:"players"`
}

type namedNote struct {
	Name string `json:"name"`
	results.Advice
}

type namedFault struct {
	Name string `json:"name"`
	results.Fault
}

type checkedEntry struct {
	Name string `json:"name"`
	*results.PlayCheck
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check --player FILE.py[:Class]",
		Short: "Find bugs in your own search by the moves that it plays, whatever its evaluation",
		Long: `Find bugs in your own search by the moves that it plays, whatever its evaluation.

It chooses positions that expose them, and names the likely cause where the moves show one.
It also notes an alpha-beta that never prunes, and an evaluation that works against its player.
It exits 1 for a fault, and 2 if it could not check enough to say that there is none.`,
		Example: `  plybench check --player mine.py
  plybench check --player mine.py:AlphaBeta --against mine.py:Minimax --depth 4
  plybench check --player connect4.py --game connect4`,
		Args: noArguments,
	}
	f := &checkFlags{options: check.Defaults(), memory: machine.Memory() / 2}
	intFlag(cmd, &f.depth, "depth", 1, search.MaxDepth-check.LooksPast, "the cutoff in plies (default 4, and then 5)")
	cmd.Flags().StringVar(&f.against, "against", "", "a `PLAYER` that should choose the same moves, such as the same search without pruning: FILE.py[:Class], or a command")
	cmd.Flags().BoolVar(&f.options.PlayOn, "play-on", false, "play the game on from each given position, with the same players")
	durationFlag(cmd, &f.options.Limit, "limit", "the time at which one search is stopped")
	durationFlag(cmd, &f.options.Time, "time", "the time after which no more searches are started, for each player")
	bytesFlag(cmd, &f.memory, "memory", "the resident memory at which a search is stopped")
	f.planFlags = addPlanFlags(cmd, false)
	asJSON := jsonFlag(cmd)
	allFlags := shortenHelp(cmd, "player", "game", "size", "depth", "against", "time", "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *allFlags {
			return cmd.Help()
		}
		defer f.host.Close()
		r, err := f.check(cmd)
		if err != nil {
			return err
		}
		var texts []string
		var fault, unchecked error
		for _, p := range r.Players {
			label := results.Label(p.Name)
			texts = append(texts, summary.PlayCheck(label, p.PlayCheck))
			switch {
			case len(p.Faults) > 0:
				fault = cmp.Or(fault, error(finding(label+" "+p.Verdict())))
			case p.TooFew:
				unchecked = cmp.Or(unchecked, errors.New(label+" "+p.Verdict()+"; give it more --time or --limit, or a smaller --size"))
			case p.Inconclusive():
				unchecked = cmp.Or(unchecked, errors.New(label+" "+p.Verdict()))
			}
		}
		err = show(cmd, *asJSON, r, func() {
			if r.Checked > 0 {
				printf(cmd, "%s", strings.Join(texts, "\n"))
			}
		})
		return cmp.Or(err, fault, unchecked)
	}
	return cmd
}

// shortenHelp has --help list only some flags, and adds --help-all, on which the command is to show its help.
func shortenHelp(cmd *cobra.Command, first ...string) (all *bool) {
	all = cmd.Flags().Bool("help-all", false, "show every flag, such as those for a position of your own, a command or an engine")
	help := cmd.HelpFunc()
	cmd.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			f.Hidden = f.Hidden || !*all && f.Name != "help-all" && !slices.Contains(first, f.Name)
		})
		help(cmd, args)
	})
	return all
}

func (f *checkFlags) check(cmd *cobra.Command) (r checkResult, err error) {
	if !f.named() {
		return r, errors.New("name your program with --player, --exec or --engine")
	}
	entries, err := f.open(cmd, f.memory)
	if err != nil {
		return r, err
	}
	if cmd.Flags().Changed("against") {
		f.options.Against, err = f.openAgainst(cmd, entries[0])
		if err != nil {
			return r, fmt.Errorf("--against: %w", err)
		}
	}
	if f.depth > 0 {
		f.options.Depths = []int{f.depth}
	}
	given := cmd.Flags().Changed
	f.options.OnlyGiven = f.set.lines != nil || !given("positions") && (given("position") || given("position-file") || given("moves"))
	r.Faults, r.Notes = []namedFault{}, []namedNote{}
	return withMeter(cmd, func(meter *progress.Meter) (checkResult, error) {
		for _, entry := range entries {
			c, err := check.Moves(cmd.Context(), entry, f.options, meter)
			if err != nil {
				return r, err
			}
			name := entry.Name
			if len(f.specs) > 1 {
				name += " program=" + human.Printable(cmp.Or(entry.Program.Name, entry.Program.Command()))
			}
			r.Checked += c.Checked
			r.Players = append(r.Players, checkedEntry{name, c})
			for _, fault := range c.Faults {
				r.Faults = append(r.Faults, namedFault{name, fault})
			}
			for _, note := range c.Notes {
				r.Notes = append(r.Notes, namedNote{name, note})
			}
		}
		return r, nil
	})
}

func (f *checkFlags) openAgainst(cmd *cobra.Command, like series.Entry) (*programs.Program, error) {
	other, err := f.host.Open(cmd.Context(), programs.Beside(like.Program.Spec, f.against))
	switch {
	case err != nil:
		return nil, err
	case !other.Traits().TakesPositions:
		return nil, errors.New("the command must have {position} in it")
	case len(other.Traits().Searches) > 1:
		return nil, fmt.Errorf("%s has several players, so name one after a colon", f.against)
	}
	return other, other.Admit(cmd.Context(), like.Request(1, 0))
}
