package search

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"
)

// Estimate is the size that a search to one depth is expected to have.
type Estimate struct {
	Depth           int
	Nodes, Expanded float64
	// Spread is the standard error of the natural logarithm of Nodes that
	// comes from sampling, or 0 if that is not known.
	Spread float64
	// Seconds is how long the search would take at the pace of the part of it
	// that was really run, or 0 if none was.
	Seconds float64
	// Complete says that no line was found that goes deeper.
	Complete bool
	// AtLeast says that the count was stopped, so that it is only a lower bound.
	AtLeast bool
}

// Survey says how much sampling to do.
type Survey struct {
	// Spend is about how long to take.
	Spend time.Duration
	// MaxNodes is the size past which deeper searches are of no interest.
	MaxNodes float64
	// MaxDepth, unless it is 0, is the last depth of interest.
	MaxDepth int
	Seed     uint64
}

func (s Survey) random() *rand.Rand { return rand.New(rand.NewPCG(s.Seed, 0)) }

// wants reports whether an estimate deeper than e is of interest.
func (s Survey) wants(e Estimate) bool {
	return e.Nodes <= s.MaxNodes && e.Depth < min(cmp.Or(s.MaxDepth, MaxDepth), MaxDepth)
}

func (s Survey) check() error {
	if s.Spend <= 0 || !(s.MaxNodes >= 1) {
		return errors.New("a survey needs some time to spend and a largest size")
	}
	return nil
}

// checkSpend is check for an estimate of one depth, which has no use for a largest size.
func (s Survey) checkSpend() error {
	if s.Spend <= 0 {
		return errors.New("a survey needs some time to spend")
	}
	return nil
}
