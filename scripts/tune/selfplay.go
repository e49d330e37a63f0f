package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

// stream keeps these games apart from those of a match with the same seed.
const stream = 1 << 63

// selfPlay says how to play the games of one round.
type selfPlay[P any] struct {
	rules   game.Rules[P]
	start   P
	depth   int
	opening int // the plies that are always random
}

// tunable is an evaluation that is a weighted sum of terms.
type tunable[P any] interface {
	Terms(p *P) []float64
	With(weights []float64) game.Evaluator[P]
	Source(weights []float64) string
}

// example is a position, and the score that its mover went on to make.
type example struct {
	terms []float64
	score float64
}

func (s selfPlay[P]) examples(evaluator game.Evaluator[P], tuned tunable[P], games int, seed uint64) ([]example, error) {
	workers := runtime.GOMAXPROCS(0)
	byGame, errs := make([][]example, games), make([]error, workers)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			var searcher search.Searcher[P]
			searcher, errs[w] = search.New("pvs", s.rules, evaluator, search.Options{TableBytes: 1 << 20})
			for i := w; i < games && errs[w] == nil; i += workers {
				byGame[i], errs[w] = s.play(searcher, tuned, rand.New(rand.NewPCG(seed, stream+uint64(i))))
			}
		})
	}
	group.Wait()
	return slices.Concat(byGame...), errors.Join(errs...)
}

// play makes one random move after the opening, as most positions that a search
// evaluates follow a poor move. Only the positions from there on are examples.
func (s selfPlay[P]) play(searcher search.Searcher[P], tuned tunable[P], random *rand.Rand) ([]example, error) {
	path, referee := []P{s.start}, game.NewReferee(s.rules)
	slip := s.opening + random.IntN(3*s.opening)
	for referee.Judge(path) == game.Ongoing {
		children := s.rules.Successors(nil, &path[len(path)-1])
		move := random.IntN(len(children))
		if len(path) > s.opening && len(path) != slip {
			result, err := searcher.Search(context.Background(), path, s.depth)
			if err != nil {
				return nil, err
			}
			move = result.PV[0]
		}
		path = append(path, children[move])
	}
	last := len(path) - 1
	lastScore := map[game.Outcome]float64{game.Loss: 0, game.Draw: 0.5, game.Win: 1}[referee.Judge(path)]
	var examples []example
	for i := slip; i < last; i++ {
		score := lastScore
		if s.rules.Mover(&path[i]) != s.rules.Mover(&path[last]) {
			score = 1 - score
		}
		examples = append(examples, example{tuned.Terms(&path[i]), score})
	}
	return examples, nil
}
