package python

import (
	"context"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

func (p *player) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	if r.InMatch && !r.Continues {
		if s, err := p.begin(ctx, r); err != nil || !s.Finished() {
			return s, err
		}
		r.Continues = true
	}
	s, _, err := p.search(ctx, r, false)
	return s, err
}

// begin imports the file and makes the player, neither of which is charged to its first move.
func (p *player) begin(ctx context.Context, first runner.Request) (runner.Sample, error) {
	p.Close()
	if err := p.start(ctx); err != nil {
		return runner.NotReady(ctx, err)
	}
	ask := p.requestAt(first)
	ask.Begin = true
	got, err := p.running.ask(ctx, longestLoad, ask)
	switch {
	case err != nil:
		return runner.NotReady(ctx, err)
	case got.Error != nil:
		return runner.Failed(got.explained(p.running.hello.Major)), nil
	}
	return runner.Sample{}, nil
}

// requestAt tells the bridge which player to make, and its position.
func (p *player) requestAt(r runner.Request) request {
	rows, side, _ := strings.Cut(r.State.Position(), " ")
	return request{
		Class: p.traits.Search(r.Method.Algo).Name, Board: strings.Split(rows, "/"), Side: strings.ToUpper(side),
		Depth: r.Depth, Seed: r.Seed + r.Stream<<32,
	}
}

// search also returns the stacks that were seen, if it is to profile.
func (p *player) search(ctx context.Context, r runner.Request, profile bool) (runner.Sample, []stack, error) {
	ask := p.requestAt(r)
	ask.Limit, ask.Continues, ask.Trace, ask.Profile = r.Limit.Seconds(), r.Continues, r.Trace, profile
	for {
		if err := p.ready(ctx, r.Continues); err != nil {
			return runner.Failed(err), nil, ctx.Err()
		}
		start := time.Now()
		got, err := p.running.ask(ctx, p.running.patience(r), ask)
		if err != nil {
			p.Close()
			s, err := runner.SampleOf(ctx, err)
			return s, nil, err
		}
		if !p.running.SuspendedSince(start) {
			return p.running.sampleOf(got, r), got.stacks, nil
		}
	}
}

// ready starts a new process where the peak memory of an earlier search would hide that of the next.
func (p *player) ready(ctx context.Context, continues bool) error {
	const noticeable = 2 << 20
	if p.running != nil && !continues && p.running.Resident() > p.running.idle+noticeable {
		p.Close()
	}
	if p.running != nil {
		return nil
	}
	return p.start(ctx)
}

// slack is how much longer than its limit a search is waited for, as the bridge stops it
// itself unless it is asleep or in C.
const slack = 200 * time.Millisecond

// patience allows for the file being imported again, and for a player being made.
func (b *bridge) patience(r runner.Request) time.Duration {
	const making = time.Second
	switch {
	case r.Limit == 0:
		return 0
	case r.Continues:
		return r.Limit + slack + making
	}
	return r.Limit + slack + making + 2*b.loaded.wall
}

func (b *bridge) sampleOf(got reply, r runner.Request) runner.Sample {
	s := runner.Timed(time.Duration(got.Seconds * float64(time.Second)))
	switch {
	case got.OutOfTime:
		s = runner.Timed(r.Limit)
		s.Fault, s.Detail = runner.OutOfTime, got.Error.where()
	case got.Error != nil:
		s = runner.Failed(got.explained(b.hello.Major))
		if got.Error.Kind == "MemoryError" {
			s.Fault = runner.OutOfMemory
		}
	default:
		s.Move, s.OwnTime = moveOf(got, r.State.Size()), true
	}
	s.HoldTo(r.Limit)
	s.Reach = got.Reach
	switch {
	case got.Delegated:
		s.Warning = runner.NoCounts("it searches with other processes, whose calls of nextBoard cannot be seen")
	case got.Boards == 0 && r.State.MoveCount() > 0:
		s.Warning = runner.NoCounts("it never called nextBoard")
	default:
		s.Add(got.Boards+1, bench.UnitNodes) // with the root
	}
	if !r.Continues {
		s.AddResident(b.Resident())
	}
	return s
}

// moveOf writes a move in the game's notation, and anything else as Python does.
func moveOf(got reply, size game.Size) string {
	if got.Cells == nil {
		return got.Returned
	}
	if len(got.Cells) == 0 {
		return ""
	}
	from, to := game.Cell{Row: got.Cells[0], Col: got.Cells[1]}, game.Cell{Row: got.Cells[2], Col: got.Cells[3]}
	switch {
	case !size.Contains(from) || !size.Contains(to):
		return got.Returned
	case from == to:
		return size.Name(from)
	}
	return size.Name(from) + "-" + size.Name(to)
}
