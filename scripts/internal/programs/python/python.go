// Package python runs a user's Python search, unchanged, through a bridge that is embedded in the
// binary. The bridge knows the forms that such a program may have, and counts by watching its recursion.
package python

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
)

// Kind is a class or a function in a Python file, or an expression that calls one.
var Kind = &runner.Kind{
	Word: "python", Read: read, Settings: []string{"depth", runner.InterpreterSetting}, Depth: 2,
	Help: "FILE.py[:NAME][,depth=D]  a Python class or function, such as a player for konane.py",
	Flag: "player", Usage: "take this `FILE.py[:NAME]`, a class or function in a Python file or notebook, in place of the built-in searches",
	Heavy: true, Open: open,
}

var playerText = regexp.MustCompile(`(?is)^(.*?\.(?:py|ipynb)(?::[\pL_][\pL\d_]*)?)(?:[,:](.*=.*))?$`)

var fileAndName = regexp.MustCompile(`(?is)^(.*\.(?:py|ipynb))(?::(.*))?$`)

func read(text string) (s runner.Spec, settings string, ok bool) {
	if parts := playerText.FindStringSubmatch(text); parts != nil {
		return runner.Spec{Program: parts[1]}, parts[2], true
	}
	return s, "", false
}

// player is a file of searches. A request names one as its algorithm, or else gets the first.
type player struct {
	host   runner.Host
	traits runner.Traits
	form   form
	// load is how the bridge is given the file.
	load        request
	interpreter string
	files       source.Files
	// guessed has the arguments that plybench has had to make up, by search.
	guessed map[string]string

	running *bridge
	// watches are by search and size, and counted by search, depth and position.
	watches map[string]watch
	counted map[string]*counts
}

// open imports a file under the named interpreter, or by default under Python 3, or Python 2 if the
// file needs that and the machine has it. The error says why the file holds nothing that can play.
func open(ctx context.Context, spec runner.Spec, host runner.Host) (runner.Runner, error) {
	parts := fileAndName.FindStringSubmatch(spec.Program)
	if parts == nil {
		return nil, fmt.Errorf("%q is not FILE.py or FILE.py:NAME", spec.Program)
	}
	path, name := parts[1], parts[2]
	if name != "" && len(spec.Calls) > 0 {
		return nil, fmt.Errorf("--call says what to run, so leave out :%s", name)
	}
	whole, err := filepath.Abs(path)
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return nil, err
	}
	p := &player{host: host, load: request{Do: "load", Path: whole, Calls: spec.Calls}, watches: map[string]watch{}, counted: map[string]*counts{}}
	if spec.Interpreter != "" {
		err = p.startUnder(ctx, spec.Interpreter)
	} else {
		err = p.startUnderAny(ctx)
	}
	if err != nil {
		return nil, runner.LoadError{Program: path, Cause: err}
	}
	if err := p.describe(ctx, path, name); err != nil {
		p.Close()
		return nil, err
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
			p.running, err = startBridge(ctx, p.host, interpreter, p.load)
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
	p.running, err = startBridge(ctx, p.host, p.interpreter, p.load)
	return err
}

func (p *player) Traits() runner.Traits { return p.traits }
func (p *player) Files() source.Files   { return p.files }

func (p *player) Twin() runner.Runner {
	twin := *p
	twin.running, twin.watches, twin.counted = nil, maps.Clone(p.watches), maps.Clone(p.counted)
	return &twin
}

func (p *player) Close() (stderr string) {
	if p.running != nil {
		stderr = p.running.Close()
	}
	p.running = nil
	return stderr
}
