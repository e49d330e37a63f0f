package regress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// fewestTurns are taken of each benchmark however slow it is, so that it can be judged.
const fewestTurns = 6

// binary is the tests of one package on one side.
type binary struct {
	goPackage
	tree tree
	path string
}

// function is a benchmark function. Its folder is that of its package, from the current one.
type function struct {
	*binary
	folder, name string
}

// contest is one benchmark function on both sides. A side that lacks it has no binary.
type contest struct {
	function string
	binaries [2]*binary
	turns    int
	spent    time.Duration
	// failure is why a side was left out.
	failure error
}

func contestsOf(sides [2][]*function) (contests []*contest) {
	byName := map[[2]string]*contest{}
	for _, side := range []int{treeSide, baseSide} {
		for _, f := range sides[side] {
			id := [2]string{f.folder, f.name}
			if byName[id] == nil {
				byName[id] = &contest{function: f.name}
				contests = append(contests, byName[id])
			}
			byName[id].binaries[side] = f.binary
		}
	}
	return contests
}

// inTurns runs the two sides of one function after another, many times over. A shared
// machine's speed changes within milliseconds, so many brief turns say more than a few long ones.
func (s *session) inTurns(ctx context.Context, what string, contests []*contest) (texts [2]string, err error) {
	pools := [2]*results.Set{results.NewSet(), results.NewSet()}
	end := time.Now().Add(s.Spend)
	for c := next(contests, end); c != nil; c = next(contests, end) {
		s.meter.Update("timing "+what+" in turns", max(time.Until(end), owed(contests)))
		start := time.Now()
		for i := range 2 {
			side := (c.turns + i) % 2 // neither always goes first
			if err := s.takeTurn(ctx, c, side, pools[side]); err != nil {
				return texts, err
			}
		}
		c.turns, c.spent = c.turns+1, c.spent+time.Since(start)
	}
	return [2]string{samplesOf(pools[baseSide]), samplesOf(pools[treeSide])}, nil
}

// next returns the function whose turn it is, or nil when all are done. Once each has had its
// fewest turns they share the time equally, so that a slow one does not starve the rest.
func next(contests []*contest, end time.Time) *contest {
	live := slices.DeleteFunc(slices.Clone(contests), func(c *contest) bool { return c.binaries == [2]*binary{} })
	if len(live) == 0 {
		return nil
	}
	if c := slices.MinFunc(live, func(a, b *contest) int { return cmp.Compare(a.turns, b.turns) }); c.turns < fewestTurns {
		return c
	}
	if time.Now().After(end) {
		return nil
	}
	return slices.MinFunc(live, func(a, b *contest) int { return cmp.Compare(a.spent, b.spent) })
}

// owed is the time that the fewest turns still need, as far as it is known.
func owed(contests []*contest) (left time.Duration) {
	for _, c := range contests {
		left += c.spent / time.Duration(max(c.turns, 1)) * time.Duration(max(0, fewestTurns-c.turns))
	}
	return left
}

func (s *session) takeTurn(ctx context.Context, c *contest, side int, into *results.Set) error {
	b := c.binaries[side]
	if b == nil {
		return nil
	}
	set, err := s.measure(ctx, b, c.function)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, results.ErrNoResults): // it skips itself, or the pattern leaves nothing of it
		c.binaries[side] = nil
	case err != nil && s.forgiving:
		c.binaries[side], c.failure = nil, fmt.Errorf("%s fails: %w", c.function, err)
	case err != nil && side == baseSide && c.turns == 0: // the change may be what mends it
		s.warn("%s of %s fails in %s, and is not compared: %s", c.function, b.ImportPath, b.tree.name, human.Printable(err.Error()))
		c.binaries[side] = nil
	case err != nil:
		return fmt.Errorf("%s of %s fails in %s: %w", c.function, b.ImportPath, b.tree.name, err)
	default:
		pool(into, set)
	}
	return nil
}

// measure runs one function once, in its package's folder as "go test" does.
func (s *session) measure(ctx context.Context, b *binary, function string) (*results.Set, error) {
	args := []string{b.path, "-test.run=^$", "-test.bench=" + s.pattern.narrowedTo(function), "-test.benchmem", "-test.benchtime=" + s.Turn.String(), "-test.paniconexit0"}
	// Only the end of stderr is kept, and a stack would push a panic's message out of it.
	out, failure := s.output(ctx, b.Dir, slices.Concat(b.tree.env, []string{"GOTRACEBACK=none"}), append(args, s.TestFlags...)...)
	set, err := resultfile.Read(bytes.NewReader(out), function)
	// A benchmark reports its own failure on stdout, and the binary may still end with success.
	if _, report, found := strings.Cut(string(out), "--- FAIL: "); found && set.Crash != "" {
		return nil, fmt.Errorf("%.400s", strings.Join(strings.Fields(report), " "))
	}
	if err := cmp.Or(failure, err); err != nil {
		return nil, err
	}
	for _, warning := range set.Warnings {
		s.warn("in %s, the output of %s", b.tree.name, warning)
	}
	return set, nil
}
