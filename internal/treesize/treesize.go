// Package treesize is how the forecast asks for the size of a search that it cannot afford to run.
//
// The work is done in the treesize files of package search, which need the insides of its searches.
// Only the types are here, so that none of it is in the public face of that package or of the catalog.
package treesize

import (
	"context"
	"time"
)

// Estimate is the size that a search to one depth is expected to have.
type Estimate struct {
	Depth           int
	Nodes, Expanded float64
	// Spread is the standard error of the natural logarithm of Nodes that
	// comes from sampling, or 0 if that is not known.
	Spread float64
	// ExactPlies is how far down a sample of alpha-beta had exact values. Spread leaves out the error of guessing the rest.
	ExactPlies float64
	// Complete says that no line was found that goes deeper.
	Complete bool
}

// Survey says how much sampling to do.
type Survey struct {
	// Spend is about how long to take. It must be positive.
	Spend time.Duration
	// MaxNodes is the size past which deeper searches are of no interest.
	MaxNodes float64
	// MaxDepth, unless it is 0, is the last depth of interest.
	MaxDepth int
	Seed     uint64
}

// Sampler finds the sizes of the trees below one position.
type Sampler interface {
	// EstimateMinimax estimates the size of minimax at depths 1, 2 and so on, until it
	// passes the survey's limit of size or depth, or is complete.
	EstimateMinimax(context.Context, Survey) ([]Estimate, error)

	// CountAlphaBeta works out the exact size of alpha-beta at depths 1, 2 and so on, until it
	// reaches the survey's limit of size, depth or time. A game with no hash gets no estimates.
	CountAlphaBeta(context.Context, Survey) ([]Estimate, error)

	// SampleAlphaBeta estimates the size of alpha-beta at one depth, in about the survey's time or less.
	// It reports false if that is too little. A game with no hash has one thread.
	SampleAlphaBeta(ctx context.Context, depth, threads int, survey Survey) (Estimate, bool, error)
}

// Of returns the Sampler of a catalog.Subject.
func Of(subject any) Sampler { return subject.(interface{ Sampler() Sampler }).Sampler() }
