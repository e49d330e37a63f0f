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
	"math"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Command is the argument with which this program must run [Serve].
const Command = "worker"

// Request asks for one sample, unless it has one of the last three fields.
type Request struct {
	Spec  catalog.Spec
	Depth int
	// Limit bounds one search. AtLeast is how long a short one is repeated for.
	Limit, AtLeast time.Duration
	Batch          *Batch
	Survey         *Survey
	// Game asks for a real game at Depth.
	Game *Game
}

// prepare returns the search that is asked for, with its table made, and its start.
func (r Request) prepare() (catalog.Subject, catalog.State, error) {
	subject, start, err := r.Spec.Open()
	if err != nil {
		return nil, nil, err
	}
	return subject, start, subject.Prepare()
}

// Reply is what came of a request.
type Reply struct {
	Sample    bench.Sample
	Estimates []results.Estimate
	Costs     *results.GameCosts
	Played    *results.PlayedGame
	// Resident is the peak resident memory of the worker in bytes, if known.
	Resident int64
	// Breach is the limit at which the search was stopped. Sample then holds
	// the counts so far.
	Breach process.Breach
	// Failure is any other reason for which there is no result.
	Failure string
}

// signalled is the reply of a worker that someone else ended.
var signalled = Reply{Failure: "the search was ended by a signal from outside"}

// setupAllowance is the time that a worker gets on top of its search, to start
// and to make its table.
const setupAllowance = 30 * time.Second

// Ask has a new worker carry out request, within the given resident bytes.
func Ask(ctx context.Context, s *process.Supervisor, request Request, memory int64) (Reply, error) {
	replies, err := AskEach(ctx, s, request, memory)
	if err != nil {
		return Reply{}, err
	}
	return replies[0], nil
}

// AskEach is [Ask] for a request that may have many replies. Without an error there is at
// least one, and with one there are those that came before it.
func AskEach(ctx context.Context, s *process.Supervisor, request Request, memory int64) ([]Reply, error) {
	job, err := process.Self(Command)
	if err != nil {
		return nil, err
	}
	if request.Survey != nil {
		request.Spec.Method.TreeBytes = memory / 4 // the trees of earlier depths may not have been collected
	} else if process.Shortcomings() != "" {
		request.Spec.Method.TreeBytes = memory
	}
	job.Request, err = json.Marshal(request)
	if err != nil {
		return nil, err
	}
	var replies []Reply
	job.Stdout = func(r io.Reader) { replies = decodeAll(r) }
	job.Request, job.Memory = append(job.Request, '\n'), memory
	job.Time = max(request.Limit, request.Limit+setupAllowance) // the sum may overflow
	if request.Game != nil {                                    // each of its moves has the limit
		job.Time = math.MaxInt64
	}
	report, err := s.Run(ctx, job)
	// The results of a batch stand, however it ended. The position that it ended on is blamed
	// only when it comes first in another, as those before it may have used up the memory.
	whole := slices.DeleteFunc(slices.Clone(replies), func(r Reply) bool { return r.Breach != process.None || r.Failure != "" })
	if request.Batch != nil && len(whole) > 0 && (report.Breach != process.None || report.Exit != nil || report.Signalled || err != nil) {
		return whole, err
	}
	switch {
	case err != nil:
		return nil, err
	case report.Signalled:
		return []Reply{signalled}, nil
	case len(replies) == 0:
		failure := strings.TrimSuffix(fmt.Sprintf("the search ended with no result (%v): %s", report.Exit, report.Stderr), ": ")
		replies = []Reply{{Sample: bench.Sample{Elapsed: report.Wall}, Failure: failure}}
	}
	if report.Breach != process.None {
		replies[0].Breach, replies[0].Failure = report.Breach, ""
	}
	return replies, nil
}

// decodeAll leaves out a last reply that was cut short.
func decodeAll(r io.Reader) (replies []Reply) {
	for decoder := json.NewDecoder(r); ; {
		var reply Reply
		if decoder.Decode(&reply) != nil {
			return replies
		}
		replies = append(replies, reply)
	}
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

	send := func(reply Reply, err error) error {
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
		if request.Batch == nil { // in a batch, the peak would be that of an earlier position
			reply.Resident = process.OwnResident()
		}
		return json.NewEncoder(output).Encode(reply)
	}
	if request.Batch != nil {
		return serveBatch(wanted, request, send)
	}
	return send(carryOut(wanted, request))
}

func carryOut(ctx context.Context, request Request) (reply Reply, err error) {
	if request.Survey != nil {
		return request.Survey.carryOut(ctx, request.Spec)
	}
	if request.Game != nil {
		return request.Game.play(ctx, request)
	}
	subject, _, err := request.prepare()
	if err != nil {
		return reply, err
	}
	ctx, cancel := context.WithTimeout(ctx, request.Limit)
	defer cancel()
	reply.Sample, err = subject.Measure(ctx, request.Depth, request.AtLeast)
	return reply, err
}
