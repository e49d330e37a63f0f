// Package haskell runs a Fanorona project of the ANU courses COMP1100 and COMP1130, unchanged,
// through a driver that it has GHC build around the project's AI.hs.
package haskell

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
)

const courseGame = "fanorona"

// Kind is the folder of a project.
var Kind = &runner.Kind{
	Word: "haskell", Read: read, Settings: []string{"depth"}, Depth: 2, Customs: customs,
	Help: "FOLDER[:NAME][,depth=D]    an ANU Fanorona project, in Haskell",
	Flag: "player", Usage: "or FOLDER[:NAME], an ANU Fanorona project",
	Heavy: true, Open: open,
}

// project is a driver that has been built. It keeps no process, and so is its own twin.
type project struct {
	host   runner.Host
	driver string
	files  source.Files
	// entries are the names in the project's list, ais, and searches are those of them that were meant.
	entries  []string
	searches []runner.Search
}

func open(ctx context.Context, spec runner.Spec, host runner.Host) (runner.Runner, error) {
	folder, rest := runner.CutPath(spec.Program)
	name, named := strings.CutPrefix(rest, ":")
	if rest != "" && (!named || name == "") {
		return nil, fmt.Errorf("%.200q is not FOLDER or FOLDER:NAME", spec.Program)
	}
	modules, err := modulesOf(folder)
	if err != nil {
		return nil, err
	}
	p := &project{host: host}
	for _, m := range modules {
		p.files = append(p.files, filepath.Join(folder, m.path))
	}
	var listed []runner.Search
	if p.driver, err = build(ctx, host, modules); err == nil {
		listed, err = p.list(ctx, folder)
	}
	if err != nil {
		return nil, runner.LoadError{Program: folder, Cause: err}
	}
	if p.searches = choose(listed, name); len(p.searches) == 0 {
		return nil, fmt.Errorf("the list ais in %s has no %.60q; its entries are %.400q", p.files[0], cmp.Or(name, marked), p.entries)
	}
	return p, nil
}

// list asks the driver for the entries. Of two with one name, the course only ever finds the first.
func (p *project) list(ctx context.Context, folder string) (all []runner.Search, err error) {
	d, lines, err := p.start(ctx)
	d.Close()
	for _, line := range lines {
		form, name, _ := strings.Cut(line, " ")
		if name != "" && !slices.Contains(p.entries, name) {
			all = append(all, runner.Search{Name: name, Program: folder + ":" + name, NoDepth: form == "NoLookahead"})
		}
		p.entries = append(p.entries, name)
	}
	return all, err
}

// marked is the entry that the course marks, and plays unless it is told another.
const marked = "default"

// choose returns the entry of a name. With no name it returns the marked one, and then all that look ahead.
func choose(listed []runner.Search, name string) (chosen []runner.Search) {
	for _, s := range listed {
		if s.Name == cmp.Or(name, marked) {
			chosen = slices.Insert(chosen, 0, s)
		} else if name == "" && !s.NoDepth {
			chosen = append(chosen, s)
		}
	}
	return chosen
}

func (p *project) Traits() runner.Traits {
	return runner.Traits{Searches: p.searches, StudySizes: []string{"5x5", "9x5"}, TakesPositions: true, TakesMidTurn: true, TakesHistory: true}
}

func (p *project) Files() source.Files { return p.files }
func (p *project) Twin() runner.Runner { return p }
func (*project) Close() string         { return "" }

func (*project) UsualGame(context.Context, bool) (string, error) { return courseGame, nil }

func (*project) Admit(_ context.Context, requests ...runner.Request) error {
	for _, r := range requests {
		if r.State == nil || r.State.Game().Name != courseGame {
			return runner.Misusef("an ANU project plays only %s", courseGame)
		}
		switch rules, m := r.State.Setup().Switches, r.Method; {
		case rules["ply"] != "step" || rules["same-direction"] == "true":
			return runner.Misusef("an ANU project plays only by its course's rules, which are --ply=step and --same-direction=false")
		case m.Eval != "" || m.Threads > 1 || m.TableBytes > 0:
			return runner.Misusef("--eval, --threads and --hash do not reach an ANU project, which is given only a position and a depth")
		}
	}
	return nil
}
