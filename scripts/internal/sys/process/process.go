package process

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/plybench/plybench/internal/clock"
)

// grace is the time between a polite request to stop and the kill.
const grace = 250 * time.Millisecond

// Process is a started job: a program and its descendants. It ends, with all of them,
// when the program exits, passes a limit or is stopped. Any goroutine may call its methods.
type Process struct {
	// Stdin is the program's input.
	Stdin io.WriteCloser
	// Stdout is its output, unless [Job.Stdout] reads that. What it wrote before it
	// ended can be read until Stop.
	Stdout io.Reader

	supervisor *Supervisor
	job        Job
	cmd        *exec.Cmd
	pipes      *pipes
	started    time.Time

	// exited closes when the program itself is gone, and done when report is whole.
	exited, done chan struct{}
	report       Report
	stopping     chan struct{}
	askToStop    func()

	mu    sync.Mutex
	tree  *tree // nil once it has ended
	meter meter
}

func launch(s *Supervisor, job Job, talk bool) (*Process, error) {
	path, err := filepath.Abs(job.Path)
	if err != nil {
		return nil, err
	}
	if job.Dir != "" { // or the program would be blamed for being missing
		if _, err := os.Stat(job.Dir); err != nil {
			return nil, err
		}
	}
	p := &Process{
		supervisor: s, job: job, cmd: &exec.Cmd{Path: path, Args: job.Args, Dir: job.Dir}, meter: meter{limit: job.Memory},
		exited: make(chan struct{}), done: make(chan struct{}), stopping: make(chan struct{}),
	}
	p.askToStop = sync.OnceFunc(func() { close(p.stopping) })
	if job.Confined {
		if err := confine(p.cmd, job.Readable); err != nil {
			return nil, err
		}
	}
	p.cmd.Env = append(p.cmd.Environ(), job.Env...)
	p.pipes, err = connect(p.cmd, job, talk, s.MostOutput)
	if err != nil {
		return nil, err
	}
	p.Stdin, p.Stdout = p.pipes.stdin, p.pipes.stdout
	p.tree, err = s.keeper.newTree(p.cmd)
	if err != nil {
		p.pipes.close()
		return nil, err
	}
	p.started = time.Now()
	elapsed := clock.Stopwatch()
	if err := p.tree.start(p.cmd); err != nil {
		p.tree.release()
		p.pipes.close()
		return nil, err
	}
	go func() {
		p.report.Exit = p.cmd.Wait()
		p.report.Wall = elapsed()
		close(p.exited)
	}()
	p.pipes.begin(job)
	return p, nil
}

// Done returns a channel that closes when the program and its descendants have ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Stderr returns the last few lines that the program has written there so far.
func (p *Process) Stderr() string { return p.pipes.stderr.String() }

// Resident returns the peak resident memory so far in bytes, or 0 if it is not known.
func (p *Process) Resident() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.tree != nil {
		p.meter.read(p.tree.pids())
	}
	return p.meter.peak
}

// SuspendedSince reports whether this process was suspended at any time after t. If so, a
// time taken from t includes the pause, and a deadline may have passed through no fault
// of the program. If the machine has just stalled, the answer takes as long as the stall did.
func (p *Process) SuspendedSince(t time.Time) bool { return p.supervisor.pauses.last().After(t) }

// Stop closes the program's input, gives it a moment to exit, and kills whatever is left
// of it. It may be called again, and returns the same report.
func (p *Process) Stop() Report {
	p.askToStop()
	<-p.done
	p.pipes.close()
	return p.report
}

// supervise follows the process to its end, and completes the report.
func (p *Process) supervise() {
	breach := p.watch()
	if p.job.Polite && breach != None {
		p.dismiss() // so that it can say how far it got
	}
	byItself := isClosed(p.exited)
	p.mu.Lock()
	p.tree.kill() // even after a clean exit, which may have left children
	<-p.exited
	p.meter.note(p.tree.peakAtExit(p.cmd.ProcessState))
	p.tree.release()
	p.tree = nil
	p.report.Resident = p.meter.peak
	p.mu.Unlock()
	if breach == None && p.meter.over(p.report.Resident) {
		breach = Memory // between two polls
	}
	p.pipes.finish()
	p.report.Breach, p.report.Stderr = breach, p.Stderr()
	p.report.Signalled = byItself && breach == None && wasSignalled(p.cmd.ProcessState)
	p.supervisor.forget(p)
	close(p.done)
}

// watch returns when the program has exited or must be killed.
func (p *Process) watch() Breach {
	poll := time.NewTimer(p.supervisor.untilPoll())
	defer poll.Stop()
	var deadline, graceOver <-chan time.Time
	if p.job.Time > 0 {
		deadline = time.After(p.job.Time - time.Since(p.started))
	}
	stopping := p.stopping
	for {
		select {
		case <-p.exited:
			return None
		case <-stopping:
			if p.Stdin == nil {
				return None
			}
			p.closeInput()
			stopping, deadline, graceOver = nil, nil, time.After(grace)
		case <-p.pipes.gauge.flooded:
			return Output
		case <-graceOver:
			return None
		case <-deadline:
			left := p.job.Time - time.Since(p.supervisor.pauses.last())
			if left <= 0 {
				return Time
			}
			deadline = time.After(left)
		case <-poll.C:
			if p.meter.over(p.Resident()) {
				return Memory
			}
			poll.Reset(p.supervisor.untilPoll())
		}
	}
}

// dismiss asks the program to stop, and waits a moment for that.
func (p *Process) dismiss() {
	p.closeInput()
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
}

// closeInput does not wait, as on Windows a write that is stuck can hold up the closing.
func (p *Process) closeInput() {
	go func() { _ = p.Stdin.Close() }() // the caller may have closed it
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
