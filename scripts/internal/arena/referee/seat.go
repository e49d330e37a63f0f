package referee

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Seat is a program as it plays, one game at a time.
type Seat struct {
	Runner runner.Runner
	// Request is what the program is asked for each move, but for the position. Its Continues is set by the first move.
	Request runner.Request
	// Memory is the limit of the program's host, for messages.
	Memory int64
}

// Move is a [Mover]. An error is a [*results.Forfeit], the end of ctx, or trouble of plybench's own.
func (s *Seat) Move(ctx context.Context, state catalog.State) (move Move, err error) {
	s.Request.State = state
	move.Sample, err = s.Runner.Search(ctx, s.Request)
	s.Request.Continues = true
	switch {
	case err != nil:
		return move, err
	case !move.Finished():
		return move, s.offence(ctx, move.Sample)
	}
	move.To, err = move.Play(state)
	if err != nil {
		return move, &results.Forfeit{Reason: results.IllegalMove, Detail: err.Error(), Stderr: move.Stderr}
	}
	return move, nil
}

// moveOnClock is [Seat.Move] for a player that must also move before its flag falls.
func (s *Seat) moveOnClock(ctx context.Context, state catalog.State, own, other player.Clock) (Move, error) {
	usual := s.Request.Limit
	s.Request.Clocks, s.Request.Limit = [2]player.Clock{own, other}, min(cmp.Or(usual, own.Left), own.Left)
	move, err := s.Move(ctx, state)
	if s.Request.Limit == own.Left && (move.Fault == runner.OutOfTime || err == nil && move.Took() >= own.Left) {
		err = &results.Forfeit{Reason: results.OverTime, Detail: "its flag fell; it had " + human.Seconds(own.Left.Seconds()) + " left for this move", Stderr: move.Stderr}
	}
	s.Request.Limit = usual
	return move, err
}

// End ends the game and the program's processes, and returns the last that they wrote on stderr.
func (s *Seat) End() (stderr string) {
	s.Request.Continues = false
	return s.Runner.Close()
}

// ownSignal is how long a signal that ended a program may take to reach plybench too, as when
// Slurm ends a whole job. The game is then not to be counted.
const ownSignal = 500 * time.Millisecond

func (s *Seat) offence(ctx context.Context, sample runner.Sample) *results.Forfeit {
	if sample.Signalled {
		select {
		case <-ctx.Done():
		case <-time.After(ownSignal):
		}
	}
	f := &results.Forfeit{Reason: results.Crashed, Detail: sample.Detail, Stderr: sample.Stderr}
	if first, _, _ := strings.Cut(sample.Stderr, "\n"); first != "" {
		f.Detail, _, _ = strings.Cut(f.Detail, ": "+first) // a forfeit gives stderr apart
	}
	switch sample.Fault {
	case runner.OutOfTime:
		f.Reason, f.Detail = results.OverTime, fmt.Sprintf("it did not move within %v", cmp.Or(s.Request.Limit, sample.Took()))
		if sample.Detail != "" {
			f.Detail += "; it was at " + sample.Detail
		}
	case runner.OutOfMemory:
		f.Reason, f.Detail = results.OverMemory, cmp.Or(f.Detail, "it held more than "+human.Bytes(float64(s.Memory)))
	case runner.Flooded:
		f.Reason, f.Detail = results.Flooded, "it printed more than "+human.Bytes(mostOutput)+" for one move"
	default:
	}
	return f
}
