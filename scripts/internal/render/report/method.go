package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// machines has the first of each CPU.
func (s Source) machines() []results.Machine {
	all := lo.Map(s.Set.Benchmarks, func(b *results.Benchmark, _ int) results.Machine { return b.Machine })
	return lo.UniqBy(all, func(m results.Machine) string { return m.CPU })
}

func (s Source) method() []block {
	var items []string
	add := func(format string, args ...any) { items = append(items, human.Printable(fmt.Sprintf(format, args...))) }
	for _, m := range s.machines() {
		if !slices.ContainsFunc(s.Set.Runs, func(r results.Run) bool { return r.Machine == m }) {
			add("Measured on %s.", m)
		}
	}
	for _, alike := range lo.PartitionBy(s.Set.Runs, func(r results.Run) [2]string { return [2]string{hardwareWords(r), r.Go} }) {
		commits := lo.Uniq(lo.Map(alike, func(r results.Run, _ int) string { return r.Commit }))
		add("Measured on %s, by plybench %s built with %s.", hardwareWords(alike[0]), human.List(commits), alike[0].Go)
	}
	scopes := s.scopes()
	for _, r := range s.Set.Runs {
		if r.IsSweep() {
			words := sweepWords(r)
			add("%s%s", words, scopes[words])
		}
	}
	if len(s.Trials()) > 0 {
		add("A trial of a forecast was one search, stopped at the budget in a study, or at twice that by forecast --confirm. A study of the built-in searches runs two at once if it has the cores. One that finished counts as a sample.")
	}
	uses := func(is func(cutoffs.Line) bool) bool { return slices.ContainsFunc(s.Lines(), is) }
	if uses(func(l cutoffs.Line) bool { return l.Forecast.Method != forecast.Measured || l.Game != nil }) {
		add("A forecast starts from the size of the search at each depth that was measured. A curve extends those sizes two plies at a time, " +
			"by a share of the growth of the game's tree where that is known. One pace, taken from the measured searches, turns nodes into seconds.")
	}
	if uses(func(l cutoffs.Line) bool { return l.Forecast.Method == forecast.Sampling }) {
		add("For minimax and alpha-beta, the sizes of deeper searches were also sampled, by Knuth's random probing of the tree and by exact counting.")
	}
	if uses(func(l cutoffs.Line) bool { return l.Game != nil }) {
		add("A game cutoff starts from the positions of quick games, 40 if there is time, with their openings. These are really searched at rising depths, " +
			"and the cheapest are dropped at each depth. The curve extends the hardest few, and the cutoff is the deepest depth that is 95%% sure to fit.")
	}
	for _, line := range s.Lines() {
		if pos := line.Key("pos"); pos != "" && line.Start != nil {
			add("pos=%s is %s.", pos, line.Start.Position)
		}
		if id := line.Key(results.SetKey); id != "" {
			add("%s", setWords(id, line.Positions))
		}
	}
	blocks := []block{{Items: lo.Uniq(items)}}
	if len(s.Boards) > 0 {
		blocks = append(blocks, block{Heading: "Definitions"}, block{Items: definitions})
	}
	var noticed []string
	for _, warning := range s.Set.Warnings {
		noticed = append(noticed, human.WithoutPaths(warning))
	}
	return append(blocks, introduced(block{Heading: "What the reader of the files noticed"}, block{Items: noticed})...)
}

// setWords lists a set only if it is short.
func setWords(id string, positions []string) string {
	const mostListed = 10
	words := fmt.Sprintf("A figure of set=%s is the one that 19 of its positions in 20 keep within, each by its median, and counts as one sample.", id)
	switch n := len(positions); {
	case n > mostListed:
		words += fmt.Sprintf(" It has %s.", human.Plural(n, "position"))
	case n > 0:
		words += " Its positions are: " + strings.Join(positions, "; ")
	}
	return words
}

func hardwareWords(r results.Run) string {
	words := fmt.Sprintf("%s, with %s", r.Machine, human.Plural(r.Cores, "core"))
	if r.Memory > 0 {
		words += " and " + human.Bytes(float64(r.Memory))
	}
	return words
}

// scopes names, by the words of a sweep, the series that have its limits, if they
// are a few among others, with any commit that is not that of the first run.
func (s Source) scopes() map[string]string {
	const mostNamed = 4
	lines, labels := s.Lines(), map[string][]string{}
	for _, line := range lines {
		if line.Run != nil {
			words := sweepWords(*line.Run)
			label := results.Label(line.Name)
			if commit := line.Run.Commit; commit != s.Set.Runs[0].Commit {
				label += " (swept by plybench " + commit + ")"
			}
			labels[words] = append(labels[words], label)
		}
	}
	scopes := map[string]string{}
	for words, named := range labels {
		if len(named) <= mostNamed && len(named) < len(lines) {
			scopes[words] = " These are the limits of " + human.List(named) + "."
		}
	}
	return scopes
}

func sweepWords(r results.Run) string {
	c := r.Settings
	apart := "each search in a process of its own"
	if strings.HasPrefix(c.Exec, "--") { // a player or an engine, which is kept running
		apart = "each search as the first of a new game"
	}
	words := fmt.Sprintf("A sweep took depths %d, %d and so on, %s, with limits of %s and %s. "+
		"Short searches have %s, taken in rounds over all the series; long ones have fewer.",
		c.From, c.From+c.Step, apart, human.Seconds(c.Limit.Seconds()), human.Bytes(float64(c.Memory)), human.Plural(c.Count, "sample"))
	if c.EvenPast > 0 {
		words += fmt.Sprintf(" Once a search took over %s, it took only even depths.", human.Seconds(c.EvenPast.Seconds()))
	}
	if c.NoSkip {
		words += " No depth was skipped for being too slow."
	}
	if c.Exec != "" {
		words += " The program was: " + c.Exec
	}
	if r.Remark != "" {
		words += " " + r.Remark
	}
	return words
}

var definitions = []string{
	"Depth is counted in plies. Where a turn is a chain of steps, a ply is the whole turn, or one step under ply=step.",
	"Nodes are the positions visited, the root and the leaves included. Expanded nodes are those whose successors were searched.",
	"Peak nodes are the most held at once: the successors along the current path, or the whole tree for a search that keeps it.",
	"Memory is the peak resident size of the process, which includes the program itself and any transposition table. " +
		"For a Python search it is only what the search adds to the interpreter's, except in the results of early versions.",
	"Time is the median of the samples. Its interval bounds that median with 90% confidence; for a predicted depth, it bounds one run.",
	"A series is complete when a deeper cutoff would do the same work: every game has ended or, for a search that deepens, the result is proved.",
}
