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
	"regexp"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/results"
)

// courseGame is the one that konane.py plays.
const courseGame = "konane"

// Kind is a class in a Python file.
var Kind = &runner.Kind{
	Word: "python", Read: read, Settings: []string{"depth", runner.InterpreterSetting}, Depth: 2,
	Help: "FILE.py[:Class][,depth=D]  a class written for konane.py",
	Flag: "player", Usage: "take this `FILE.py[:Class]`, a player written for konane.py, in place of the built-in searches",
	Heavy: true, Open: open,
}

var playerText = regexp.MustCompile(`(?is)^(.*?\.py(?::[\pL_][\pL\d_]*)?)(?:[,:](.*=.*))?$`)

func read(text string) (s runner.Spec, settings string, ok bool) {
	if parts := playerText.FindStringSubmatch(text); parts != nil {
		return runner.Spec{Program: parts[1]}, parts[2], true
	}
	return s, "", false
}

// player is a file of classes. A request names one as its algorithm, or else gets the first.
type player struct {
	host        runner.Host
	traits      runner.Traits
	path        string
	interpreter string
	files       source.Files

	running *bridge
}

// open imports a file under the named interpreter, or by default under Python 3, or Python 2 if the
// file needs that and the machine has it. The error says why the file holds nothing that can play.
func open(ctx context.Context, spec runner.Spec, host runner.Host) (runner.Runner, error) {
	named, err := parseTarget(spec.Program)
	if err != nil {
		return nil, err
	}
	p := &player{host: host, traits: runner.Traits{
		StudySizes: []string{"4", "6", "8"}, TakesPositions: true, TakesFinished: true, Remembers: true, Traces: true,
	}}
	p.path, err = filepath.Abs(named.Path)
	if err == nil {
		_, err = os.Stat(named.Path)
	}
	if err != nil {
		return nil, err
	}
	if spec.Interpreter != "" {
		err = p.startUnder(ctx, spec.Interpreter)
	} else {
		err = p.startUnderAny(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%s does not load: %w", named.Path, err)
	}
	p.files = source.OfLoaded(p.running.loaded.Files, p.running.loaded.ImportPath)
	classes, err := named.choose(p.running.loaded.Classes)
	if err != nil {
		p.Close()
		return nil, err
	}
	for _, c := range classes {
		p.traits.Searches = append(p.traits.Searches, runner.Search{
			Name: c.Name, Program: named.Path + ":" + c.Name, NoDepth: !c.TakesDepth, About: results.About{Search: c.About, Evaluation: c.EvalAbout},
		})
	}
	return p, nil
}

func (p *player) startUnderAny(ctx context.Context) error {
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
func (p *player) startUnder(ctx context.Context, names ...string) (first error) {
	for _, name := range names {
		interpreter, err := exec.LookPath(name)
		if err != nil {
			err = fmt.Errorf("%s %w, as it was not found; name another with --python, or a player's python=", name, errNoPython)
		} else {
			p.running, err = startBridge(ctx, p.host, interpreter, p.path)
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

func (p *player) start(ctx context.Context) (err error) {
	p.running, err = startBridge(ctx, p.host, p.interpreter, p.path)
	return err
}

func (p *player) Traits() runner.Traits { return p.traits }
func (p *player) Files() source.Files   { return p.files }

func (*player) UsualGame(context.Context, bool) (string, error) { return courseGame, nil }

func (p *player) Twin() runner.Runner {
	twin := *p
	twin.running = nil
	return &twin
}

func (p *player) Close() (stderr string) {
	if p.running != nil {
		stderr = p.running.Close()
	}
	p.running = nil
	return stderr
}

func (*player) Admit(_ context.Context, requests ...runner.Request) error {
	for _, r := range requests {
		switch m := r.Method; {
		case r.State == nil || r.State.Game().Name != courseGame:
			return runner.Misusef("a player for %s plays only %s", courseFile, courseGame)
		case r.State.Size().Width != r.State.Size().Height:
			return runner.Misusef("%s has only square boards, and %v is not", courseFile, r.State.Size())
		case m.Eval != "" || m.Threads > 1 || m.TableBytes > 0:
			return runner.Misusef("--eval, --threads and --hash do not reach a class, which has only a size and a depth")
		}
	}
	return nil
}
