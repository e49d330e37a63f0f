package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/plybench/plybench/core/game"
)

// Estimate is the size that a search to one depth is expected to have.
type Estimate struct {
	Depth           int
	Nodes, Expanded float64
	// Spread is the standard error of the natural logarithm of Nodes that
	// comes from sampling. It leaves out any error of the method.
	Spread float64
	// Complete says that no line was found that goes deeper.
	Complete bool
}

// Survey says how much sampling to do.
type Survey struct {
	// Spend is about how long to take.
	Spend time.Duration
	// MaxNodes is the size past which deeper searches are of no interest.
	MaxNodes float64
	Seed     uint64
}

func (s Survey) random() *rand.Rand { return rand.New(rand.NewPCG(s.Seed, 0)) }

func (s Survey) check() error {
	if s.Spend <= 0 || !(s.MaxNodes >= 1) {
		return errors.New("a survey needs some time to spend and a largest size")
	}
	return nil
}

// newWalker returns a walker for sampling, which drives it by hand.
func newWalker[P any](g game.Game[P], evaluator game.Evaluator[P]) *alphaBeta[P] {
	s := new(alphaBeta[P])
	s.init(problem[P]{game: g, evaluator: evaluator})
	return s
}

// softDeadline returns a test of whether the given time has been spent.
func softDeadline(ctx context.Context, spend time.Duration) func() bool {
	end := time.Now().Add(spend)
	return func() bool { return ctx.Err() != nil || !time.Now().Before(end) }
}
