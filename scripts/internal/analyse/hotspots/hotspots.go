// Package hotspots adds up a CPU profile, to say where the time of a search goes.
package hotspots

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// TitleMark starts the comment in a profile that says what was profiled.
const TitleMark = "plybench: "

// Summary is a CPU profile, added up.
type Summary struct {
	Title   string `json:"title"`
	Samples int64  `json:"samples"`
	// Parts are the shares of the time, the largest first.
	Parts []Share `json:"parts"`
	// Functions are by the time in the function itself, the largest first.
	Functions []Share `json:"functions"`

	// Root is the top of the tree of calls, with all plies folded into one.
	Root *Frame `json:"-"`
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
	s := &Summary{Title: prose.Printable(name), Root: &Frame{Name: "all", Part: Search}}
	for _, comment := range p.Comments {
		if title, ok := strings.CutPrefix(comment, TitleMark); ok {
			s.Title = prose.Printable(title)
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
		s.Root.add(foldRecursion(stack), n)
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

// Frame is one function, as called by the frames above it.
type Frame struct {
	Name     string
	Part     Part
	Samples  int64
	Children []*Frame
}

func (f *Frame) add(stack []string, samples int64) {
	f.Samples += samples
	for depth, name := range stack {
		i := slices.IndexFunc(f.Children, func(child *Frame) bool { return child.Name == name })
		if i < 0 {
			i, f.Children = len(f.Children), append(f.Children, &Frame{Name: name, Part: partOf(stack[:depth+1])})
		}
		f = f.Children[i]
		f.Samples += samples
	}
}
