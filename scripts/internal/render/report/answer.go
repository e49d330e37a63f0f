package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// featured returns the boards that the text speaks of: the two with the most series, or with game cutoffs.
func (s Source) featured() []cutoffs.Board {
	boards := slices.Clone(s.Boards)
	games := func(b cutoffs.Board) int {
		return len(slices.DeleteFunc(slices.Clone(b.Lines), func(l cutoffs.Line) bool { return l.Game == nil }))
	}
	slices.SortStableFunc(boards, func(a, b cutoffs.Board) int { return cmp.Or(games(b)-games(a), len(b.Lines)-len(a.Lines)) })
	return boards[:min(2, len(boards))]
}

func (s Source) isFeatured(f *chart.Figure) bool {
	return f.Kind == chart.Time && slices.ContainsFunc(s.featured(), func(b cutoffs.Board) bool { return b.Label == f.Subject })
}

func (s Source) answer() (blocks []block) {
	if len(s.Boards) == 0 {
		return nil
	}
	const mostInASentence = 6
	blocks = s.gameAnswer()
	for _, b := range s.featured() {
		var reach []string
		for _, line := range b.Lines {
			if f := line.Forecast; f.Problem == "" && f.Cutoff > 0 {
				reach = append(reach, reachOf(line))
			}
		}
		if len(reach) > 0 && len(reach) <= mostInASentence {
			scope := "the one position searched"
			if b.Lines[0].Key(results.SetKey) != "" {
				scope = "19 positions in 20"
			}
			blocks = append(blocks, text("On %s, within %s for %s, %s.", b.Label, units.Seconds(s.Budget), scope, prose.List(reach)))
		}
	}
	for _, warning := range s.caveats() {
		blocks = append(blocks, block{Warning: warning})
	}
	blocks = append(blocks, block{Heading: summary.CutoffsTitle(s.Findings)}, tableBlock(summary.Cutoffs(s.Findings)), block{Note: strings.ReplaceAll(summary.Key, "\n", " ")})
	return append(blocks, s.figures(s.isFeatured)...)
}

func reachOf(line cutoffs.Line) string {
	f := line.Forecast
	verb := "reaches"
	if at, _ := f.At(f.Cutoff); !at.Measured {
		verb = "should reach"
	}
	switch {
	case f.Complete:
		return fmt.Sprintf("%s %s the end of its search at depth %d", line.Label, verb, f.Cutoff)
	case f.LimitedBy == results.OutOfMemory:
		return fmt.Sprintf("%s is held to depth %d by memory", line.Label, f.Cutoff)
	}
	return fmt.Sprintf("%s %s depth %d", line.Label, verb, f.Cutoff)
}

// caveats are what a reader must know before trusting the table.
func (s Source) caveats() (all []string) {
	for _, missing := range s.Set.MissingShards() {
		all = append(all, "The study is not whole: "+missing+".")
	}
	if s.Set.Crash != "" {
		all = append(all, "The run failed at "+prose.Printable(s.Set.Crash)+", so results may be missing.")
	}
	if cpus := s.machines(); len(cpus) > 1 {
		all = append(all, fmt.Sprintf("The results come from %d different CPUs. Their times are kept apart, and should not be compared.", len(cpus)))
	}
	unfinished := 0
	for _, line := range s.Lines() {
		if line.Start != nil && line.Stop == nil {
			unfinished++
		}
		if verdict, words := line.CheckVerdict(); verdict == results.Faulty && len(line.Checks) > 0 {
			all = append(all, fmt.Sprintf("%s %s.", results.Label(line.Name), words))
		}
		if c := line.PlayCheck; c != nil && len(c.Faults) > 0 {
			all = append(all, fmt.Sprintf("%s %s.", results.Label(line.Name), c.Verdict()))
		}
		if line.Start != nil && line.Start.NoRules {
			if words := fmt.Sprintf("plybench does not know the rules of %s, so there is no game cutoff, and the forecast extends a curve.", line.Key("game")); !slices.Contains(all, words) {
				all = append(all, words)
			}
		}
	}
	if unfinished > 0 {
		all = append(all, fmt.Sprintf("The sweep is unfinished for %s; repeat its command to carry on.", prose.Plural(unfinished, "series")))
	}
	const mostProblems = 5
	problems := s.Problems()
	for _, problem := range problems[:min(len(problems), mostProblems)] {
		all = append(all, "No cutoff for "+problem+".")
	}
	return all
}

func (s Source) trials() []block {
	trials := s.Trials()
	if len(trials) == 0 {
		return nil
	}
	var predicted, right, timed, inside int
	for _, t := range trials {
		if t.Repeat {
			continue
		}
		predicted++
		if t.Foreseen() {
			right++
		}
		if in, known := t.InInterval(); known {
			timed++
			if in {
				inside++
			}
		}
	}
	words := "A cutoff was chosen, and then it and the next depth were really run."
	if predicted > 0 {
		words += fmt.Sprintf(" Whether a depth fits was forecast rightly in %d of %s, leaving out depths already measured.", right, prose.Plural(predicted, "trial"))
	}
	if timed > 0 {
		words += fmt.Sprintf(" The time fell inside the 90%% interval in %d of the %d where that can be told.", inside, timed)
	}
	return []block{{Text: words}, tableBlock(summary.Trials(trials, s.Budget)), {
		Note: "Each forecast stands here as it was made. The rest of this report takes in what was measured since, so its cutoffs can differ. " +
			"Where a trial was stopped but a sweep ran the same depth to its end, the outcome is the sweep's time.",
	}}
}

func (s Source) stops() []block {
	t := summary.Stops(s.Findings)
	if len(t.Rows) == 0 {
		return nil
	}
	var counts []string
	for _, reason := range []struct {
		results.Reason
		words string
	}{
		{results.OutOfTime, "ran out of time"}, {results.OutOfMemory, "ran out of memory"}, {results.Failed, "failed"},
		{results.Skipped, "skipped a depth that would clearly have passed the time limit"}, {results.Complete, "searched to the end"},
	} {
		if n := len(slices.DeleteFunc(s.Lines(), func(l cutoffs.Line) bool { return l.Stop == nil || l.Stop.Reason != reason.Reason })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, reason.words))
		}
	}
	if counts == nil {
		return []block{tableBlock(t)}
	}
	return []block{text("Of %s, %s.", prose.Plural(len(t.Rows), "series"), prose.List(counts)), tableBlock(t)}
}
