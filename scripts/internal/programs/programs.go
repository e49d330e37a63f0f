// Package programs reads what the user has named, and opens it as a [runner.Runner].
package programs

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Program is an open program.
type Program struct {
	runner.Runner
	runner.Spec
	// Memory is the limit of its host.
	Memory int64
}

// Host opens programs, from any goroutine. Its zero value has no limit on memory, and it must be closed.
type Host struct {
	Supervisor process.Supervisor
	// Memory is the resident bytes at which a program is stopped.
	Memory int64

	mu     sync.Mutex
	opened []*Program
}

// Open checks a program as far as can be done without a position.
func (h *Host) Open(ctx context.Context, spec runner.Spec) (*Program, error) {
	opened, err := spec.Kind.Open(ctx, spec, runner.Host{Supervisor: &h.Supervisor, Memory: h.Memory, Home: spec.Home})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	p := &Program{opened, spec, h.Memory}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.opened = append(h.opened, p)
	return p, nil
}

// Catalog returns a program that does any search of the catalog.
func (h *Host) Catalog() *Program {
	p, _ := h.Open(context.Background(), Ours(catalog.Style{})) // there is nothing to check yet
	return p
}

// Close ends every program for good.
func (h *Host) Close() {
	for _, p := range h.opened {
		p.Close()
	}
	h.Supervisor.Close()
}

// Identify returns settings with what tells the program from others. Ours need nothing.
func (p *Program) Identify(settings results.Settings) results.Settings {
	if p.Program != "" {
		files := p.Files()
		settings.Exec, settings.Program, settings.Edit = p.Command(), cmp.Or(p.Name, files.Name()), files.Digest()
	}
	return settings
}

// GameOf returns the game that most of some players are known to play, or else that which the first to load from a file was written for, or "".
func GameOf(ctx context.Context, players []runner.Spec, memory int64) string {
	if known := lo.Compact(lo.Map(players, func(s runner.Spec, _ int) string { return s.Customs().Game })); len(known) > 0 {
		return slices.MaxFunc(known, func(a, b string) int { return lo.Count(known, a) - lo.Count(known, b) })
	}
	host := Host{Memory: memory}
	defer host.Close()
	for _, spec := range players {
		if spec.Program == "" || spec.Kind.Read == nil {
			continue
		}
		if p, err := host.Open(ctx, spec); err == nil { // or else whoever admits it says why
			if one, is := p.Runner.(runner.OneGame); is {
				game, _ := one.UsualGame(ctx, true)
				return game
			}
		}
	}
	return ""
}

// CanProfile reports whether the program is a [runner.Profiler].
func (p *Program) CanProfile() bool {
	_, can := p.Runner.(runner.Profiler)
	return can
}

// Blame names the flag of a user's program in an error.
func Blame(s runner.Spec, err error) error {
	if err == nil || s.Program == "" {
		return err
	}
	return fmt.Errorf("--%s: %w", s.Kind.Flag, err)
}

// FirstOfSeveral returns a warning if only the first of a program's searches will be taken, or "".
func (p *Program) FirstOfSeveral() string {
	if all := p.Traits().Searches; len(all) > 1 {
		return fmt.Sprintf("%s has %d players, so the first is taken, %s; name another after a colon", p.Program, len(all), all[0].Name)
	}
	return ""
}

// Beside returns another program, named by text: one that a file holds if that is the name of
// such a file, and otherwise one of the kind of s.
func Beside(s runner.Spec, text string) runner.Spec {
	other := runner.Spec{Kind: s.Kind, Program: text, Interpreter: s.Interpreter}
	for _, kind := range Measurable() {
		if kind.Read == nil {
			continue
		}
		file, _, _ := strings.Cut(text[len(filepath.VolumeName(text)):], ":")
		_, missing := os.Stat(filepath.VolumeName(text) + file)
		if _, _, ok := kind.Read(text); ok && (missing == nil || kind == s.Kind) {
			other.Kind = kind
			return other
		}
	}
	if s.Kind.Read != nil { // it is no file, so it is a command
		other = runner.Spec{Kind: Measurable()[0], Program: text}
	}
	return other
}
