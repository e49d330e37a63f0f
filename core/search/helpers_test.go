package search_test

import (
	"errors"
	"flag"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plybench/plybench/core/connect4"
	"github.com/plybench/plybench/core/fanorona"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "300")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// problem is a game, an evaluation, and the path to a position.
type problem[P any] struct {
	game.Game[P]
	game.Evaluator[P]
	path []P
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// evaluator returns the evaluation of d that has the given name.
func evaluator[P any](d game.Definition[P], g game.Rules[P], name string) game.Evaluator[P] {
	return d.Evaluations[slices.Index(evaluations(d), name)].New(g)
}

func evaluations[P any](d game.Definition[P]) (names []string) {
	for _, e := range d.Evaluations {
		names = append(names, e.Name)
	}
	return names
}

func startOf[P any](d game.Definition[P], width, height int, eval string) problem[P] {
	g, p, err := d.Open(must(d.Initial(width, height)), nil)
	return problem[P]{must(g, err), evaluator(d, g, eval), []P{p}}
}

func konaneOn(size int, eval string) problem[konane.SmallPosition] {
	return startOf(konane.Small(), size, size, eval)
}

func largeKonane(eval string) problem[konane.LargePosition] {
	return startOf(konane.Large(), 10, 4, eval)
}

func fanoronaAt(position string, rules fanorona.Rules, eval string) problem[fanorona.Position] {
	g, p, err := fanorona.New(position, rules)
	return problem[fanorona.Position]{must(g, err), evaluator(fanorona.Definition(), g, eval), []fanorona.Position{p}}
}

func connect4On(width, height int) problem[connect4.Position] {
	return startOf(connect4.Definition(), width, height, "lines")
}

var fanoronaStart = must(fanorona.Initial(9, 5))

// after plays random plies, or fewer if the game ends.
func (p problem[P]) after(plies int, seed uint64) problem[P] {
	random := rand.New(rand.NewPCG(seed, 0))
	referee := game.NewReferee(p.Game)
	for ; plies > 0 && referee.Judge(p.path) == game.Ongoing; plies-- {
		children := p.Successors(nil, &p.path[len(p.path)-1])
		p.path = append(p.path, children[random.IntN(len(children))])
	}
	return p
}

func (p problem[P]) searcher(algo string, options search.Options) search.Searcher[P] {
	return must(search.New(algo, p.Game, p.Evaluator, options))
}

func (p problem[P]) sampler() treesize.Sampler {
	return p.searcher("minimax", search.Options{}).(interface {
		Sampler([]P) treesize.Sampler
	}).Sampler(p.path)
}
