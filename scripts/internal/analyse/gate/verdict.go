package gate

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// verdict passes only if nothing got worse and nothing stood in the way of looking.
func (c *comparison) verdict() (Verdict, string) {
	if failed := c.count(Regression); failed > 0 {
		stoppedShortOf := len(c.lost) - len(c.Vanished)
		return Regression, fmt.Sprintf("%s in %s", human.Plural(failed, "regression"), human.Plural(len(c.pairs)+stoppedShortOf, "benchmark"))
	}
	for _, obstacle := range []func() string{c.brokenRun, c.unpaired, c.unjudged} {
		if why := obstacle(); why != "" {
			return Undecided, why
		}
	}
	summary := "no regression in " + human.Plural(len(c.pairs), "benchmark")
	if accepted := c.count(Accepted); accepted > 0 {
		summary += ", apart from " + human.Plural(accepted, "accepted change")
	}
	if noise := c.typicalNoise(); noise > c.Threshold {
		summary += ", though noise could hide a slowdown of " + human.Percent(noise)
	}
	return Pass, summary
}

func (c *comparison) typicalNoise() float64 {
	var margins []float64
	for _, m := range c.noisy {
		if m.row.Noise != nil {
			margins = append(margins, *m.row.Noise)
		}
	}
	return results.Median(margins)
}

func (c *comparison) count(v Verdict) (n int) {
	for _, row := range c.rows {
		if row.Verdict == v {
			n++
		}
	}
	return n
}

// brokenRun says how the new run fell short of its end, if it did.
func (c *comparison) brokenRun() string {
	switch shards, open := c.after.MissingShards(), c.after.interrupted(); {
	case c.after.Crash != "":
		return fmt.Sprintf("the new run failed at %s, so it cannot pass", c.after.Crash)
	case open != nil:
		return fmt.Sprintf("the new sweep was interrupted: %s has not stopped; run it again to carry on", results.Label(open.Name))
	case len(shards) > 0 && len(c.gone) > 0:
		return "the new sweep is not whole: " + shards[0]
	case c.after.Unfinished == "":
		return ""
	case len(c.gone) > 0:
		return fmt.Sprintf("the new run was cut short: it stops at %s with no PASS, and lacks %s", c.after.Unfinished, human.Plural(len(c.gone), "benchmark"))
	}
	most := 0
	for _, p := range c.pairs {
		most = max(most, samples(p.after))
	}
	for _, p := range c.pairs {
		// If neither file has a PASS, and all have fewer samples alike, only the -count differs.
		if n := samples(p.after); n < samples(p.before) && (n < most || c.before.Unfinished == "") {
			return fmt.Sprintf("the new run was cut short: it stops at %s with no PASS, and lacks samples of %s", c.after.Unfinished, wholeName(p.after))
		}
	}
	c.note("the new run stops at %s with no PASS, but lacks nothing that the old one has", c.after.Unfinished)
	return ""
}

// samples returns how many results b has.
func samples(b *results.Benchmark) (n int) {
	for _, unit := range b.Units() {
		n = max(n, len(b.Values(unit)))
	}
	return n
}

// unpaired says why the benchmarks that the runs share are too few, if they are.
func (c *comparison) unpaired() string {
	oldBroke := c.before.Crash != "" || c.before.interrupted() != nil
	switch {
	case len(c.pairs) == 0:
		return fmt.Sprintf("%s and %s have no benchmark in common", c.before.Source(), c.after.Source())
	case len(c.gone) > len(c.pairs):
		return fmt.Sprintf("%d of the %d benchmarks vanished; if that is meant, name them with --accept", len(c.gone), len(c.gone)+len(c.pairs))
	case oldBroke && len(c.added) > len(c.pairs):
		return fmt.Sprintf("the old run did not finish, and lacks %d of the %d benchmarks", len(c.added), len(c.added)+len(c.pairs))
	}
	return ""
}

// unjudged says why the rows that have a verdict are too few, if they are.
func (c *comparison) unjudged() string {
	if i := slices.IndexFunc(c.rows, func(row *Row) bool { return row.Verdict == Undecided && row.glaring }); i >= 0 {
		row := c.rows[i]
		if !row.Noisy {
			return fmt.Sprintf("%s %s", c.label(row.Package, row.Name), row.Reason)
		}
		return fmt.Sprintf("%s looks more than twice as bad in %s, but cannot be judged: %s", c.label(row.Package, row.Name), row.Unit, row.Reason)
	}
	reasons := map[string]int{}
	for _, m := range c.noisy {
		if m.row.Verdict == Undecided {
			reasons[m.row.Reason]++
		}
	}
	undecided := reasons[tooFewSamples] + reasons[tooNoisy]
	share := fmt.Sprintf("%d of %s could not be judged", undecided, human.Plural(len(c.noisy), "measurement"))
	switch {
	case 2*undecided > len(c.noisy) && reasons[tooNoisy] > reasons[tooFewSamples]:
		return fmt.Sprintf("%s: %s; take more samples, or use a quieter machine", tooNoisy, share)
	case 2*undecided > len(c.noisy):
		return fmt.Sprintf("%s: %s; take at least %d samples a side", tooFewSamples, share, samplesNeeded)
	case c.unseen == len(c.pairs):
		return "nothing could be compared: there are no counts, and no times from the same CPU and system"
	case 2*c.unseen > len(c.pairs):
		return fmt.Sprintf("%d of the %d benchmarks could not be compared: they have no counts, and no times from the same CPU and system", c.unseen, len(c.pairs))
	case undecided > 0:
		c.note("%s", share)
	}
	return ""
}
