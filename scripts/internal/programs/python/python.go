// Package python runs a player that was written for the course module konane.py, unchanged,
// through a bridge that is embedded in the binary.
package python

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/dialogue"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Game is the one that konane.py plays.
const Game = "konane"

// Player is a [program.Program]. A request names one of its classes as the algorithm, or else gets the first.
type Player struct {
	// Classes are the one that was named, or else all the players that the file defines.
	Classes []Class

	supervisor  *process.Supervisor
	path        string
	interpreter string
	memory      int64
	files       source.Files
	running     *bridge
}

// Open imports a file under the named interpreter, or by default under Python 3, or Python 2 if the
// file needs that and the machine has it. The error says why the file holds nothing that can play.
func Open(ctx context.Context, supervisor *process.Supervisor, target Target, interpreter string, memory int64) (*Player, error) {
	path, err := filepath.Abs(target.Path)
	if err == nil {
		_, err = os.Stat(target.Path)
	}
	if err != nil {
		return nil, err
	}
	p := &Player{supervisor: supervisor, path: path, memory: memory}
	if interpreter != "" {
		err = p.startUnder(ctx, interpreter)
	} else {
		err = p.startUnderAny(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%s does not load: %w", target.Path, err)
	}
	p.files = source.OfLoaded(p.running.loaded.Files, p.running.loaded.ImportPath)
	p.Classes, err = target.choose(p.running.loaded.Classes)
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Player) startUnderAny(ctx context.Context) error {
	err := p.startUnder(ctx, "python3", "python", "py")
	if e, raised := errors.AsType[*exception](err); raised && e.python2 || err == nil && p.running.loaded.Python2 {
		p.Close()
		if older := p.startUnder(ctx, "python2", "python2.7"); !errors.Is(older, errNoPython) {
			return older
		}
	}
	if err == nil && p.running == nil { // it may never come to what only Python 2 has
		err = p.start(ctx)
	}
	return err
}

// startUnder takes the first of some interpreters that works.
func (p *Player) startUnder(ctx context.Context, names ...string) (first error) {
	for _, name := range names {
		interpreter, err := exec.LookPath(name)
		if err != nil {
			err = fmt.Errorf("%s %w, as it was not found; name another with --python, or a player's python=", name, errNoPython)
		} else {
			p.running, err = startBridge(ctx, p.supervisor, interpreter, p.path, p.memory)
		}
		if err == nil { // what was found may be a slow script that only chooses a version
			p.interpreter = cmp.Or(p.running.hello.Python, interpreter)
		}
		if !errors.Is(err, errNoPython) {
			return err
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (p *Player) start(ctx context.Context) (err error) {
	p.running, err = startBridge(ctx, p.supervisor, p.interpreter, p.path, p.memory)
	return err
}

// Files implements [program.Program].
func (p *Player) Files() source.Files { return p.files }

// Close implements [program.Program].
func (p *Player) Close() {
	if p.running != nil {
		p.running.Close()
	}
	p.running = nil
}

// Class returns the class of the given name, or the first.
func (p *Player) Class(name string) Class {
	return p.Classes[max(0, slices.IndexFunc(p.Classes, func(c Class) bool { return c.Name == name }))]
}

// Suits reports why a player cannot play from a position.
func Suits(state catalog.State) error {
	switch {
	case state == nil || state.Game().Name != Game:
		return fmt.Errorf("a player for %s plays only %s", courseFile, Game)
	case state.Size().Width != state.Size().Height:
		return fmt.Errorf("%s has only square boards, and %v is not", courseFile, state.Size())
	}
	return nil
}

// Ask implements [program.Program].
func (p *Player) Ask(ctx context.Context, r program.Request) (program.Answer, error) {
	answer, _, err := p.search(ctx, r, false)
	return answer, err
}

// slack is how much longer than its limit a search is waited for, as the bridge stops it
// itself unless it is asleep or in C.
const slack = 200 * time.Millisecond

// requestAt tells the bridge which player to make, and its position.
func (p *Player) requestAt(r program.Request) request {
	rows, side, _ := strings.Cut(r.State.Position(), " ")
	return request{Class: p.Class(r.Method.Algo).Name, Board: strings.Split(rows, "/"), Side: strings.ToUpper(side), Depth: r.Depth, Seed: r.Seed}
}

func (p *Player) search(ctx context.Context, r program.Request, profile bool) (program.Answer, []Stack, error) {
	if err := Suits(r.State); err != nil {
		return program.Answer{}, nil, err
	}
	ask := p.requestAt(r)
	ask.Limit, ask.Continues, ask.Trace, ask.Profile = r.Limit.Seconds(), r.Continues, r.Trace, profile
	for {
		if err := p.ready(ctx, r.Continues); err != nil {
			return program.Failed(err), nil, ctx.Err()
		}
		start := time.Now()
		got, err := p.running.ask(ctx, p.running.patience(r), ask)
		if err != nil {
			p.Close()
			answer, err := dialogue.AnswerOf(ctx, err)
			return answer, nil, err
		}
		if !p.running.SuspendedSince(start) {
			return p.running.answerOf(got, r), got.stacks, nil
		}
	}
}

// ready starts a new process where the peak memory of an earlier search would hide that of the next.
func (p *Player) ready(ctx context.Context, continues bool) error {
	const noticeable = 2 << 20
	if p.running != nil && !continues && p.running.Resident() > p.running.idle+noticeable {
		p.Close()
	}
	if p.running != nil {
		return nil
	}
	return p.start(ctx)
}

// patience allows for the file being imported again, and for a player being made.
func (b *bridge) patience(r program.Request) time.Duration {
	const making = time.Second
	switch {
	case r.Limit == 0:
		return 0
	case r.Continues:
		return r.Limit + slack + making
	}
	return r.Limit + slack + making + 2*b.loaded.wall
}

func (b *bridge) answerOf(got reply, r program.Request) program.Answer {
	a := program.Answer{Wall: got.wall, Reach: got.Reach, Figures: map[string]float64{}}
	if !r.Continues {
		a.Resident = b.Resident()
	}
	if got.Delegated {
		a.Uncounted = "it searches with other processes, whose calls of nextBoard cannot be seen"
	} else if got.Boards > 0 || r.State.MoveCount() == 0 {
		a.Figures[program.Nodes] = got.Boards + 1 // with the root
	}
	switch {
	case got.OutOfTime:
		a.Breach, a.Wall, a.Busy = process.Time, r.Limit, got.Error.where()
	case got.Error != nil:
		a.Failure, a.OutOfMemory = got.explained(b.hello.Major).Error(), got.Error.Kind == "MemoryError"
	case r.Limit > 0 && got.Seconds > r.Limit.Seconds():
		a.Breach = process.Time
	default:
		a.Move, a.Figures[program.Seconds] = moveOf(got, r.State.Size()), got.Seconds
	}
	return a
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
