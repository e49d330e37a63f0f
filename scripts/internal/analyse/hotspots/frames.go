package hotspots

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Part is a kind of work in a search.
type Part string

// The parts.
const (
	Moves      Part = "move generation"
	Evaluation Part = "evaluation"
	Ordering   Part = "ordering"
	Table      Part = "table"
	Search     Part = "search"
	Runtime    Part = "Go runtime"
)

// entrances are the functions through which a search enters each part. They go by
// the methods of package game, so they hold for a game of your own too.
var entrances = []struct {
	part Part
	name *regexp.Regexp
}{
	{Ordering, regexp.MustCompile(`^search\.(movePicker\.|newMovePicker|worker\.scoreMoves|\w+\.updateHistory)|\.(Hint|Appraise|ProofSizes)$`)},
	{Table, regexp.MustCompile(`^search\.(table\.|entry\.|newEntry|prefetch|busy(Table|Slot)\.|pvs\.(probe|transpositionCutoff|acquire))|\.(Board|Mirror)?Hash$`)},
	// BestLeaf and Refute also make the leaves that they score, in code that cannot be told apart.
	{Evaluation, regexp.MustCompile(`\.(Evaluate|EvaluateUntil|BestLeaf|Refute|Bound|BoundAt)$`)},
	{Moves, regexp.MustCompile(`\.(Successors|Count|Outcome|Drawn|PliesLeft|Forcing|Candidates|Roll)$`)},
	// A stored profile may have these names for the functions of the first two rows.
	{Ordering, regexp.MustCompile(`^search\.(queue\.|newQueue|walker\.rankMoves|pvs\.rewardCut)`)},
	{Table, regexp.MustCompile(`^search\.(memo\.|newMemo|claims?\.|pvs\.(peek|recall|claim))`)},
	{Runtime, regexp.MustCompile(`^runtime\.`)},
	{Evaluation, playersEvaluation},
	{Moves, regexp.MustCompile(`\.(generateMoves|nextBoard)$`)},
}

// playersEvaluation matches what the authors of konane.py players call theirs.
var playersEvaluation = regexp.MustCompile(`\._*(eval|heuristic|utility|static_?[Ee]val)\w*$`)

// partOf goes by the outermost entrance: an evaluation made to order moves is ordering.
func partOf(stack []string) Part {
	for _, name := range stack {
		for _, e := range entrances {
			if e.name.MatchString(name) {
				return e.part
			}
		}
	}
	return Search
}

// preemption is where Go's scheduler breaks into a function. The profiler's signal is often held
// back until then, but the time was that function's.
var preemption = regexp.MustCompile(`^runtime\.asyncPreempt`)

// framesOf names the functions of a sample, the outermost first.
func framesOf(s *profile.Sample) (stack []string) {
	for _, location := range slices.Backward(s.Location) {
		named := len(stack)
		for _, line := range slices.Backward(location.Line) {
			if f := line.Function; f != nil && cmp.Or(f.Name, f.SystemName) != "" {
				stack = append(stack, readable(cmp.Or(f.Name, f.SystemName)))
			}
		}
		if len(stack) == named {
			stack = append(stack, withoutSymbol(location))
		}
	}
	if stack == nil {
		return []string{"[no stack]"}
	}
	return stack
}

// withoutSymbol names a frame by the program or library that it lies in, or else by its address.
func withoutSymbol(l *profile.Location) string {
	if l.Mapping == nil || l.Mapping.File == "" {
		return fmt.Sprintf("%#x", l.Address)
	}
	file := l.Mapping.File[strings.LastIndexAny(l.Mapping.File, `/\`)+1:]
	return "[" + human.Printable(strings.Trim(file, "[]")) + "]"
}

// searchPackage is how the full name of a function of our searches starts.
const searchPackage = "github.com/plybench/plybench/core/search."

// ranOurSearch reports whether p is of a program that searches with this project, whatever its game.
func ranOurSearch(p *profile.Profile) bool {
	return slices.ContainsFunc(p.Function, func(f *profile.Function) bool { return strings.HasPrefix(f.Name, searchPackage) })
}

// ranKnownPlayer reports whether p is of a Python player whose evaluation can be told from its search.
func ranKnownPlayer(p *profile.Profile) bool {
	has := func(named func(string) bool) bool {
		return slices.ContainsFunc(p.Function, func(f *profile.Function) bool { return strings.HasSuffix(f.Filename, ".py") && named(f.Name) })
	}
	return has(func(name string) bool { return strings.HasSuffix(name, ".getMove") }) && has(playersEvaluation.MatchString)
}

// notGo matches names of C++ or Rust, whose brackets and stars mean something.
var notGo = regexp.MustCompile(`^[^\[]*(::| |[^.\[]\()`)

// readable turns "a/b/search.(*pvs[go.shape.struct {...}]).value" into "search.pvs.value".
func readable(function string) string {
	if notGo.MatchString(function) {
		return human.Printable(function)
	}
	depth := 0
	name := strings.Map(func(r rune) rune {
		switch r {
		case '[':
			depth++
		case ']':
			depth--
		case '(', ')', '*':
		default:
			if depth <= 0 {
				return r
			}
		}
		return -1
	}, function)
	return human.Printable(strings.TrimSuffix(name[strings.LastIndex(name, "/")+1:], ".abi0"))
}

// recursion matches the function that each search calls once for every ply.
var recursion = regexp.MustCompile(`^search\.((minimax|alphaBeta|pvs)\.value|tree\.(grow|backUp)|perft\.count)$`)

// searchFrames drops the callers of the search. They are the same in every sample,
// except that the profiler cuts them off a deep stack.
func searchFrames(stack []string) []string {
	for _, starts := range []func(string) bool{recursion.MatchString, inSearch} {
		if i := slices.IndexFunc(stack, starts); i >= 0 {
			return stack[i:]
		}
	}
	if len(stack) > 1 && stack[0] == "runtime.main" {
		return stack[1:]
	}
	return stack
}

// foldRecursion keeps each function once, so that all the plies of a search add up.
func foldRecursion(stack []string) (folded []string) {
	for _, name := range stack {
		if i := slices.Index(folded, name); i >= 0 {
			folded = folded[:i]
		}
		folded = append(folded, name)
	}
	return folded
}

// InSearch reports whether a sample was taken within a search.
func InSearch(s *profile.Sample) bool { return slices.ContainsFunc(framesOf(s), inSearch) }

func inSearch(name string) bool { return strings.HasPrefix(name, "search.") }

// WithShortNames returns a copy of p in which each function is named as in a summary.
func WithShortNames(p *profile.Profile) *profile.Profile {
	p = p.Copy()
	for _, f := range p.Function {
		f.Name, f.SystemName = readable(cmp.Or(f.Name, f.SystemName)), ""
	}
	return p
}
