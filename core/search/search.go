// Package search holds the game-tree searches, each written once for every
// [game.Game].
//
// All of [Algorithms] are exact: at a given depth and evaluation they return the
// value that minimax returns, and a move that achieves it. "mcts" is not among them:
// it has no depth, and runs under [Deepen].
//
// To read them, start with minimax.go and alphabeta.go, which are the textbook's, and worker.go,
// which has their bookkeeping. pvs.go adds a transposition table (table.go, probe.go), move ordering
// (ordering.go), iterative deepening (deepen.go) and threads (abdada.go).
//
// A panic in a game or an evaluation always reaches the goroutine that asked for
// the search, where it can be recovered. One from another thread arrives as an error
// with two more methods: Value() any, for what that thread panicked with, and
// Stack() []byte, for where. On one thread it arrives unchanged.
package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// Limits on what can be asked for.
const (
	MaxDepth   = 250
	MaxThreads = 256
)

// Searcher searches positions of one game. It keeps its buffers from one search
// to the next, so it must not be used by two goroutines at once.
type Searcher[P any] interface {
	// Search looks depth plies ahead of the last position of path. Any before
	// it are the game so far, which only draw rules look at.
	//
	// If ctx ends first, Search returns its error with the counts so far. An
	// algorithm that deepens also gives the last depth that it completed.
	Search(ctx context.Context, path []P, depth int) (Result, error)
}

// Warmer is a [Searcher] with set-up that its first search would otherwise pay for,
// such as having the system map the pages of a table.
type Warmer interface {
	Warm()
}

// Counts is the work that a search did.
type Counts struct {
	// Nodes is the positions visited, the root and the leaves included.
	Nodes uint64
	// Expanded is the nodes whose successors were searched.
	Expanded uint64
	// PeakNodes is the most nodes held at once, by any one thread.
	PeakNodes uint64
}

func (c *Counts) add(other Counts) {
	c.Nodes += other.Nodes
	c.Expanded += other.Expanded
	c.PeakNodes = max(c.PeakNodes, other.PeakNodes)
}

// Result is what a search found.
type Result struct {
	Counts
	// Value is the value of the root to the side to move.
	Value game.Value
	// PV is the best line of play, each ply an index among the successors of
	// the position before it. It is empty at a finished root or at depth 0.
	// The searcher owns it, and overwrites it in its next search.
	PV []int
	// Depth is the last depth completed.
	Depth int
	// Proven says that Value is a forced win or loss, or used no evaluation.
	Proven bool
	// Complete says that a deeper cutoff would do the same work, and
	// CompleteDepth is then the shallowest cutoff that does.
	Complete      bool
	CompleteDepth int
}

// Options tune a searcher. The zero value is the default.
type Options struct {
	// Threads is how many goroutines share a search; 0 means 1.
	Threads int
	// TableBytes is the size of the transposition table, or of the tree of "mcts";
	// 0 means [DefaultTableBytes].
	TableBytes int64
	// Store, if set, lends its table in place of a new one.
	Store *TableStore
	// KeepTable starts each search with what earlier ones left in the table, as a player
	// does in a game, until [TableStore.Empty]. Values stay exact, but counts then vary.
	KeepTable bool
	// Random seeds each search of "mcts". If it is nil, they all have the same seed.
	Random rand.Source
	// TreeBytes is the most memory that "tree" may fill before it gives up with
	// [ErrTreeTooLarge]; 0 means no limit.
	TreeBytes int64
	// Without switches off techniques of "pvs" and "mtdf".
	Without Technique
	// Stats, if set, has the statistics of each built-in search that has a depth added to it.
	Stats *Stats
}

// Algorithm says what kind a search is. Flags, forecasts, the gate and reports go by
// this, and never by its name.
type Algorithm struct {
	Name string
	// Deepens says that it searches each depth in turn, with a transposition table.
	Deepens bool
	// Parallel says that it can use more than one thread.
	Parallel bool
	// Exact says that it returns the value that minimax does, and a move that achieves it.
	Exact bool
	// Visits says which nodes it visits, if that is fixed.
	Visits Visits
	// HoldsTree says that it keeps every node in memory, up to [Options.TreeBytes].
	HoldsTree bool
	// Depthless says that it has no cutoff, and is limited only by time or by nodes.
	Depthless bool
	// IgnoresEvaluation says that it scores only finished games, and so has no use for an evaluation.
	IgnoresEvaluation bool
	// About says in a sentence or two how it works.
	About string
}

// Visits is the part of the game tree that a search visits.
type Visits uint8

// The counts of a search are fixed by definition unless it visits an OwnTree.
const (
	// OwnTree is whatever the search finds best, which may change as it is improved.
	OwnTree Visits = iota
	// WholeTree is every node down to the cutoff.
	WholeTree
	// AlphaBetaTree is what the textbook's alpha-beta visits, in the game's order of moves.
	AlphaBetaTree
)

// config is what every searcher is built from.
type config[P any] struct {
	game      game.Game[P]
	evaluator game.Evaluator[P]
	Options
}

type builtIn[P any] struct {
	Algorithm
	build func(config[P]) Searcher[P]
}

// algorithms lists every built-in search.
func algorithms[P any]() []builtIn[P] {
	return []builtIn[P]{
		{treeAlgorithm, newTree[P]},
		{minimaxAlgorithm, newMinimax[P]},
		{alphaBetaAlgorithm, newAlphaBeta[P]},
		{pvsAlgorithm, newPVS[P]},
		{mtdfAlgorithm, newMTDF[P]},
		{mctsAlgorithm, newMCTS[P]},
	}
}

// Algorithms lists the built-in searches that are exact.
func Algorithms() []Algorithm {
	var all []Algorithm
	for _, e := range algorithms[struct{}]() {
		if e.Exact {
			all = append(all, e.Algorithm)
		}
	}
	return all
}

// MonteCarlo describes "mcts", the built-in search that [Algorithms] leaves out.
func MonteCarlo() Algorithm { return mctsAlgorithm }

// Lookup returns the built-in search with the given name.
func Lookup(name string) (Algorithm, error) {
	e, err := lookup[struct{}](name)
	return e.Algorithm, err
}

func lookup[P any](name string) (builtIn[P], error) {
	var names []string
	for _, e := range algorithms[P]() {
		if e.Name == name {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return builtIn[P]{}, fmt.Errorf("unknown algorithm %q: choose from %s", name, strings.Join(names, ", "))
}

// New returns a searcher that runs one of [Algorithms], or [MonteCarlo].
func New[P any](algorithm string, g game.Game[P], evaluator game.Evaluator[P], options Options) (Searcher[P], error) {
	e, err := lookup[P](algorithm)
	if err != nil {
		return nil, err
	}
	p, err := newConfig(e.Algorithm, g, evaluator, options)
	if err != nil {
		return nil, err
	}
	return e.build(p), nil
}

// newConfig checks that the algorithm, the game and the options go together, and fills
// in the options that follow from the game.
func newConfig[P any](a Algorithm, g game.Game[P], evaluator game.Evaluator[P], options Options) (config[P], error) {
	err := a.Check(options)
	options.Threads = max(options.Threads, 1)
	if _, hashes := g.(game.Hasher[P]); !hashes && a.Deepens {
		if err == nil && options.Threads > 1 {
			err = fmt.Errorf("%s shares work between threads through its table, which needs a game.Hasher", a.Name)
		}
		options.Without |= Table
	}
	return config[P]{g, evaluator, options}, err
}

// Check reports why a cannot run with options, or nil if it can.
func (a Algorithm) Check(options Options) error {
	switch {
	case options.Threads < 0 || options.Threads > MaxThreads:
		return fmt.Errorf("threads must be from 1 to %d, not %d", MaxThreads, options.Threads)
	case options.Threads > 1 && !a.Parallel:
		return fmt.Errorf("%s runs on one thread, not %d threads", a.Name, options.Threads)
	case options.Without != 0 && !a.Deepens:
		return fmt.Errorf("%s has no technique to switch off", a.Name)
	case options.Threads > 1 && options.Without&Table != 0:
		return fmt.Errorf("%s shares work between threads through its table, so it cannot go without", a.Name)
	case options.TableBytes < 0 || options.TableBytes > 0 && options.TableBytes < bucketBytes:
		return fmt.Errorf("a transposition table needs at least %d bytes, not %d", bucketBytes, options.TableBytes)
	}
	return nil
}

// CheckDepth reports why a cannot be given a depth, or nil if it can.
func (a Algorithm) CheckDepth() error {
	if a.Depthless {
		return fmt.Errorf("%s has no depth: it is limited by time or by nodes", a.Name)
	}
	return nil
}

// checkDepth reports whether depth is within what a search accepts.
func checkDepth(depth int) error {
	if depth < 0 || depth > MaxDepth {
		return fmt.Errorf("depth must be from 0 to %d, not %d", MaxDepth, depth)
	}
	return nil
}

func checkRequest[P any](path []P, depth int) error {
	if len(path) == 0 {
		return errors.New("the path to search holds no position")
	}
	return checkDepth(depth)
}
