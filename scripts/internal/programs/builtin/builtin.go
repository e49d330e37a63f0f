// Package builtin runs the searches and players of the catalog: in this process where that
// is safe, and otherwise in a worker, which is this program started again.
package builtin

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Human is the name of a person at the terminal.
const Human = "human"

// simple is what the course calls the player that takes the first move.
const simple = "simple"

var unthinking = []string{catalog.First, simple, catalog.Random, catalog.Greedy, Human}

// SearchKind is a search, and SimpleKind a player that has none.
var (
	SearchKind = &runner.Kind{
		Read: reader(searchNames), Settings: []string{"depth", "time", "nodes", "eval", "threads", "hash", "without"}, Open: open,
		Help: "best, or an algorithm      alphabeta:depth=4,eval=mobility  pvs:time=20ms  mcts:nodes=5000",
	}
	SimpleKind = &runner.Kind{Read: reader(func() []string { return unthinking }), Open: open, Help: "first (or simple), random, greedy"}
)

// Names lists the players.
func Names() []string { return slices.Concat(unthinking, searchNames()) }

func searchNames() []string {
	names := []string{catalog.Best}
	for _, a := range catalog.Algorithms() {
		names = append(names, a.Name)
	}
	return names
}

func reader(names func() []string) func(string) (runner.Spec, string, bool) {
	return func(text string) (s runner.Spec, settings string, ok bool) {
		s.Algo, settings, _ = strings.Cut(text, ":")
		ok, s.TreeBytes = slices.Contains(names(), s.Algo), machine.Memory()/8
		if s.Algo == simple {
			s.Algo = catalog.First
		}
		return s, settings, ok
	}
}

// builtIn is the [runner.Runner] of any search or player, which each request names.
type builtIn struct {
	host runner.Host
	// algo is the one that it was opened for, if any.
	algo   string
	local  local
	worker *worker
}

func open(_ context.Context, spec runner.Spec, host runner.Host) (runner.Runner, error) {
	return &builtIn{host: host, algo: spec.Algo}, nil
}

func (b *builtIn) Traits() runner.Traits {
	algorithm, _ := catalog.FindAlgorithm(b.algo) // a player with no search has the zero value
	return runner.Traits{
		FromCatalog: true, TakesPositions: true, TakesMidTurn: true, TakesFinished: true, TakesHistory: true,
		// An added search is deepened from outside, so that the depths before one that overruns are not lost with it.
		TakesTime: !catalog.AddedAlgorithm(b.algo) || algorithm.Deepens || algorithm.Depthless,
	}
}

func (*builtIn) Files() source.Files   { return nil }
func (b *builtIn) Twin() runner.Runner { return &builtIn{host: b.host, algo: b.algo} }

func (*builtIn) Admit(_ context.Context, requests ...runner.Request) error {
	for _, r := range requests {
		if err := admit(r); err != nil {
			return runner.Misuse{Cause: err}
		}
	}
	return nil
}

func admit(r runner.Request) (err error) {
	if r.Method.Algo == Human {
		return errors.New("a person cannot play here; use plybench play")
	}
	algorithm, _ := catalog.FindAlgorithm(r.Method.Algo) // one that is not found is refused below
	if r.InMatch {
		small := styleOf(r)
		if r.Method.Algo == catalog.Best || algorithm.Deepens || algorithm.Depthless {
			small.TableBytes = min(cmp.Or(small.TableBytes, search.DefaultTableBytes), 1<<16)
		}
		_, err = r.State.Player(small, nil)
	} else {
		_, err = r.State.Subject(r.Method)
	}
	if err == nil && r.Depth > 0 {
		err = algorithm.CheckDepth()
	}
	if err != nil {
		return err
	}
	return r.State.Verify(r.Method)
}

func (b *builtIn) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	// A worker that is isolated is stopped by its resident memory, where that can be read.
	if r.Method.TreeBytes == 0 && (!r.Isolate || process.Shortcomings() != "") {
		r.Method.TreeBytes = b.host.Memory
	}
	if r.OnClock() { // its limit may be less than its clock, and must not be thought through
		r.MoveTime = min(catalog.TimeFor(r.State, r.Clocks[0], r.MoveTime), r.Limit/2+1)
	}
	if r.Isolate || mayOverrun(r) {
		return b.inWorker(ctx, r)
	}
	return b.local.search(ctx, r)
}

// mayOverrun reports whether a user's Go code could keep a search from stopping in time. Only
// a process can be stopped whatever it does. The many short searches of a forecast stay here
// if the algorithm is ours, as they would cost less than the messages to a worker.
func mayOverrun(r runner.Request) bool {
	onTheClock := r.MoveTime > 0 || r.InMatch && r.Limit > 0
	return catalog.AddedAlgorithm(r.Method.Algo) && (onTheClock || r.Limit > 0) || onTheClock && r.State.Game().Added(r.Method.Eval)
}

func (b *builtIn) Close() (stderr string) {
	if b.worker != nil {
		stderr = b.worker.Close()
	}
	b.worker = nil
	return stderr
}
