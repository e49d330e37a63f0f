package bench_test

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/plybench/plybench/bench/catalog"
)

// Any of these but -grid replaces the grid with the series that it describes.
var (
	gridName = flag.String("grid", "default", "the benchmarks to run: default, or gate for the few that make regress times")
	games    = flag.String("game", "", "games, as a comma list")
	sizes    = flag.String("size", "", "board sizes, as a comma list")
	plies    = flag.String("ply", "", "Fanorona's units of depth, as a comma list")
	algos    = flag.String("algo", "", "algorithms, as a comma list (default minimax,alphabeta)")
	evals    = flag.String("eval", "", "evaluations, as a comma list")
	depths   = flag.String("depth", "", "depths, as a comma list (default 2,4,6)")
	position = flag.String("position", "", "the position to search, in the one-line form")
	side     = flag.String("side", "", "the side to move, where the position does not say")
	moves    = flag.String("moves", "", "moves to play first")
	threads  = flag.Int("threads", 0, "threads, for the algorithms that can use them")
)

// row is one line of a grid: some series, each at the same depths.
type row struct {
	plan   catalog.Plan
	depths []int
}

func on(game, size, algos string, depths ...int) row {
	return row{catalog.Plan{Games: list(game), Sizes: list(size), Algos: list(algos)}, depths}
}

func (r row) inSteps() row      { r.plan.Switches = map[string][]string{"ply": {"step"}}; return r }
func (r row) with(e string) row { r.plan.Evals = list(e); return r }
func (r row) table(n int64) row { r.plan.TableBytes = []int64{n}; return r }
func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

const usual = "minimax,alphabeta,pvs"

var grids = map[string][]row{
	"default": {
		on("konane", "6x6,8x8", usual, 4, 6, 8, 10),
		on("konane", "18x18", usual, 4, 6, 8),
		on("fanorona", "5x5,9x5", usual, 2, 4, 6),
		on("fanorona", "9x5", usual, 4, 8).inSteps(),
	},
	// Each takes a few milliseconds, so that two builds can take turns very often.
	"gate": {
		on("konane", "8x8", "minimax", 8),
		on("konane", "8x8", "alphabeta", 10),
		on("konane", "8x8", "pvs", 11).table(4 << 20),
		on("konane", "8x8", "alphabeta", 9).with("tuned"),
		on("konane", "18x18", "minimax", 7),
		on("konane", "18x18", "alphabeta", 8),
		on("fanorona", "9x5", "minimax", 5),
		on("fanorona", "9x5", "alphabeta", 6),
		on("fanorona", "9x5", "pvs", 6).table(4 << 20),
		on("fanorona", "9x5", "alphabeta", 5).with("tuned"),
		on("fanorona", "9x5", "minimax", 8).inSteps(),
		on("fanorona", "9x5", "mtdf", 10).inSteps().table(4 << 20),
	},
}

// chosenGrid returns the grid that the flags ask for.
func chosenGrid() ([]row, error) {
	if *games+*sizes+*plies+*algos+*evals+*depths+*position+*side+*moves == "" && *threads == 0 {
		if grids[*gridName] == nil {
			return nil, fmt.Errorf("unknown -grid %q: choose default or gate", *gridName)
		}
		return grids[*gridName], nil
	}
	r := on(*games, *sizes, *algos).with(*evals)
	r.plan.Switches, r.plan.Threads = map[string][]string{"ply": list(*plies)}, []int{*threads}
	r.plan.Start = catalog.Setup{Position: *position, Side: *side, Moves: *moves}
	for _, text := range list(*depths) {
		depth, err := strconv.Atoi(text)
		if err != nil {
			return nil, fmt.Errorf("-depth: %q is not a number", text)
		}
		r.depths = append(r.depths, depth)
	}
	if r.depths == nil {
		r.depths = []int{2, 4, 6}
	}
	return []row{r}, nil
}

// eachSeries opens every series of a grid in turn.
func eachSeries(tb testing.TB, grid []row, visit func(catalog.Subject, catalog.State, []int)) {
	tb.Helper()
	for _, r := range grid {
		all, err := r.plan.Specs()
		if err != nil {
			tb.Fatal(err)
		}
		for _, series := range all {
			subject, state, err := series.Open()
			if err != nil {
				tb.Fatal(err)
			}
			visit(subject, state, r.depths)
		}
	}
}
