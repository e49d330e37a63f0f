package python

import (
	"os"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// figures are nodes, expanded and peak nodes. One that is left out is 0.
type figures [3]float64

func figuresOf(s runner.Sample) figures {
	return figures{s.Nodes(), s.Value(bench.UnitExpanded), s.Value(bench.UnitPeak)}
}

// both has one of our searches and a program search a position.
func both(t *testing.T, algo string, p runner.Runner, setup catalog.Setup, depth int) (want figures, got runner.Sample) {
	t.Helper()
	state, err := setup.Open()
	assert.NilError(t, err)
	ours, err := state.Subject(catalog.Method{Algo: algo})
	assert.NilError(t, err)
	found, err := ours.Search(t.Context(), depth)
	assert.NilError(t, err)
	got, err = p.Search(t.Context(), runner.Request{State: state, Setup: setup, Depth: depth, Limit: time.Minute, Trace: depth == 3})
	assert.NilError(t, err)
	assert.Equal(t, got.Detail, "")
	return figures{float64(found.Nodes), float64(found.Expanded), float64(found.PeakNodes)}, got
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	assert.NilError(t, err)
	return string(text)
}

var (
	opening = catalog.Setup{Game: "konane", Size: "6"}
	middle  = catalog.Setup{Game: "konane", Size: "6", Moves: "c4 c5 a4-c4 a5-c5 d5-b5"}
)

func TestATextbookSearchHasOurCountsHoweverItIsWritten(t *testing.T) {
	t.Parallel()
	for _, shape := range strings.Fields(`root_inside_ab root_loop_ab evaluation_makes_boards_ab dispatcher helper_in_the_cycle_ab
		generator_ab decorated by_lambda make_and_unmake_ab children_first_ab whole_tree leaves_in_the_loop_ab
		leaves_at_the_frontier leaves_in_a_helper given_its_move bitboards threads values_what_is_no_move slow_to_move`) {
		t.Run(shape, func(t *testing.T) {
			t.Parallel()
			p, err := load(t, "python3", shape, fixture(t, "shapes.py"))
			assert.NilError(t, err)
			algo := map[bool]string{true: "alphabeta", false: "minimax"}[strings.HasSuffix(shape, "_ab")]
			for depth, setup := range map[int]catalog.Setup{1: middle, 3: middle, 4: opening} {
				want, got := both(t, algo, p, setup, depth)
				switch shape {
				case "whole_tree":
					want[2] = want[0]
				case "threads":
					want[2] = 0
				}
				assert.Equal(t, figuresOf(got), want, "at depth %d: %s", depth, got.Warning)
				assert.Equal(t, got.Warning == "", want[2] > 0)
				assert.Assert(t, depth != 3 || *got.Reach == runner.Reach{Deepest: 3}, "%+v", got.Reach)
			}
		})
	}
}

func TestASuccessorThatIsNotSearchedIsANodeOnlyIfItIsValued(t *testing.T) {
	t.Parallel()
	ending := catalog.Setup{Game: "konane", Size: "6", Position: "BW..../....../..BW../.....B/BW...W/...... b"}
	for _, shape := range strings.Fields("wins_in_a_branch wins_in_an_expression skips_what_it_has_seen searches_in_a_rare_branch returns_after_so_many") {
		p, err := load(t, "python3", shape, fixture(t, "shapes.py"))
		assert.NilError(t, err)
		want, got := both(t, "minimax", p, ending, 4)
		assert.Check(t, got.Nodes() == want[0] && got.Value(bench.UnitExpanded) == want[1], "%s has %v, not %v: %s", shape, figuresOf(got), want, got.Warning)
	}
}

func TestALoopThatReturnsAtItsFirstMoveIsCounted(t *testing.T) {
	t.Parallel()
	p, err := load(t, "python3", "first_reply_only", fixture(t, "shapes.py"))
	assert.NilError(t, err)
	root, _ := both(t, "minimax", p, middle, 1)
	_, got := both(t, "minimax", p, middle, 3)
	assert.Equal(t, got.Nodes(), 1+3*(root[0]-1), got.Warning)
}

func TestASpareBoardIsNotTakenForTheRoot(t *testing.T) {
	t.Parallel()
	p, err := load(t, "python3", "", fixture(t, "shapes.py")+`
def search(board, side, depth):
    start("".join(sum(board, [])) + side, depth)
def start(text, depth):
    walk([list(text[i : i + 6]) for i in range(0, 36, 6)], text[-1], depth)
`)
	assert.NilError(t, err)
	want, got := both(t, "minimax", p, middle, 3)
	assert.Equal(t, figuresOf(got), want, got.Warning)
}

func TestCountsAddUpOverIterations(t *testing.T) {
	t.Parallel()
	for _, shape := range []string{"deepening_ab", "deepening_at_the_root_ab"} {
		p, err := load(t, "python3", shape, fixture(t, "shapes.py"))
		assert.NilError(t, err)
		var sum figures
		for depth := 1; depth <= 3; depth++ {
			want, got := both(t, "alphabeta", p, middle, depth)
			sum = figures{sum[0] + want[0], sum[1] + want[1], want[2]}
			assert.Equal(t, figuresOf(got), sum, got.Warning)
		}
	}
}

func TestASearchThatIsALoopIsNotCounted(t *testing.T) {
	t.Parallel()
	p, err := load(t, "python3", "no_recursion", fixture(t, "shapes.py"))
	assert.NilError(t, err)
	_, got := both(t, "minimax", p, middle, 3)
	assert.Assert(t, figuresOf(got) == figures{} && got.Reach.Unseen && strings.Contains(got.Warning, "no counts"), "%+v", got)
}

func TestASearchInAPackageIsCounted(t *testing.T) {
	t.Parallel()
	p, err := load(t, "python3", "", "from ai.shapes import root_loop_ab as search", "ai/__init__.py", "", "ai/shapes.py", fixture(t, "shapes.py"))
	assert.NilError(t, err)
	want, got := both(t, "alphabeta", p, middle, 3)
	assert.Equal(t, figuresOf(got), want, got.Warning)
}

func TestMemoryIsThatOfTheSearch(t *testing.T) {
	t.Parallel()
	const mib = 1 << 20
	p, err := load(t, "python3", "", "idle = b'x' * (30 << 20)\n"+before("held = b'x' * (20 << 20)"))
	assert.NilError(t, err)
	if got := search(t, p, time.Minute).Value(bench.UnitResident); got > 0 { // or else this system does not tell it
		assert.Assert(t, got > 16*mib && got < 26*mib, got/mib)
	}
}

func TestASearchThatDoesNotRaiseThePeakHasNoMemory(t *testing.T) {
	t.Parallel()
	p, err := load(t, "python3", "", minimax)
	assert.NilError(t, err)
	for range 20 { // the first few may raise it
		if search(t, p, time.Minute).Value(bench.UnitResident) == 0 {
			return
		}
	}
	t.Error("each repeat of a small search was said to raise the peak")
}
