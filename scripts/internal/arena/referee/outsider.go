package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// outsider is the seat of someone's program, which is started when it first has to move.
type outsider struct {
	*Contestant
	limits Limits
	rival  program.Rival
	seed   uint64
	begun  bool
}

func (o *outsider) NewGame(dice rand.PCG) { o.seed = dice.Uint64() }

func (o *outsider) End() string {
	o.begun = false
	return o.rival.End()
}

func (o *outsider) Move(ctx context.Context, s catalog.State) (Move, error) {
	request := program.Request{
		State: s, Method: o.Method, Depth: o.Depth, MoveTime: o.Time, MaxNodes: o.Nodes, Limit: o.limits.Time, Seed: o.seed,
	}
	if !o.begun {
		o.begun = true
		answer, err := o.rival.Begin(ctx, request)
		if err != nil {
			return Move{}, err
		}
		if !answer.Finished() {
			forfeit := o.offence(ctx, answer)
			if answer.Breach == process.Time {
				forfeit.Detail = fmt.Sprintf("it was not ready to play after %v", answer.Wall)
			}
			return Move{}, forfeit
		}
	}
	answer, err := o.rival.Move(ctx, request)
	if err != nil {
		return Move{}, err
	}
	if !answer.Finished() {
		return Move{}, o.offence(ctx, answer)
	}
	move := Move{Took: answer.Wall}
	if o.Time == 0 && o.Nodes == 0 {
		move.Depth = cmp.Or(answer.CappedAt, o.Depth)
	}
	move.After, err = playGiven(s, answer.Move)
	if err != nil {
		return move, &results.Forfeit{Reason: results.IllegalMove, Detail: err.Error(), Stderr: answer.Stderr}
	}
	return move, nil
}

// playGiven makes one move, or in a game of chains some or all of one turn.
func playGiven(s catalog.State, move string) (catalog.State, error) {
	if move == "" {
		return nil, fmt.Errorf("it gave no move, and could have played %s", s.Moves()[0])
	}
	next, err := s.Play(move)
	if err == nil && (next.Ply() == s.Ply() || s.Game().Chains == nil && next.Ply() > s.Ply()+1) {
		err = errors.New("that is not one move")
	}
	if err != nil {
		return nil, fmt.Errorf("it played %.60q: %w", move, err)
	}
	return next, nil
}

// ownSignal is how long a signal that ended a program may take to reach plybench too, as when
// Slurm ends a whole job. The game is then not to be counted.
const ownSignal = 500 * time.Millisecond

func (o *outsider) offence(ctx context.Context, a program.Answer) *results.Forfeit {
	if a.Signalled {
		select {
		case <-ctx.Done():
		case <-time.After(ownSignal):
		}
	}
	f := &results.Forfeit{Reason: results.Crashed, Detail: a.Failure}
	if first, _, _ := strings.Cut(a.Stderr, "\n"); first != "" {
		f.Detail, _, _ = strings.Cut(a.Failure, ": "+first) // a forfeit gives stderr apart
	}
	switch {
	case a.Breach == process.Time:
		f = overTime(cmp.Or(o.limits.Time, a.Wall))
		if a.Busy != "" {
			f.Detail += "; it was at " + a.Busy
		}
	case a.Breach == process.Memory:
		f.Reason, f.Detail = results.OverMemory, "it held more than "+units.Bytes(float64(o.limits.Memory))
	case a.Breach == process.Output:
		f.Reason, f.Detail = results.Flooded, "it printed more than "+units.Bytes(mostOutput)+" for one move"
	case a.OutOfMemory:
		f.Reason = results.OverMemory
	}
	f.Stderr = a.Stderr
	return f
}
