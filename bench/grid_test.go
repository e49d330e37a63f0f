package bench_test

import (
	"cmp"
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

// row is one line of a grid: every combination of its lists, each at the same depths.
type row struct {
	games, sizes, plies, algos, evals string
	start                             catalog.Setup
	method                            catalog.Method
	depths                            []int
}

func on(game, size, algos string, depths ...int) row {
	return row{games: game, sizes: size, algos: algos, depths: depths}
}

func (r row) inSteps() row      { r.plies = "step"; return r }
func (r row) with(e string) row { r.evals = e; return r }
func (r row) table(n int64) row { r.method.TableBytes = n; return r }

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
	r := on(*games, *sizes, cmp.Or(*algos, "minimax,alphabeta")).with(*evals)
	r.plies, r.method.Threads = *plies, *threads
	r.start = catalog.Setup{Position: *position, Side: *side, Moves: *moves}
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

// series lists every combination of the lists of r.
func (r row) series() []catalog.Spec {
	all := []catalog.Spec{{Setup: r.start, Method: r.method}}
	vary := func(values string, set func(*catalog.Spec, string)) {
		var varied []catalog.Spec
		for _, s := range all {
			for value := range strings.SplitSeq(values, ",") {
				set(&s, value)
				varied = append(varied, s)
			}
		}
		all = varied
	}
	vary(r.games, func(s *catalog.Spec, name string) { s.Setup.Game = name })
	vary(r.sizes, func(s *catalog.Spec, size string) { s.Setup.Size = size })
	vary(r.plies, func(s *catalog.Spec, ply string) {
		s.Setup.Switches = map[string]string{"ply": cmp.Or(ply, "turn")}
	})
	vary(r.evals, func(s *catalog.Spec, name string) { s.Method.Eval = name })
	vary(r.algos, func(s *catalog.Spec, name string) { s.Method.Algo = name })
	return all
}

// suited puts back the default for each choice that is meant for another game or algorithm of the row.
func (r row) suited(s catalog.Spec) catalog.Spec {
	if g, err := catalog.FindGame(s.Setup.Game); err == nil && strings.Contains(r.games, ",") {
		if _, err := g.ParseSize(s.Setup.Size); err != nil {
			s.Setup.Size = ""
		}
		if _, err := g.FindEvaluation(s.Method.Eval); err != nil {
			s.Method.Eval = ""
		}
		if _, has := g.Switch("ply"); !has {
			s.Setup.Switches = nil
		}
	}
	if a, _ := catalog.FindAlgorithm(s.Method.Algo); !a.Parallel && strings.Contains(r.algos, ",") {
		s.Method.Threads = 0
	}
	return s
}

// eachSeries opens every series of a grid in turn.
func eachSeries(tb testing.TB, grid []row, visit func(catalog.Subject, catalog.State, []int)) {
	tb.Helper()
	for _, r := range grid {
		seen := map[string]bool{}
		for _, series := range r.series() {
			subject, state, err := r.suited(series).Open()
			if err != nil {
				tb.Fatal(err)
			}
			if !seen[subject.Series()] {
				seen[subject.Series()] = true
				visit(subject, state, r.depths)
			}
		}
	}
}
