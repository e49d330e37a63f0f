// Package hotspots adds up a CPU profile, to say where the time of a search goes.
package hotspots

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// TitleMark starts the comment in a profile that says what was profiled.
const TitleMark = "plybench: "

// MinSamples is the fewest that are turned into shares. With fewer, a share could be out by over a fifth of the whole.
const MinSamples = 25

// Summary is a CPU profile, added up.
type Summary struct {
	Title   string `json:"title"`
	Samples int64  `json:"samples"`
	// TooFew says that there are not [MinSamples]. Parts, Functions and Root then hold nothing.
	TooFew bool `json:"too_few_samples,omitempty"`
	// Parts are the shares of the time, the largest first. They are empty for a
	// program whose functions we cannot sort into parts.
	Parts []Share `json:"parts"`
	// Functions are by the time in the function itself, the largest first.
	Functions []Share `json:"functions"`

	// Root is the top of the tree of calls, with all plies folded into one.
	Root *Frame `json:"-"`
}

// Share is the fraction of all the time in a function or a part of the search.
type Share struct {
	Name string  `json:"name"`
	Own  float64 `json:"share"`
	// Total adds what a function calls.
	Total float64 `json:"total,omitempty"`
}

// Summarise adds up a CPU profile. name is its title unless it has one. It takes the
// frames of preemption out of p, so that pprof's own views agree with the summary.
func Summarise(p *profile.Profile, name string) (*Summary, error) {
	values, err := valuesOf(p)
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	p.Prune(preemption, nil)
	s := &Summary{Title: human.Printable(name), Root: &Frame{Name: "all", Part: Search}}
	for _, comment := range p.Comments {
		if title, ok := strings.CutPrefix(comment, TitleMark); ok {
			s.Title = human.Printable(title)
		}
	}
	parts, own, total := map[string]int64{}, map[string]int64{}, map[string]int64{}
	ours := ranOurSearch(p)
	hasParts := ours || ranKnownPlayer(p)
	for _, sample := range p.Sample {
		stack, weight := framesOf(sample), sample.Value[values.weight]
		if weight <= 0 {
			continue
		}
		if ours {
			stack = searchFrames(stack)
		}
		if hasParts {
			parts[string(partOf(stack))] += weight
		}
		s.Samples += values.samplesIn(sample)
		own[stack[len(stack)-1]] += weight
		for _, name := range slices.Compact(slices.Sorted(slices.Values(stack))) {
			total[name] += weight
		}
		s.Root.add(foldRecursion(stack), weight, hasParts)
	}
	if s.Root.Weight <= 0 {
		return nil, fmt.Errorf("%s holds no samples; profile for longer", name)
	}
	if s.Samples < MinSamples {
		s.TooFew, s.Root, parts, own = true, new(Frame), nil, nil
	}
	s.Parts, s.Functions = s.shares(parts, nil), s.shares(own, total)
	return s, nil
}

// Margin returns how far a share may be from the truth, 19 times in 20. It is that of a share of a half, which is the widest.
func (s *Summary) Margin() float64 { return 1 / math.Sqrt(float64(s.Samples)) }

func (s *Summary) shares(own, total map[string]int64) []Share {
	shares, all := []Share{}, float64(s.Root.Weight)
	for _, name := range slices.Sorted(maps.Keys(own)) {
		shares = append(shares, Share{name, float64(own[name]) / all, float64(total[name]) / all})
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Own, a.Own) })
	return shares
}

// Frame is one function, as called by the frames above it.
type Frame struct {
	Name string
	// Part is Search throughout a profile that has no parts.
	Part Part
	// Weight is the time in the function and its callees, in the profile's own unit.
	Weight   int64
	Children []*Frame

	byName map[string]*Frame
}

func (f *Frame) add(stack []string, weight int64, hasParts bool) {
	f.Weight += weight
	for _, name := range stack {
		if f.byName == nil {
			f.byName = map[string]*Frame{}
		}
		child := f.byName[name]
		if child == nil {
			child = &Frame{Name: name, Part: f.Part}
			if hasParts && f.Part == Search {
				child.Part = partOf([]string{name})
			}
			f.byName[name], f.Children = child, append(f.Children, child)
		}
		f = child
		f.Weight += weight
	}
}
