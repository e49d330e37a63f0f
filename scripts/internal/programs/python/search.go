package python

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

func (p *player) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	if !r.InMatch && !r.Continues && !r.Uncounted {
		return p.count(ctx, r)
	}
	if r.InMatch && !r.Continues {
		if s, err := p.begin(ctx, r); err != nil || !s.Finished() {
			return s, err
		}
		r.Continues = true
	}
	s, _, err := p.search(ctx, r, request{})
	return s, err
}

// begin imports the file and makes the player, neither of which is charged to its first move.
func (p *player) begin(ctx context.Context, first runner.Request) (runner.Sample, error) {
	p.Close()
	if err := p.start(ctx); err != nil {
		return runner.NotReady(ctx, err)
	}
	got, err := p.running.ask(ctx, longestLoad, p.requestAt(first, request{Do: "begin"}))
	switch {
	case err != nil:
		return runner.NotReady(ctx, err)
	case got.Error != nil:
		return runner.Failed(got.explained(p.running.hello.Major)), nil
	}
	return runner.Sample{}, nil
}

// requestAt tells the bridge which search to make, and its position.
func (p *player) requestAt(r runner.Request, ask request) request {
	ask.Search, ask.Depth, ask.Seed = p.traits.Search(r.Method.Algo).Name, r.Depth, r.Seed+r.Stream<<32
	ask.Limit, ask.Continues = r.Limit.Seconds(), r.Continues
	if r.State != nil {
		ask.Game, ask.Turns = r.State.Game().Name, []turn{turnOf(r.State)}
	} else {
		size, _ := game.ParseSize(r.Setup.Size) // it has been read before, or the expression needs none
		ask.Turns = []turn{{Width: size.Width, Height: size.Height}}
	}
	return ask
}

func turnOf(state catalog.State) turn {
	fields := strings.Fields(state.Position())
	return turn{strings.Split(fields[0], "/"), strings.ToUpper(fields[1]), state.MoveCount(), state.Size().Width, state.Size().Height}
}

// search runs the program once. ask has whatever is wanted besides a move and a time.
func (p *player) search(ctx context.Context, r runner.Request, ask request) (runner.Sample, reply, error) {
	ask.Do = "search"
	ask = p.requestAt(r, ask)
	for {
		if err := p.ready(ctx, r.Continues || ask.Aside); err != nil {
			return runner.Failed(err), reply{}, ctx.Err()
		}
		var before int64
		if !r.Continues {
			before = p.running.Resident()
		}
		start := time.Now()
		got, err := p.running.ask(ctx, p.running.patience(r), ask)
		if err != nil {
			p.Close()
			s, err := runner.SampleOf(ctx, err)
			return s, reply{}, err
		}
		if p.running.SuspendedSince(start) {
			continue
		}
		s, err := p.sampleOf(got, r)
		if before > 0 { // what the interpreter and the program held already is not the search's
			grown := p.running.Resident() - before
			p.running.grown += grown
			s.AddResident(grown)
		}
		return s, got, err
	}
}

// ready starts a new process where the peak memory of an earlier search would hide that of the next.
func (p *player) ready(ctx context.Context, continues bool) error {
	const noticeable = 1 << 20
	if p.running != nil && !continues && p.running.grown > noticeable {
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

// sampleOf returns a [runner.Misuse] for an exception that may be due to how the program was called.
// In a match that is a forfeit like any other, so that the other games go on.
func (p *player) sampleOf(got reply, r runner.Request) (runner.Sample, error) {
	s := runner.Timed(time.Duration(got.Seconds * float64(time.Second)))
	switch e, name := got.Error, p.traits.Search(r.Method.Algo).Name; {
	case got.OutOfTime:
		s = runner.Timed(r.Limit)
		s.Fault, s.Detail = runner.OutOfTime, e.where()
	case e == nil:
		s.Move, s.OwnTime = moveTo(got.Move, r.State), true
	default:
		s = runner.Failed(got.explained(p.running.hello.Major))
		atTheCall := len(e.Lines) == 0 && e.Kind != "SystemExit"
		if e.Kind == "MemoryError" {
			s.Fault = runner.OutOfMemory
		} else if !r.InMatch && (atTheCall || p.guessed[name] != "") {
			how := cmp.Or(p.guessed[name], strings.Join(p.load.Calls, " or "), "what its form has")
			return s, runner.Misusef("plybench could not call %s with %s: %s", name, how, s.Detail)
		}
	}
	s.HoldTo(r.Limit)
	return s, nil
}

// moveTo names the move that leads to a board. Any other text is left as it is.
func moveTo(board string, from catalog.State) string {
	for i := 0; strings.Contains(board, "/") && i < from.MoveCount(); i++ {
		if strings.HasPrefix(from.After(i).Position(), board+" ") {
			return from.Moves()[i]
		}
	}
	return board
}
