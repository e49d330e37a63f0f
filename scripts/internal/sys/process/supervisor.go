// Package process runs a child process under limits on time and memory, and
// sees to it that neither the child nor its descendants outlive this process.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// Job is one run of a program.
type Job struct {
	// Path is the program, and Args its arguments with its name first.
	Path string
	Args []string
	// Dir and Env are as in [exec.Cmd].
	Dir string
	Env []string
	// Stdout is given the output to read as it comes; it may be nil.
	Stdout func(io.Reader)
	// Request, if set, is written to the program's input, which then stays
	// open. Closing it is a polite request to stop, made shortly before the kill.
	Request []byte
	Limits
}

// Limits are where a job is stopped.
type Limits struct {
	Time time.Duration
	// Memory is the most resident bytes that the whole process group may hold.
	Memory int64
}

// Breach is the limit that a job passed.
type Breach int

// The limits.
const (
	None Breach = iota
	Time
	Memory
)

// Report is how a job went.
type Report struct {
	Wall time.Duration
	// Resident is the peak resident memory in bytes, or 0 if it is not known.
	Resident int64
	Breach   Breach
	// Exit is nil if the program ended with status 0.
	Exit error
	// Stderr is the last few lines that it wrote there.
	Stderr string
}

const (
	// pollEvery lets a program that fills memory as fast as it can overshoot
	// by only some tens of megabytes.
	pollEvery = 5 * time.Millisecond
	// grace is the time between a polite request to stop and the kill.
	grace = 250 * time.Millisecond
)

// Supervisor runs jobs, one at a time. Its zero value is ready for use, and it must be closed.
type Supervisor struct{ guard *guard }

// Close ends the supervisor's own helper process.
func (s *Supervisor) Close() {
	if s.guard != nil {
		_ = s.guard.close() // it has nothing to lose
	}
}

// Run runs job until it ends or passes a limit. It returns an error only if the
// program could not be started or ctx ended.
func (s *Supervisor) Run(ctx context.Context, job Job) (Report, error) {
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	if s.guard == nil {
		g, err := startGuard()
		if err != nil {
			return Report{}, fmt.Errorf("cannot start the process that cleans up after a crash: %w", err)
		}
		s.guard = g
	}
	cmd := &exec.Cmd{Path: job.Path, Args: job.Args, Dir: job.Dir, Env: job.Env, SysProcAttr: ownGroup()}
	var stderr tail
	var out outputs
	defer out.close()
	var input io.WriteCloser
	var errs [3]error
	cmd.Stdout, errs[0] = out.pipeTo(job.Stdout)
	cmd.Stderr, errs[1] = out.pipeTo(stderr.read)
	if job.Request != nil {
		input, errs[2] = cmd.StdinPipe()
	}
	if err := errors.Join(errs[:]...); err != nil {
		return Report{}, err
	}

	start := time.Now()
	if err := cmd.Start(); err != nil {
		return Report{}, err
	}
	s.guard.watch(cmd.Process.Pid)
	defer s.guard.watch(0)
	if input != nil {
		_, _ = input.Write(job.Request) // a child that is already gone says why on stderr
	}
	var report Report
	exited := make(chan struct{})
	go func() {
		report.Exit, report.Wall = cmd.Wait(), time.Since(start)
		close(exited)
	}()

	meter := newMeter(cmd.Process.Pid)
	breach := watch(ctx, job, meter, exited)
	if input != nil {
		_ = input.Close() // Wait may have closed it
		select {
		case <-exited:
		case <-time.After(grace):
		}
	}
	killGroup(cmd.Process) // even after a clean exit, which may have left children
	<-exited
	out.close()
	report.Breach, report.Stderr, report.Resident = breach, strings.Join(stderr, "\n"), meter.peak(cmd.ProcessState)
	if breach == None && job.Memory > 0 && report.Resident > job.Memory {
		report.Breach = Memory // between two polls
	}
	return report, ctx.Err()
}

// watch returns when the job has exited or must be stopped.
func watch(ctx context.Context, job Job, meter *meter, exited <-chan struct{}) Breach {
	deadline, poll := time.NewTimer(job.Time), time.NewTicker(pollEvery)
	defer deadline.Stop()
	defer poll.Stop()
	for {
		select {
		case <-exited:
			return None
		case <-ctx.Done():
			return None
		case <-deadline.C:
			return Time
		case <-poll.C:
			if resident := meter.resident(); job.Memory > 0 && resident > job.Memory {
				return Memory
			}
		}
	}
}

// outputs copies what a child writes. Unlike the copying of [exec.Cmd] it does
// not hold up Wait, which would add a lingering grandchild to the time.
type outputs struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

func (o *outputs) pipeTo(read func(io.Reader)) (io.Writer, error) {
	if read == nil {
		return nil, nil
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	o.readers, o.writers = append(o.readers, reader), append(o.writers, writer)
	o.copying.Go(func() { read(reader) }) // it ends by EOF or by the deadline below
	return writer, nil
}

func (o *outputs) close() {
	for i := range o.writers {
		_ = o.writers[i].Close()
		// A descendant that left the process group may still hold the pipe.
		_ = o.readers[i].SetReadDeadline(time.Now().Add(time.Second))
	}
	o.copying.Wait()
	for _, reader := range o.readers {
		_ = reader.Close()
	}
	o.readers, o.writers = nil, nil
}
