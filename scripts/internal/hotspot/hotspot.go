// Package hotspot profiles a search, and says where its time goes.
package hotspot

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/record"
)

// titleMark starts the comment in a profile that says what was profiled.
const titleMark = "plybench: "

// Summary is a CPU profile, added up.
type Summary struct {
	Title   string `json:"title"`
	Samples int64  `json:"samples"`
	// Parts are the shares of the time, the largest first.
	Parts []Share `json:"parts"`
	// Functions are by the time in the function itself, the largest first.
	Functions []Share `json:"functions"`

	root *frame
}

// Share is the fraction of all samples in a function or a part of the search.
type Share struct {
	Name string  `json:"name"`
	Own  float64 `json:"share"`
	// Total adds what a function calls.
	Total float64 `json:"total,omitempty"`
}

// Summarise adds up a CPU profile. name is its title unless it has one.
func Summarise(p *profile.Profile, name string) (*Summary, error) {
	if !slices.ContainsFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == "cpu" }) {
		return nil, fmt.Errorf("%s is not a CPU profile", name)
	}
	s := &Summary{Title: record.Printable(name), root: &frame{name: "all", part: Search}}
	for _, comment := range p.Comments {
		if title, ok := strings.CutPrefix(comment, titleMark); ok {
			s.Title = record.Printable(title)
		}
	}
	parts, own, total := map[string]int64{}, map[string]int64{}, map[string]int64{}
	for _, sample := range p.Sample {
		stack, n := searchFrames(framesOf(sample)), sample.Value[0]
		if len(stack) == 0 || n <= 0 {
			continue
		}
		s.Samples += n
		parts[string(partOf(stack))] += n
		own[stack[len(stack)-1]] += n
		for _, name := range slices.Compact(slices.Sorted(slices.Values(stack))) {
			total[name] += n
		}
		s.root.add(foldRecursion(stack), n)
	}
	if s.Samples == 0 {
		return nil, fmt.Errorf("%s holds no samples; profile for longer", name)
	}
	s.Parts, s.Functions = s.shares(parts, nil), s.shares(own, total)
	return s, nil
}

func (s *Summary) shares(own, total map[string]int64) (shares []Share) {
	for _, name := range slices.Sorted(maps.Keys(own)) {
		shares = append(shares, Share{name, float64(own[name]) / float64(s.Samples), float64(total[name]) / float64(s.Samples)})
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Own, a.Own) })
	return shares
}

// PartsText lists the parts with their shares.
func (s *Summary) PartsText() string {
	var parts []string
	for _, p := range s.Parts {
		parts = append(parts, p.Name+" "+human.Percent(p.Own))
	}
	return strings.Join(parts, ", ")
}

// Table returns the n hottest functions.
func (s *Summary) Table(n int) *human.Table {
	t := human.NewTable("function", ">itself", ">with callees")
	for _, f := range s.Functions[:min(n, len(s.Functions))] {
		t.Add(f.Name, human.Percent(f.Own), human.Percent(f.Total))
	}
	return t
}

const functionsShown = 12

func (s *Summary) String() string {
	t := human.NewTable("part", ">time")
	for _, p := range s.Parts {
		t.Add(p.Name, human.Percent(p.Own))
	}
	return fmt.Sprintf("%s: %s\n\n%s\n%s", s.Title, human.Plural(int(s.Samples), "sample"), t, s.Table(functionsShown))
}

// Change is how the share of a part or a function differs between two profiles.
type Change struct {
	Name string  `json:"name"`
	Old  float64 `json:"old"`
	New  float64 `json:"new"`
	// Clear says that the change is more than twice its sampling error.
	Clear bool `json:"clear"`
}

// Diff is what grew and shrank, the largest changes first.
type Diff struct {
	Parts     []Change `json:"parts"`
	Functions []Change `json:"functions"`
}

// Since compares s with an older profile, by their shares of the time.
func (s *Summary) Since(old *Summary) *Diff {
	changes := func(before, after []Share) (all []Change) {
		shares := map[string][2]float64{}
		for side, list := range [][]Share{before, after} {
			for _, share := range list {
				both := shares[share.Name]
				both[side] = share.Own
				shares[share.Name] = both
			}
		}
		for _, name := range slices.Sorted(maps.Keys(shares)) {
			a, b := shares[name][0], shares[name][1]
			all = append(all, Change{name, a, b, math.Abs(b-a) > 2*math.Sqrt(a*(1-a)/float64(old.Samples)+b*(1-b)/float64(s.Samples))})
		}
		slices.SortStableFunc(all, func(a, b Change) int { return cmp.Compare(math.Abs(b.New-b.Old), math.Abs(a.New-a.Old)) })
		return all
	}
	return &Diff{changes(old.Parts, s.Parts), changes(old.Functions, s.Functions)}
}

func (d *Diff) String() string {
	table := func(title string, changes []Change) *human.Table {
		t := human.NewTable(title, ">old", ">new", "change")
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
	return fmt.Sprintf("%s\n%s", table("part", d.Parts), table("function", d.Functions))
}
