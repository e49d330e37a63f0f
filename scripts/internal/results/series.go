package results

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// DepthKey is the part of a name that gives the depth, unless another is named.
const DepthKey = "depth"

// maxDepth bounds the depths in a file, so that a table by depth stays small.
const maxDepth = 10_000

// Series is all the results that differ only in their depth.
type Series struct {
	// Name is the benchmark name without its depth. If several series share
	// that, it ends with what tells them apart, such as the CPU.
	Name string
	// Base is the name of the benchmark function, and Keys the parts after it.
	Base    string
	Keys    Keys
	Package string
	Machine Machine
	Program Program
	// Points are in order of depth. A series that stopped at once has none.
	// Over a set of positions, they hold the figures that 19 positions in 20 keep within.
	Points []Point
	// SetPoints hold the samples of each position of a set, and Positions their texts.
	SetPoints []Point
	Positions []string
	Notes

	id       identity
	suffix   string
	declared map[string]Declaration
}

func newSeries(id identity, suffix string) *Series {
	base, keys := SplitName(id.name)
	return &Series{Name: id.name, Base: base, Keys: keys, Package: id.pkg, Machine: id.machine, Program: id.program, id: id, suffix: suffix}
}

// Point is the samples at one depth.
type Point struct {
	Depth int
	*Benchmark
}

// Seconds returns the time of each sample.
func (p Point) Seconds() []float64 {
	seconds := p.Values(bench.UnitTime)
	for i := range seconds {
		seconds[i] /= 1e9
	}
	return seconds
}

// RecordedName returns Name as it stands in the file, with nothing added.
func (s *Series) RecordedName() string { return s.id.name }

// Key returns the value of the named key, or "".
func (s *Series) Key(name string) string { return s.Keys.Get(name) }

// Rules returns the game of the series, unless that is only a name.
func (s *Series) Rules() (*catalog.Game, bool) {
	g, known := s.Keys.Game()
	return g, known && (s.Start == nil || !s.Start.NoRules)
}

// At returns the point at the given depth.
func (s *Series) At(depth int) (Point, bool) {
	i, found := slices.BinarySearchFunc(s.Points, depth, func(p Point, depth int) int { return cmp.Compare(p.Depth, depth) })
	if !found {
		return Point{}, false
	}
	return s.Points[i], true
}

// Swept returns the points short of where the sweep stopped. Trials may have added deeper ones.
func (s *Series) Swept() []Point {
	if s.Stop == nil || s.Stop.Reason == Complete || s.Stop.Reason == Reached {
		return s.Points
	}
	if past := slices.IndexFunc(s.Points, func(p Point) bool { return p.Depth >= s.Stop.Depth }); past >= 0 {
		return s.Points[:past]
	}
	return s.Points
}

// Series groups the timed benchmarks that have the given key. It adds a warning
// to s for those that it leaves out, and fails if it finds no series at all.
func (s *Set) Series(depthKey string) ([]*Series, error) {
	var all []*Series
	index := map[identity]*Series{}
	find := func(name, suffix string, b *Benchmark) *Series {
		id := b.identity(name + suffix)
		if index[id] == nil {
			index[id] = newSeries(b.identity(name), suffix)
			all = append(all, index[id])
		}
		return index[id]
	}
	spelling, err := s.depthSpelling(depthKey)
	if err != nil {
		return nil, err
	}
	var depthless []*Benchmark
	for _, b := range s.Benchmarks {
		name, suffix, depthText := spelling.split(b)
		if depthText == "" {
			depthless = append(depthless, b)
			continue
		}
		depth, err := strconv.Atoi(depthText)
		switch {
		case err != nil || depth < 0 || depth > maxDepth:
			s.Warn(b.Where, "%s was left out: %s is not a whole number from 0 to %d", b.Name, depthKey, maxDepth)
		case len(b.samplesIn(bench.UnitTime)) == 0:
			s.Warn(b.Where, "%s was left out: it has no %s", b.Name, bench.UnitTime)
		default:
			series := find(name, suffix, b)
			series.Points = append(series.Points, Point{depth, b})
		}
	}
	all = s.attachNotes(all, depthKey)
	if len(all) == 0 {
		return nil, s.noSeries(depthKey)
	}
	s.warnOfDepthless(depthless, depthKey)
	for _, series := range all {
		series.declared = s.Units
		series.sortPoints()
		series.settleChecks()
		series.summariseSet(s.Positions(series.Key(SetKey)))
	}
	tellApart(all)
	return all, nil
}

// attachNotes gives each series its notes. Noted series come first, in the order
// of their sweep, and one that has no sample is listed all the same.
func (s *Set) attachNotes(measured []*Series, depthKey string) []*Series {
	if depthKey != DepthKey {
		return measured
	}
	byID := map[identity][]*Series{}
	for _, series := range measured {
		byID[series.id] = append(byID[series.id], series)
	}
	var all []*Series
	noted := map[identity]bool{}
	for _, n := range s.notes {
		if byID[n.id] == nil {
			byID[n.id] = []*Series{newSeries(n.id, "")}
		}
		if !noted[n.id] {
			noted[n.id], all = true, append(all, byID[n.id]...)
		}
		for _, series := range byID[n.id] {
			series.take(n.Note, n.run)
		}
	}
	return append(all, slices.DeleteFunc(measured, func(series *Series) bool { return noted[series.id] })...)
}

func (s *Set) noSeries(depthKey string) error {
	if len(s.Benchmarks) == 0 {
		return fmt.Errorf("%s: %w", s.Source(), ErrNoResults)
	}
	return fmt.Errorf("%s: no timed benchmark has %s=N in its name (the first is %s); name the key that gives the depth with --depth-key",
		s.Source(), depthKey, s.Benchmarks[0].Name)
}

// The benchmarks of this project that never have a depth.
const (
	EvaluateBase = "Evaluate"
	MatchBase    = "Match"
)

var ownDepthless = []string{"Successors", EvaluateBase, MatchBase}

func (s *Set) warnOfDepthless(depthless []*Benchmark, depthKey string) {
	depthless = slices.DeleteFunc(depthless, (*Benchmark).isOwnDepthless)
	if len(depthless) > 0 {
		s.Warn(depthless[0].Where, "benchmarks with no %s= were left out: %d, the first %s", depthKey, len(depthless), depthless[0].Name)
	}
}

// sortPoints also pools depths that were spelt differently, such as 8 and 08.
func (s *Series) sortPoints() {
	slices.SortStableFunc(s.Points, func(a, b Point) int { return cmp.Compare(a.Depth, b.Depth) })
	var points []Point
	for _, p := range s.Points {
		last := len(points) - 1
		if last < 0 || points[last].Depth != p.Depth {
			points = append(points, p)
			continue
		}
		pooled := p.withoutSamples()
		pooled.Commits = nil
		pooled.pool(points[last].Benchmark)
		pooled.pool(p.Benchmark)
		points[last].Benchmark = pooled
	}
	s.Points = points
}

// traits are what can set apart series of the same name.
var traits = []func(*Series) Key{
	func(s *Series) Key { return Key{"pkg", s.Package} },
	func(s *Series) Key { return Key{"cpu", cmp.Or(s.Machine.CPU, "unknown")} },
	func(s *Series) Key { return Key{"os", cmp.Or(s.Machine.OS, "unknown")} },
	func(s *Series) Key { return Key{"arch", cmp.Or(s.Machine.Arch, "unknown")} },
	func(s *Series) Key { return Key{"program", s.Program.Label()} },
	func(s *Series) Key { return Key{"command", human.Printable(s.Program.Command)} },
	func(s *Series) Key { return Key{"edit", cmp.Or(s.Program.Edit, "unknown")} },
	func(s *Series) Key { return Key{"commit", cmp.Or(s.Program.Commit, "unknown")} },
	func(s *Series) Key { return Key{"procs", cmp.Or(strings.TrimPrefix(s.suffix, "-"), "1")} },
}

// tellApart adds traits to the names of series, in turn, for as long as two are the same.
func tellApart(all []*Series) {
	for _, trait := range traits {
		byName := map[string][]*Series{}
		for _, s := range all {
			byName[s.Name] = append(byName[s.Name], s)
		}
		for _, namesakes := range byName {
			if slices.ContainsFunc(namesakes, func(s *Series) bool { return trait(s) != trait(namesakes[0]) }) {
				for _, s := range namesakes {
					s.Keys = append(s.Keys, trait(s))
					s.Name += " " + human.Printable(trait(s).String())
				}
			}
		}
	}
}

// IsMethodKey reports whether a key says how a position is searched, where others say which position.
func IsMethodKey(name string) bool {
	return slices.Contains([]string{"algo", "eval", "threads", "hash", "without", "procs", "program", "edit", "command", "commit"}, name)
}
