package summary

import (
	"fmt"
	"math"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

const noParts = "the time is not divided into parts, as plybench does not know this program's functions"

// Samples says how many a profile has, and how far its shares can be trusted.
func Samples(s *hotspots.Summary) string {
	count := human.Plural(int(s.Samples), "sample")
	if s.TooFew {
		return fmt.Sprintf("%s, too few to say where the time goes; that takes %d, so profile for longer", count, hotspots.MinSamples)
	}
	return fmt.Sprintf("%s, so a share may be out by %s", count, human.Plural(int(math.Ceil(100*s.Margin())), "point"))
}

// Parts lists the parts with their shares.
func Parts(s *hotspots.Summary) string {
	if len(s.Parts) == 0 {
		return noParts
	}
	var parts []string
	for _, p := range s.Parts {
		parts = append(parts, p.Name+" "+human.Percent(p.Own))
	}
	return strings.Join(parts, ", ")
}

// Functions returns the n hottest functions.
func Functions(s *hotspots.Summary, n int) *document.Table {
	t := document.NewTable("function", ">itself", ">with callees")
	for _, f := range s.Functions[:min(n, len(s.Functions))] {
		t.Add(f.Name, human.Percent(f.Own), human.Percent(f.Total))
	}
	return t
}

const functionsShown = 12

// Profile returns the parts and the hottest functions, for a terminal.
func Profile(s *hotspots.Summary) string {
	head := fmt.Sprintf("%s: %s\n", s.Title, Samples(s))
	if s.TooFew {
		return head
	}
	t := document.NewTable("part", ">time")
	for _, p := range s.Parts {
		t.Add(p.Name, human.Percent(p.Own))
	}
	parts := t.String()
	if len(s.Parts) == 0 {
		parts = human.Capital(noParts) + ".\n"
	}
	return fmt.Sprintf("%s\n%s\n%s", head, parts, Functions(s, functionsShown))
}

// ProfileDiff says what grew and shrank.
func ProfileDiff(d *hotspots.Diff) string {
	tabulate := func(title string, changes []hotspots.Change) *document.Table {
		t := document.NewTable(title, ">old", ">new", "change")
		for _, c := range changes[:min(functionsShown, len(changes))] {
			verdict := "within noise"
			if c.Clear && c.New > c.Old {
				verdict = "grew"
			} else if c.Clear {
				verdict = "shrank"
			}
			t.Add(c.Name, human.Percent(c.Old), human.Percent(c.New), verdict)
		}
		return t
	}
	if len(d.Functions) == 0 {
		return "The two cannot be compared, as one has too few samples.\n"
	}
	if len(d.Parts) == 0 {
		return tabulate("function", d.Functions).String()
	}
	return fmt.Sprintf("%s\n%s", tabulate("part", d.Parts), tabulate("function", d.Functions))
}

// Allocations says what a search allocated.
func Allocations(p *profile.Profile) string {
	var objects, size int64
	for _, s := range p.Sample {
		objects, size = objects+s.Value[0], size+s.Value[1]
	}
	if objects == 0 {
		return "The search allocates nothing."
	}
	return fmt.Sprintf("The search made %s, of %s in all.", human.Plural(int(objects), "allocation"), human.Bytes(float64(size)))
}
