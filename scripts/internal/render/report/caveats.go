package report

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// caveats are what a reader must know before trusting the table.
func (s Source) caveats() (all []string) {
	for _, missing := range s.Set.MissingShards() {
		all = append(all, "The study is not whole: "+missing+".")
	}
	if s.Set.Crash != "" {
		all = append(all, "The run failed at "+human.Printable(human.WithoutPaths(s.Set.Crash))+", so results may be missing.")
	}
	if cpus := s.machines(); len(cpus) > 1 {
		all = append(all, fmt.Sprintf("The results come from %d different CPUs. Their times are kept apart, and should not be compared.", len(cpus)))
	}
	for _, line := range s.Lines() {
		if verdict, words := line.CheckVerdict(); verdict == results.Faulty && len(line.Checks) > 0 {
			all = append(all, fmt.Sprintf("%s %s.", results.Label(line.Name), words))
		}
		if c := line.PlayCheck; c != nil && len(c.Faults) > 0 {
			all = append(all, fmt.Sprintf("%s %s.", results.Label(line.Name), c.Verdict()))
		}
	}
	if unfinished := lo.CountBy(s.Lines(), cutoffs.Line.Interrupted); unfinished > 0 {
		all = append(all, fmt.Sprintf("The sweep is unfinished for %s; repeat its command to carry on.", human.Plural(unfinished, "series")))
	}
	const mostProblems = 5
	problems := s.Of(s.featuredLines()).Problems() // the appendix has the other boards
	for _, problem := range problems[:min(len(problems), mostProblems)] {
		all = append(all, "No cutoff for "+problem+".")
	}
	if more := len(problems) - mostProblems; more > 0 {
		all = append(all, fmt.Sprintf("No cutoff for %d more series either.", more))
	}
	return lo.Uniq(all)
}
