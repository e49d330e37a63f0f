// Extended is a program that adds to the catalog, as a user's would. Its game is a pile from which
// each side takes one to three stones, and FAULT in its environment spoils something.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/konane"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/cli"
)

type pile struct {
	stones int
	mover  game.Side
}

type nim struct{ most int }

func faulty(name string) bool { return os.Getenv("FAULT") == name }

func (nim) Mover(p *pile) game.Side { return p.mover }
func (nim) Format(p *pile) string   { return fmt.Sprint(p.stones, " ", p.mover) }
func (nim) Hash(p *pile) uint64     { return game.Mix(uint64(p.stones)<<1 | uint64(p.mover)) }

func (nim) Outcome(p *pile) game.Outcome {
	if p.stones > 0 || faulty("endless") {
		return game.Ongoing
	}
	return game.Loss
}

func (g nim) Successors(dst []pile, p *pile) []pile {
	from := *p
	for take := 1; take <= min(g.most, from.stones); take++ {
		dst = append(dst, pile{from.stones - take, from.mover.Other()})
	}
	return dst
}

func (g nim) Moves(p *pile) []string { return []string{"one", "two", "three"}[:min(g.most, p.stones)] }

func (g nim) ParseMove(p *pile, text string) ([]int, error) {
	if i := slices.Index(g.Moves(p), text); i >= 0 {
		return []int{i}, nil
	}
	return nil, errors.New("no such move")
}

func openNim(position string, switches map[string]string) (game.Rules[pile], pile, error) {
	var p pile
	var side string
	_, err := fmt.Sscan(position, &p.stones, &side)
	p.mover, _ = game.ParseSide(side)
	most, _ := strconv.Atoi(switches["take"])
	return nim{most}, p, err
}

// calls lets a panic wait until the checks of the contract are over.
var calls atomic.Int64

func parity(p *pile) game.Value {
	if faulty("late") && calls.Add(1) > 1e6 {
		return []game.Value{}[p.stones]
	}
	return game.Value(p.stones % 2)
}

// sloppy is a search of one's own, made from one of ours.
type sloppy[P any] struct{ search.Searcher[P] }

func (s sloppy[P]) Search(ctx context.Context, path []P, depth int) (search.Result, error) {
	if faulty("deaf") && depth > 3 { // to its deadline
		time.Sleep(time.Hour)
	}
	if faulty("shallow") {
		depth = min(depth, 1)
	}
	return s.Searcher.Search(ctx, path, depth)
}

func newSloppy[P any](g game.Game[P], e game.Evaluator[P], o search.Options) (search.Searcher[P], error) {
	s, err := search.New("alphabeta", g, e, o)
	return sloppy[P]{s}, err
}

func corners(game.Rules[konane.SmallPosition]) game.Evaluator[konane.SmallPosition] {
	return game.EvaluatorFunc[konane.SmallPosition](func(p *konane.SmallPosition) game.Value {
		own, _ := p.Stones()
		return game.Value(bits.OnesCount64(own & 0x8100000000000081))
	})
}

func main() {
	mine := search.Algorithm{Name: "mine", Exact: true}
	err := errors.Join(
		catalog.AddGame(game.Definition[pile]{
			Description: game.Description{
				Name: "nim", Initial: func(int, int) (string, error) { return "60 dark", nil },
				Switches: []game.Switch{{Name: cmp.Or(os.Getenv("SWITCH"), "take"), About: "the most stones to take", Values: []string{"3", "2"}}},
			},
			Open:        openNim,
			Evaluations: []game.Evaluation[pile]{{Name: "parity", New: func(game.Rules[pile]) game.Evaluator[pile] { return game.EvaluatorFunc[pile](parity) }}},
		}),
		catalog.AddEvaluation("konane", game.Evaluation[konane.SmallPosition]{Name: "corners", New: corners}),
		catalog.AddAlgorithm(mine, newSloppy[pile]),
		catalog.AddAlgorithm(mine, newSloppy[konane.SmallPosition]),
	)
	if err != nil {
		log.Fatal(err)
	}
	cli.Main()
}
