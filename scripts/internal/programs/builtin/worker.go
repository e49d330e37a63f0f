package builtin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// WorkerCommand is the argument with which this program must run [Serve].
const WorkerCommand = "worker"

// order is a line to the worker, which answers each with a [runner.Sample].
type order struct {
	runner.Request
	// Prepare asks only for what comes before the search, such as making its table.
	Prepare bool
}

// worker is a child process that searches, so that one which fills the memory, or never
// looks at the time, can be stopped and takes nothing else with it.
type worker struct {
	*runner.Dialogue
	method catalog.Method
}

const (
	// longestSetUp is the time that a worker gets to start and to make its table.
	longestSetUp = 30 * time.Second
	// slack is how long past its limit a search is waited for. The worker stops it unless a user's code will not stop.
	slack = 500 * time.Millisecond
)

func (b *builtIn) inWorker(ctx context.Context, r runner.Request) (runner.Sample, error) {
	r.Setup = r.State.Setup()
	alone := r.Isolate && !r.OneOfMany && !r.Continues
	if b.worker != nil && (alone || b.worker.method != r.Method) {
		b.Close()
	}
	for {
		fresh, start := b.worker == nil, time.Now()
		s, err := b.ask(ctx, r)
		suspended := err == nil && !r.InMatch && b.worker.SuspendedSince(start)
		if suspended || !s.Finished() || alone && r.Repeat > 0 {
			b.Close()
		}
		// The positions before this one may have used up the memory.
		if err != nil || !suspended && (s.Fault != runner.OutOfMemory || fresh || r.Continues) {
			return s, err
		}
	}
}

func (b *builtIn) ask(ctx context.Context, r runner.Request) (s runner.Sample, err error) {
	if b.worker == nil {
		job, err := process.Self(WorkerCommand)
		if err != nil {
			return s, err
		}
		if job.Polite = true; r.Isolate {
			job.Memory = b.host.Memory
		}
		started, err := runner.Start(b.host.Supervisor, job)
		if err != nil {
			return s, err
		}
		b.worker = &worker{started, r.Method}
		if s, err := b.worker.exchange(ctx, order{r, true}, longestSetUp); err != nil || !s.Finished() {
			return s, err
		}
	}
	patience := cmp.Or(r.Limit, r.MoveTime)
	if patience > 0 {
		patience = max(patience, patience+slack) // the sum may overflow
	}
	return b.worker.exchange(ctx, order{r, false}, patience)
}

func (w *worker) exchange(ctx context.Context, o order, patience time.Duration) (s runner.Sample, err error) {
	line, _ := json.Marshal(o) // plain strings and numbers
	_, err = w.Exchange(ctx, patience, string(line)+"\n", func(line string) bool {
		reply, ours := strings.CutPrefix(line, replyMark) // a user's search may print
		return ours && json.Unmarshal([]byte(reply), &s) == nil
	})
	if err == nil && s.Detail == dismissed { // it has said how far it got
		s.Fault, s.Detail = runner.OutOfMemory, ""
	}
	if err == nil {
		return s, ctx.Err()
	}
	s, err = runner.SampleOf(ctx, err)
	if s.Signalled {
		s.Detail = "the search was ended by a signal from outside"
	} else if cause, refused := strings.CutPrefix(s.Stderr, "plybench: "); refused && err == nil && !o.Isolate {
		err = errors.New(cause) // as it would have been in this process
	}
	return s, err
}

const (
	replyMark = "\x1e"
	// dismissed is the detail of a search whose worker was told to stop, as it is when it passes the limit on memory.
	dismissed = "dismissed"
)

// Serve carries out orders until input ends, which it does when the parent says so or dies.
func Serve(input io.Reader, output io.Writer) error {
	signal.Reset() // the parent can tell a worker that a signal has killed
	ctx, cancel := context.WithCancel(context.Background())
	orders := make(chan order)
	go func() {
		defer close(orders)
		defer cancel()
		for decoder := json.NewDecoder(input); ; {
			var o order
			if decoder.Decode(&o) != nil {
				return
			}
			orders <- o
		}
	}()
	var server server
	for o := range orders {
		s, err := server.carryOut(ctx, o)
		if ctx.Err() != nil {
			s.Fault, s.Detail = runner.Crashed, dismissed
		} else if err != nil {
			return err
		}
		reply, _ := json.Marshal(s) // plain strings and numbers
		if _, err := fmt.Fprintf(output, "\n%s%s\n", replyMark, reply); err != nil {
			return err
		}
	}
	return nil
}

// server keeps the start of the game, so that all its positions share one searcher.
type server struct {
	local
	start catalog.State
	setup string
}

func (v *server) carryOut(ctx context.Context, o order) (s runner.Sample, err error) {
	origin := o.Setup
	origin.Moves = ""
	if setup := fmt.Sprint(origin); setup != v.setup {
		v.setup = setup
		if v.start, err = origin.Open(); err != nil {
			return s, err
		}
	}
	if o.State, err = v.start.PlayAll(o.Setup.Moves); err != nil {
		return s, err
	}
	if o.Prepare {
		return s, v.prepare(o.Request)
	}
	s, err = v.search(ctx, o.Request)
	if o.Isolate && !o.OneOfMany { // among many, the peak would be that of an earlier position
		s.AddResident(process.OwnResident())
	}
	return s, err
}
