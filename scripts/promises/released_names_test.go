package promises

// These programs use the Go names in the docs and examples of release 721d323.
// If one no longer compiles, restore the name: users have written the same.

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/cli"
)

var (
	_ game.Hasher[position]
	_ game.Drawer[position]
	_ game.Prover[position]
	_ game.Expert[position]
	_ konane.LargePosition
	_ func(uint64) uint64 = game.Mix
	_                     = func(c bench.Case[position], b *testing.B) { c.Run(b, 2, 4, 6) }
)

func othelloMain() {
	err := errors.Join(
		catalog.AddGame(definition),
		catalog.AddEvaluation("konane", game.Evaluation[konane.SmallPosition]{Name: "corners", New: newCorners}),
		catalog.AddAlgorithm(search.Algorithm{Name: "mine", Exact: true}, newMine[konane.SmallPosition]),
	)
	if err != nil {
		log.Fatal(err)
	}
	cli.Main()
}

func newCorners(game.Rules[konane.SmallPosition]) game.Evaluator[konane.SmallPosition] {
	return game.EvaluatorFunc[konane.SmallPosition](func(*konane.SmallPosition) game.Value { return 7 })
}

func newMine[P any](g game.Game[P], e game.Evaluator[P], o search.Options) (search.Searcher[P], error) {
	return search.New("alphabeta", g, e, o)
}

func libraryMain() {
	text, errStart := definition.Initial(8, 8)
	g, p, errOpen := definition.Open(text, nil)
	if err := errors.Join(errStart, errOpen); err != nil {
		log.Fatal(err)
	}
	evaluator := definition.Evaluations[0].New(g)
	leaves, errPerft := search.Perft(context.Background(), g, p, 3, 1)
	c := bench.Case[position]{Game: "othello", Size: "8x8", Algo: "minimax", Rules: g, Evaluator: evaluator, Path: []position{p}}
	sample, errMeasure := c.Measure(context.Background(), 2, 0)
	if err := errors.Join(errPerft, errMeasure, gametest.CheckGame(g, evaluator, p)); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d leaves\n%s: value %d, %d nodes\n", leaves, c.Series(), sample.Value, sample.Nodes)
}
