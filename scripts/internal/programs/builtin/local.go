package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// local searches in this process. It keeps the table of the last search, which is slow to make.
type local struct {
	method  catalog.Method
	subject catalog.Subject
	player  *catalog.Player
	dice    rand.PCG
	// heldTree says that the last search left a large tree behind.
	heldTree bool
}

// largeTree is so many nodes held that a collection costs little beside building them.
const largeTree = 100_000

func styleOf(r runner.Request) catalog.Style {
	return catalog.Style{Method: r.Method, Limit: player.Limit{Depth: r.Depth, Time: r.MoveTime, Nodes: r.MaxNodes}}
}

// prepare does all that is not to be timed.
func (l *local) prepare(r runner.Request) (err error) {
	if l.heldTree {
		runtime.GC() // or the next tree would have to fit beside that one
	}
	if l.heldTree = false; r.Method != l.method {
		l.method, l.subject, l.player = r.Method, nil, nil
	}
	if r.InMatch {
		if l.player == nil {
			l.player, err = r.State.Player(styleOf(r), &l.dice)
		}
		return err
	}
	if l.subject == nil {
		l.subject, err = r.State.Subject(r.Method)
	} else {
		l.subject, err = l.subject.At(r.State)
	}
	if err != nil || r.MoveTime > 0 { // warming a large table could take longer than the time allowed
		return err
	}
	return l.subject.Prepare()
}

func (l *local) search(ctx context.Context, r runner.Request) (s runner.Sample, err error) {
	if err := l.prepare(r); err != nil {
		return s, err
	}
	limited := ctx
	if r.Limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, r.Limit)
		defer cancel()
	}
	if r.InMatch {
		s, err = l.play(limited, r)
	} else {
		s, err = l.measure(limited, r)
	}
	switch {
	case err == nil:
		s.HoldTo(r.Limit)
	case errors.Is(err, context.DeadlineExceeded):
		s.Fault = runner.OutOfTime
	case errors.Is(err, search.ErrTreeTooLarge) && r.MoveTime > 0 && !r.InMatch && s.Depth > 0: // it has an answer
		s.Warning = fmt.Sprintf("at depth %d %v (--memory %s)", s.Depth+1, err, human.Bytes(float64(r.Method.TreeBytes)))
	case errors.Is(err, search.ErrTreeTooLarge):
		s.Fault, s.Detail = runner.OutOfMemory, fmt.Sprintf("%v (--memory %s) after %s nodes", err, human.Bytes(float64(r.Method.TreeBytes)), human.Count(s.Nodes()))
	default:
		s.Fault, s.Detail = runner.Crashed, err.Error()
	}
	return s, ctx.Err()
}

func (l *local) play(ctx context.Context, r runner.Request) (runner.Sample, error) {
	if !r.Continues {
		l.dice.Seed(r.Seed, r.Stream)
		l.player.NewGame()
	}
	l.player.Limit = styleOf(r).Limit
	elapsed := clock.Stopwatch()
	choice, err := l.player.Choose(ctx, r.State)
	s := runner.Timed(elapsed())
	s.Line, s.Depth, s.Proven = []int{choice.Move}, choice.Depth, choice.Proven
	return s, err
}

func (l *local) measure(ctx context.Context, r runner.Request) (s runner.Sample, err error) {
	subject := l.subject
	if r.Stats {
		s.Stats = new(search.Stats)
		subject = subject.Counting(s.Stats)
	}
	found := bench.Sample{Runs: 1, TableBytes: subject.TableBytes()}
	switch elapsed := clock.Stopwatch(); {
	case r.MoveTime > 0:
		thinking, cancel := context.WithTimeout(ctx, r.MoveTime)
		defer cancel()
		found.Result, err = subject.Deepen(thinking, cmp.Or(r.Depth, search.MaxDepth))
		found.Elapsed = elapsed()
	case r.Repeat > 0 || r.Stats:
		found, err = subject.Measure(ctx, r.Depth, r.Repeat)
	default: // to read the allocations would take longer than many a search
		found.Result, err = subject.Search(ctx, r.Depth)
		found.Elapsed = elapsed()
	}
	s.Metrics, s.Runs, s.Line = found.Metrics(), found.Runs, slices.Clone(found.PV)
	if r.Repeat == 0 {
		s.Metrics = slices.DeleteFunc(s.Metrics, func(m bench.Metric) bool { return m.Unit == bench.UnitBytes || m.Unit == bench.UnitAllocs })
	}
	s.Depth, s.Proven, s.Complete, s.CompleteDepth = found.Depth, found.Proven, found.Complete && err == nil, found.CompleteDepth
	l.heldTree = found.PeakNodes >= largeTree
	return s, err
}
