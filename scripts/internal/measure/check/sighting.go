package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// sighting is a fault on one position.
type sighting struct {
	asked
	kind   results.FaultKind
	detail string
	right  []string
	// cause is set if it was found out on the spot.
	cause string
}

func (c *checker) sight(kind results.FaultKind, a asked, detail string) *sighting {
	s := sighting{asked: a, kind: kind, detail: detail, right: []string{}}
	if kind != results.WrongDepth {
		s.right = append(s.right, a.right()...)
	}
	c.found = append(c.found, s)
	return &c.found[len(c.found)-1]
}

func (c *checker) has(kind results.FaultKind) bool {
	return slices.ContainsFunc(c.found, func(s sighting) bool { return s.kind == kind })
}

// simplest returns the sighting of a kind that is easiest to follow by hand: one that needs
// no earlier moves, with the nearest end and the smallest tree.
func (c *checker) simplest(ctx context.Context, kind results.FaultKind) (results.Fault, bool) {
	all := slices.DeleteFunc(slices.Clone(c.found), func(s sighting) bool { return s.kind != kind })
	if len(all) == 0 {
		return results.Fault{}, false
	}
	s := slices.MinFunc(all, func(a, b sighting) int {
		return cmp.Or(cmp.Compare(a.earlierMoves(), b.earlierMoves()), cmp.Compare(a.pliesToSee(), b.pliesToSee()), cmp.Compare(a.size, b.size))
	})
	seen := map[string]bool{}
	for _, other := range all {
		seen[other.Position()] = true
	}
	if s.from != nil {
		s.detail += fmt.Sprintf(" That was %s into a game; a new player gets it right.", human.Plies(s.earlierMoves()))
	}
	return results.Fault{
		Kind: kind, Depth: s.depth, Position: s.Position(), Moves: s.Setup().Moves, Board: s.Draw(false), Played: human.Printable(s.Move), Right: s.right,
		Detail: human.Printable(s.detail), Cause: c.causeOf(ctx, s, all), Command: c.commandFor(s), Seen: len(seen),
	}, true
}

func (s sighting) earlierMoves() int {
	if s.from == nil {
		return 0
	}
	return s.Ply() - s.from.Ply()
}

func (s sighting) pliesToSee() int {
	switch {
	case s.kind != results.MissedWin:
		return 0
	case s.missesWin(s.index):
		return s.soonestWin()
	}
	return s.losesIn(s.index)
}

// commandFor returns a command that shows the fault again.
func (c *checker) commandFor(s sighting) string {
	spec, m := c.entry.Program.Spec, c.entry.Method
	spec.Program = cmp.Or(c.traits.Search(m.Algo).Program, spec.Program)
	words := append([]string{"plybench", "check"}, spec.Flags()...)
	if s.kind == results.Differs {
		words = append(words, "--against", c.Against.Program)
	}
	words = append(append(words, methodFlags(m, c.traits)...), "--depth", strconv.Itoa(s.depth))
	switch {
	case s.PassedLimit(): // only other positions show that it is not just slow
		words = append(words, gameFlags(c.entry.State)...)
	case s.from != nil:
		words = append(append(words, c.positionFlags(s.from)...), "--play-on")
	default:
		words = append(words, c.positionFlags(s.State)...)
	}
	return shellquote.Join(words...)
}

func methodFlags(m catalog.Method, traits runner.Traits) (words []string) {
	if traits.Unnamed == "" && len(traits.Searches) == 0 {
		words = append(words, "--algo", m.Algo)
	}
	if m.Eval != "" {
		words = append(words, "--eval", m.Eval)
	}
	if m.Threads > 1 {
		words = append(words, "--threads", strconv.Itoa(m.Threads))
	}
	if m.TableBytes > 0 {
		words = append(words, "--hash", strconv.FormatInt(m.TableBytes, 10)+"B")
	}
	return words
}

func gameFlags(s catalog.State) []string {
	setup := s.Setup()
	words := []string{"--game", setup.Game}
	if setup.Size != "" {
		words = append(words, "--size", setup.Size)
	}
	for _, name := range slices.Sorted(maps.Keys(setup.Switches)) {
		words = append(words, "--"+name+"="+setup.Switches[name])
	}
	return words
}

// positionFlags gives the moves only to a program that is told them.
func (c *checker) positionFlags(s catalog.State) []string {
	words, setup := gameFlags(s), s.Setup()
	if !c.traits.TakesHistory || setup.Moves == "" {
		return append(words, "--position", s.Position())
	}
	if setup.Position != "" {
		words = append(words, "--position", setup.Position)
	}
	return append(words, "--moves", strings.TrimSpace(setup.Moves))
}
