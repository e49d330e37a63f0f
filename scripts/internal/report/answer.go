package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/chart"
	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/outlook"
	"github.com/plybench/plybench/scripts/internal/record"
)

// featured returns the boards that the text speaks of: the two with the most series.
func (s Source) featured() []outlook.Board {
	boards := slices.Clone(s.Boards)
	slices.SortStableFunc(boards, func(a, b outlook.Board) int { return len(b.Lines) - len(a.Lines) })
	return boards[:min(2, len(boards))]
}

func (s Source) isFeatured(f *chart.Figure) bool {
	return f.Kind == chart.Time && slices.ContainsFunc(s.featured(), func(b outlook.Board) bool { return b.Label == f.Subject })
}

func (s Source) answer() (blocks []block) {
	if len(s.Boards) == 0 {
		return nil
	}
	const mostInASentence = 6
	for _, b := range s.featured() {
		var reach []string
		for _, line := range b.Lines {
			if f := line.Forecast; f.Problem == "" && f.Cutoff > 0 {
				reach = append(reach, reachOf(line))
			}
		}
		if len(reach) > 0 && len(reach) <= mostInASentence {
			blocks = append(blocks, text("On %s, within %s a move, %s.", b.Label, human.Seconds(s.Budget), human.List(reach)))
		}
	}
	for _, warning := range s.caveats() {
		blocks = append(blocks, block{Warning: warning})
	}
	blocks = append(blocks, table(s.Cutoffs()), block{Note: strings.ReplaceAll(outlook.Key, "\n", " ")})
	return append(blocks, s.figures(s.isFeatured)...)
}

func reachOf(line outlook.Line) string {
	f := line.Forecast
	verb := "reaches"
	if at, _ := f.At(f.Cutoff); !at.Measured {
		verb = "should reach"
	}
	switch {
	case f.Complete:
		return fmt.Sprintf("%s %s the end of its search at depth %d", line.Label, verb, f.Cutoff)
	case f.LimitedBy == record.OutOfMemory:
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
		all = append(all, "The run failed at "+record.Printable(s.Set.Crash)+", so results may be missing.")
	}
	if cpus := s.machines(); len(cpus) > 1 {
		all = append(all, fmt.Sprintf("The results come from %d different CPUs. Their times are kept apart, and should not be compared.", len(cpus)))
	}
	unfinished := 0
	for _, line := range s.Lines() {
		if line.Start != nil && line.Stop == nil {
			unfinished++
		}
		if n := len(line.Checks); n > 0 && line.Checks[n-1].Difference != "" {
			all = append(all, fmt.Sprintf("%s %s.", record.Label(line.Name), line.Checks[n-1]))
		}
	}
	if unfinished > 0 {
		all = append(all, fmt.Sprintf("The sweep is unfinished for %s; repeat its command to carry on.", human.Plural(unfinished, "series")))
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
		if predicted++; t.Foreseen() {
			right++
		}
		if in, known := t.InInterval(); known {
			if timed++; in {
				inside++
			}
		}
	}
	words := "A cutoff was chosen, and then it and the next depth were really run."
	if predicted > 0 {
		words += fmt.Sprintf(" Whether a depth fits was forecast rightly in %d of %s, leaving out depths already measured.", right, human.Plural(predicted, "trial"))
	}
	if timed > 0 {
		words += fmt.Sprintf(" The time fell inside the 90%% interval in %d of the %d where that can be told.", inside, timed)
	}
	return []block{{Text: words}, table(trials.Table(s.Budget)), {
		Note: "Each forecast stands here as it was made. The rest of this report takes in what was measured since, so its cutoffs can differ. " +
			"Where a trial was stopped but a sweep ran the same depth to its end, the outcome is the sweep's time.",
	}}
}

func (s Source) stops() []block {
	t := s.Stops()
	if len(t.Rows) == 0 {
		return nil
	}
	var counts []string
	for _, reason := range []struct {
		record.Reason
		words string
	}{
		{record.OutOfTime, "ran out of time"}, {record.OutOfMemory, "ran out of memory"}, {record.Failed, "failed"},
		{record.Skipped, "skipped a depth that would clearly have passed the time limit"}, {record.Complete, "searched to the end"},
	} {
		if n := len(slices.DeleteFunc(s.Lines(), func(l outlook.Line) bool { return l.Stop == nil || l.Stop.Reason != reason.Reason })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, reason.words))
		}
	}
	if counts == nil {
		return []block{table(t)}
	}
	return []block{text("Of %s, %s.", human.Plural(len(t.Rows), "series"), human.List(counts)), table(t)}
}
