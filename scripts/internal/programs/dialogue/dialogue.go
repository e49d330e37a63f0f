// Package dialogue talks, a line at a time, with a program that stays alive between requests.
package dialogue

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync/atomic"
	"time"

	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/textfile"
)

// Dialogue is a running program. It must be closed.
type Dialogue struct {
	*process.Process
	next    func() (textfile.Line, error, bool)
	release func()
}

// Start starts a program.
func Start(supervisor *process.Supervisor, job process.Job) (*Dialogue, error) {
	p, err := supervisor.Start(job)
	if err != nil {
		return nil, err
	}
	d := &Dialogue{Process: p}
	d.next, d.release = iter.Pull2(textfile.Lines(p.Stdout))
	return d, nil
}

// Close ends the program. It does nothing to a nil dialogue.
func (d *Dialogue) Close() {
	if d != nil {
		d.Stop()
		d.release()
	}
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
	return fmt.Sprintf("%s: %.2000s", how, program.OneLine(e.Stderr))
}

// AnswerOf returns what the error of an exchange comes to, for [program.Program.Ask].
func AnswerOf(ctx context.Context, err error) (program.Answer, error) {
	answer := program.Failed(err)
	if ended, ok := errors.AsType[*Ended](err); ok {
		if ended.Breach != process.None {
			answer = program.Answer{Breach: ended.Breach, Wall: ended.Wall}
		}
		answer.Stderr, answer.Signalled = ended.Stderr, ended.Signalled
	}
	return answer, ctx.Err()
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
			heard += textfile.MaxLine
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
