package process

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

// Supervisor runs jobs, any number at once and from any goroutine. Its zero value is
// ready for use, and it must be closed.
type Supervisor struct {
	// MostOutput, unless it is zero, is the bytes that a program may write, on stdout and stderr
	// together, between two writes to its input. It must be set before the first job.
	MostOutput int64

	mu       sync.Mutex
	keeper   *keeper
	pauses   *pauses
	alive    map[*Process]bool
	starting sync.WaitGroup
	closed   bool
}

// Start starts a program to talk to. The caller must stop it, even once it has ended.
func (s *Supervisor) Start(job Job) (*Process, error) { return s.start(job, true) }

// mostTries keeps Run from going on for ever where it is suspended all the time, as
// under a scheduler that gives jobs a machine in turns.
const mostTries = 100

// Run runs job until it ends or passes a limit, and runs it again if this process was
// suspended meanwhile. It returns an error only if the program could not be started or
// ctx ended.
func (s *Supervisor) Run(ctx context.Context, job Job) (Report, error) {
	for range mostTries {
		report, suspended, err := s.runOnce(ctx, job)
		if err != nil || !suspended {
			return report, err
		}
	}
	return Report{Signalled: true, Exit: fmt.Errorf("suspended in each of %d tries", mostTries)}, nil
}

func (s *Supervisor) runOnce(ctx context.Context, job Job) (report Report, suspended bool, err error) {
	if err := ctx.Err(); err != nil {
		return Report{}, false, err
	}
	p, err := s.start(job, false)
	if err != nil {
		return Report{}, false, err
	}
	select {
	case <-p.Done():
	case <-ctx.Done():
	case <-s.pauses.after(p.started):
	}
	report = p.Stop()
	return report, p.SuspendedSince(p.started), ctx.Err()
}

// start gives the program pipes for its input and output if it is to be talked to.
func (s *Supervisor) start(job Job, talk bool) (*Process, error) {
	if err := s.admit(); err != nil {
		return nil, err
	}
	defer s.starting.Done()
	p, err := launch(s, job, talk)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.alive[p] = true
	go p.supervise()
	return p, nil
}

// admit readies the supervisor on first use, and has Close wait for one more start.
func (s *Supervisor) admit() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return errors.New("no program can be started after the supervisor has closed")
	}
	if s.keeper == nil {
		k, err := newKeeper()
		if err != nil {
			return fmt.Errorf("cannot start the process that cleans up after a crash: %w", err)
		}
		s.keeper, s.pauses, s.alive = k, watchPauses(k.thaw), map[*Process]bool{}
	}
	s.starting.Add(1)
	return nil
}

func (s *Supervisor) forget(p *Process) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.alive, p)
}

// How often memory is read. At the fastest, a program that fills memory as fast as it can
// overshoots by some megabytes. With many alive each is read less often, to bound the cost.
const (
	fastestPoll = 5 * time.Millisecond
	pollPerJob  = 2 * time.Millisecond
	slowestPoll = 50 * time.Millisecond
)

// untilPoll gives every process the same moments, so that one wake-up serves them all.
func (s *Supervisor) untilPoll() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	every := min(max(fastestPoll, time.Duration(len(s.alive))*pollPerJob), slowestPoll)
	return every - time.Duration(time.Now().UnixNano())%every
}

// Close stops every process that is still alive, and then the supervisor's own helper.
func (s *Supervisor) Close() {
	s.mu.Lock()
	idle := s.closed || s.keeper == nil
	s.closed = true
	s.mu.Unlock()
	if idle {
		return
	}
	s.starting.Wait()
	s.mu.Lock()
	alive := slices.Collect(maps.Keys(s.alive))
	s.mu.Unlock()
	var stopping sync.WaitGroup
	for _, p := range alive {
		stopping.Go(func() { p.Stop() })
	}
	stopping.Wait()
	s.pauses.close()
	s.keeper.close()
}
