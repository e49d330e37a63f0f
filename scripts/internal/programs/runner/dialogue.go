package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync/atomic"
	"time"

	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Dialogue is a program that stays alive between requests, and talks a line at a time. It must be closed.
type Dialogue struct {
	*process.Process
	next    func() (files.Line, error, bool)
	release func()
}

// Start starts a program.
func Start(supervisor *process.Supervisor, job process.Job) (*Dialogue, error) {
	p, err := supervisor.Start(job)
	if err != nil {
		return nil, err
	}
	d := &Dialogue{Process: p}
	d.next, d.release = iter.Pull2(files.Lines(p.Stdout))
	return d, nil
}

// Close ends the program, and returns the last that it wrote on stderr. It does nothing to a nil dialogue.
func (d *Dialogue) Close() (stderr string) {
	if d == nil {
		return ""
	}
	defer d.release()
	return d.Stop().Stderr
}

// Say sends lines that need no reply. If the program is gone, the next exchange says why.
func (d *Dialogue) Say(lines string) { _, _ = io.WriteString(d.Stdin, lines) }

// Ended is the error of an exchange that the program did not finish. The dialogue is then over.
type Ended struct {
	process.Report
	// Flooded says that the program was stopped for saying too much.
	Flooded bool
}

func (e *Ended) Error() string {
	how := "it exited"
	switch {
	case e.Flooded:
		how = fmt.Sprintf("it printed over %d MiB without an answer", mostBytes>>20)
	case e.Breach == process.Time:
		how = "it did not answer in time"
	case e.Breach == process.Memory:
		how = "it passed the limit on memory"
	case e.Breach == process.Output:
		how = "it printed too much without an answer"
	case e.Exit != nil:
		how = e.Exit.Error()
	}
	if e.Stderr == "" {
		return how
	}
	return fmt.Sprintf("%s: %.2000s", how, OneLine(e.Stderr))
}

// SampleOf returns what the error of an exchange comes to, for [Runner.Search].
func SampleOf(ctx context.Context, err error) (Sample, error) {
	ended, ok := errors.AsType[*Ended](err)
	if !ok {
		return Failed(err), ctx.Err()
	}
	s := Ending(ended.Report)
	if s.Finished() {
		s.Fault, s.Detail = Crashed, err.Error()
	}
	return s, ctx.Err()
}

// NotReady is [SampleOf] for a program that was getting ready for a game.
func NotReady(ctx context.Context, err error) (Sample, error) {
	s, err := SampleOf(ctx, err)
	if s.Fault == OutOfTime {
		s.Detail = fmt.Sprintf("its start-up, after %v", s.Took())
	}
	return s, err
}

// mostBytes bounds what a program may say in one exchange.
const mostBytes = 64 << 20

// Exchange sends lines, and gives take each line that comes until it reports the last. It returns
// how long that took. A limit of zero is none, and one starts afresh after a suspension.
func (d *Dialogue) Exchange(ctx context.Context, limit time.Duration, lines string, take func(line string) (last bool)) (time.Duration, error) {
	defer context.AfterFunc(ctx, func() { d.Stop() })()
	var late, over atomic.Bool
	defer over.Store(true)
	if limit > 0 {
		defer d.stopAfter(limit, &late, &over).Stop()
	}
	elapsed, heard := clock.Stopwatch(), 0
	d.Say(lines)
	for heard <= mostBytes {
		line, err, open := d.next()
		if !open || err != nil || late.Load() {
			break
		}
		heard += len(line.Text) + 1
		if line.TooLong {
			heard += files.MaxLine
		}
		if take(string(line.Text)) {
			wall := elapsed()
			if over.Swap(true) { // the limit came first after all
				late.Store(true)
				break
			}
			return wall, nil
		}
	}
	wall := elapsed()
	ended := &Ended{Report: d.Stop(), Flooded: heard > mostBytes}
	ended.Wall = wall
	if late.Load() {
		ended.Breach, ended.Wall = process.Time, limit
	}
	return wall, ended
}

// stopAfter ends the program once it has had limit without a pause, unless the exchange is over by then.
func (d *Dialogue) stopAfter(limit time.Duration, late, over *atomic.Bool) *time.Timer {
	from := time.Now()
	return time.AfterFunc(limit, func() {
		if d.SuspendedSince(from) && !over.Load() {
			d.stopAfter(limit, late, over)
		} else if !over.Swap(true) {
			late.Store(true)
			d.Stop()
		}
	})
}
