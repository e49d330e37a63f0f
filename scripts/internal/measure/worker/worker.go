// Package worker is the child process in which a built-in search is measured,
// so that a search that runs out of memory takes nothing else with it.
package worker

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Command is the argument with which this program must run [Serve].
const Command = "worker"

// Request asks for one sample, or for estimates if Survey is set.
type Request struct {
	Spec  catalog.Spec
	Depth int
	// Limit bounds one search. AtLeast is how long a short one is repeated for.
	Limit, AtLeast time.Duration
	Survey         *estimate.Options
}

// Reply is what came of a request.
type Reply struct {
	Sample    bench.Sample
	Estimates []results.Estimate
	// Resident is the peak resident memory of the worker in bytes, if known.
	Resident int64
	// Breach is the limit at which the search was stopped. Sample then holds
	// the counts so far.
	Breach process.Breach
	// Failure is any other reason for which there is no result.
	Failure string
	// Signalled says that someone else ended the worker. Failure then says only that, and
	// the same request may well succeed later.
	Signalled bool
}

// signalled is the reply of a worker that someone else ended.
var signalled = Reply{Signalled: true, Failure: "the search was ended by a signal from outside"}

// setupAllowance is the time that a worker gets on top of its search, to start
// and to make its table.
const setupAllowance = 30 * time.Second

// Ask has a new worker carry out request, within the given resident bytes.
func Ask(ctx context.Context, s *process.Supervisor, request Request, memory int64) (Reply, error) {
	job, err := process.Self(Command)
	if err != nil {
		return Reply{}, err
	}
	if request.Survey != nil {
		request.Spec.Method.TreeBytes = memory / 4 // the trees of earlier depths may not have been collected
	} else if process.Shortcomings() != "" {
		request.Spec.Method.TreeBytes = memory
	}
	job.Request, err = json.Marshal(request)
	if err != nil {
		return Reply{}, err
	}
	var output []byte
	job.Request, job.Memory = append(job.Request, '\n'), memory
	job.Stdout = func(r io.Reader) { output, _ = io.ReadAll(r) } // a reply that is cut short fails below
	job.Time = max(request.Limit, request.Limit+setupAllowance)  // the sum may overflow
	report, err := s.Run(ctx, job)
	if err != nil {
		return Reply{}, err
	}
	if report.Signalled {
		return signalled, nil
	}
	var reply Reply
	if err := json.Unmarshal(output, &reply); err != nil {
		reply = Reply{Sample: bench.Sample{Elapsed: report.Wall}, Failure: fmt.Sprintf("the search ended with no result (%v)", report.Exit)}
		if report.Stderr != "" {
			reply.Failure += ": " + report.Stderr
		}
	}
	if report.Breach != process.None {
		reply.Breach, reply.Failure, reply.Signalled = report.Breach, "", false
	}
	return reply, nil
}

// Serve reads one request, carries it out and writes the reply. It gives up as
// soon as input ends, which it does when the parent says so or dies. The end of ctx
// is taken for a signal.
func Serve(ctx context.Context, input io.Reader, output io.Writer) error {
	in := bufio.NewReader(input)
	line, err := in.ReadBytes('\n')
	if err != nil {
		return fmt.Errorf("reading the request: %w", err)
	}
	var request Request
	if err := json.Unmarshal(line, &request); err != nil {
		return fmt.Errorf("reading the request: %w", err)
	}
	wanted, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = in.ReadByte() // whatever it returns, the parent is done with us
		cancel()
	}()

	reply, err := carryOut(wanted, request)
	switch {
	case ctx.Err() != nil:
		reply = signalled
	case errors.Is(err, context.DeadlineExceeded):
		reply.Breach = process.Time
	case errors.Is(err, search.ErrTreeTooLarge):
		reply.Breach = process.Memory
	case err != nil:
		reply.Failure = err.Error()
	}
	reply.Resident = process.OwnResident()
	return json.NewEncoder(output).Encode(reply)
}

func carryOut(ctx context.Context, request Request) (reply Reply, err error) {
	if request.Survey != nil {
		findings, err := estimate.Run(ctx, request.Spec, *request.Survey)
		return Reply{Estimates: findings.Estimates}, err
	}
	subject, _, err := request.Spec.Open()
	if err == nil {
		err = subject.Prepare()
	}
	if err != nil {
		return reply, err
	}
	ctx, cancel := context.WithTimeout(ctx, request.Limit)
	defer cancel()
	reply.Sample, err = subject.Measure(ctx, request.Depth, request.AtLeast)
	return reply, err
}
