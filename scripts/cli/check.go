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
	class   classCheck
}

// checkResult adds up the checks of a program's searches.
type checkResult struct {
	Checked int                     `json:"checked"`
	Faults  []namedFault            `json:"faults"`
	Notes   []namedNote             `json:"notes"`
	Players []results.CheckedPlayer `json:"players"`
}

type namedNote struct {
	Name string `json:"name"`
	results.Advice
}

type namedFault struct {
	Name string `json:"name"`
	results.Fault
}

func addUp(players []results.CheckedPlayer) checkResult {
	r := checkResult{Faults: []namedFault{}, Notes: []namedNote{}, Players: players}
	for _, p := range players {
		r.Checked += p.Checked
		for _, fault := range p.Faults {
			r.Faults = append(r.Faults, namedFault{p.Name, fault})
		}
		for _, note := range p.Notes {
			r.Notes = append(r.Notes, namedNote{p.Name, note})
		}
	}
	return r
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check (--player FILE.py[:Class] | SUBMISSIONS)",
		Short: "Find bugs in your own search, or in those of a class, by the moves that they play",
		Long: `Find bugs in your own search by the moves that it plays, whatever its evaluation.

It chooses positions that expose them, and names the likely cause where the moves show one.
It also notes an alpha-beta that never prunes, and an evaluation that works against its player.
It exits 1 for a fault, and 2 if it could not check enough to say that there is none.
SUBMISSIONS is the zip or folder from Canvas, Moodle or Gradescope, or has a subfolder for each student.`,
		Example: `  plybench check --player mine.py
  plybench check --player mine.py:AlphaBeta --against mine.py:Minimax --depth 4
  plybench check --player connect4.py --game connect4
  plybench check submissions.zip --out marks.csv`,
		Args: arguments(0, 1, "at most one zip or folder of submissions"),
	}
	f := &checkFlags{options: check.Defaults(), memory: machine.Memory() / 2}
	intFlag(cmd, &f.depth, "depth", 1, search.MaxDepth-check.LooksPast, "the cutoff in plies (default 4, and then 5)")
	cmd.Flags().StringVar(&f.against, "against", "", "a `PLAYER` that should choose the same moves, such as the same search without pruning: FILE.py[:Class], or a command")
	cmd.Flags().BoolVar(&f.options.PlayOn, "play-on", false, "play the game on from each given position, with the same players")
	durationFlag(cmd, &f.options.Limit, "limit", "the time at which one search is stopped")
	durationFlag(cmd, &f.options.Time, "time", "the time after which no more searches are started, for each player; in a class the default is 20s")
	f.class.addFlags(cmd)
	bytesFlag(cmd, &f.memory, "memory", "the resident memory at which a search is stopped")
	f.planFlags = addPlanFlags(cmd, false)
	asJSON := jsonFlag(cmd)
	allFlags := shortenHelp(cmd, "player", "game", "size", "depth", "against", "time", "out", "json")
	cmd.RunE = func(cmd *cobra.Command, exports []string) error {
		if *allFlags {
			return cmd.Help()
		}
		if f.depth > 0 {
			f.options.Depths = []int{f.depth}
		}
		if len(exports) > 0 {
			return f.checkClass(cmd, exports[0], *asJSON)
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
		return r, errors.New("name your program with --player, --exec or --engine, or give a folder of submissions")
	}
	if err := refuseFlags(cmd, "is for a class of submissions", "out", "cores", "trust", "with"); err != nil {
		return r, err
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
	given := cmd.Flags().Changed
	f.options.OnlyGiven = f.set.lines != nil || !given("positions") && (given("position") || given("position-file") || given("moves"))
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
			r.Players = append(r.Players, results.CheckedPlayer{Name: name, PlayCheck: c})
		}
		return addUp(r.Players), nil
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
