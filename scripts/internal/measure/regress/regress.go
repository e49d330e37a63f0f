// Package regress runs the benchmarks of any Go module at two commits, or at one and in the
// working tree, in turns, so that a slow spell of the machine falls on both alike.
package regress

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Config is what to measure, from the current folder.
type Config struct {
	// Base is a git revision.
	Base string
	// Packages are patterns for the go command. None means "./...".
	Packages []string
	// Bench is a pattern for "go test -bench", and TestFlags are further flags for the test binaries.
	Bench     string
	TestFlags []string
	// Spend is the time for all the turns, and Turn that for one benchmark in one of them.
	// Limit is where any one program is taken to hang.
	Spend, Turn, Limit time.Duration
}

// The sides of the comparison, as indexes.
const (
	baseSide = iota
	treeSide
)

// tree is the source of one commit, or the working tree.
type tree struct {
	name string // for messages
	dir  string // the current folder, or its counterpart in the copy
	// mirror stands for the root of the file system in the copy. The working tree has none.
	mirror string
	env    []string
}

// session is a comparison in progress, or many.
type session struct {
	Config
	runner
	meter *progress.Meter
	// here is the current folder, and root that of its repository.
	here, root, scratch string
	pattern             benchPattern
	// forgiving leaves out a benchmark that fails, on either side.
	forgiving bool
	warned    map[string]bool
}

// within does some work in a session, and leaves nothing of that behind.
func within[T any](ctx context.Context, config Config, meter *progress.Meter, work func(*session) (T, error)) (result T, err error) {
	s := &session{Config: config, runner: runner{limit: config.Limit}, meter: meter, warned: map[string]bool{}}
	defer s.supervisor.Close()
	if s.pattern, err = parseBenchPattern(config.Bench); err != nil {
		return result, err
	}
	if s.here, err = realPath("."); err != nil {
		return result, err
	}
	if s.root, err = s.line(ctx, s.here, "git", "rev-parse", "--show-toplevel"); err != nil {
		return result, fmt.Errorf("this needs git, and must be run in a repository: %w", err)
	}
	s.root = filepath.FromSlash(s.root)
	scratch, err := os.MkdirTemp("", "plybench-regress-")
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if s.scratch, err = realPath(scratch); err != nil {
		return result, err
	}
	return work(s)
}

// Run returns the samples of the base and of the working tree, in the Go benchmark format.
func Run(ctx context.Context, config Config, meter *progress.Meter) ([2]string, error) {
	return within(ctx, config, meter, func(s *session) (texts [2]string, err error) {
		commit, err := s.commitOf(ctx, "--base", s.Base)
		if err != nil {
			return texts, err
		}
		base, err := s.checkOut(ctx, s.Base, commit)
		if err != nil {
			return texts, err
		}
		meter.Say("building %s and the working tree", s.Base)
		sides, err := s.buildBoth(ctx, [2]tree{base, {name: "the working tree", dir: s.here}})
		if err != nil {
			return texts, err
		}
		return s.inTurns(ctx, "the two builds", contestsOf(sides))
	})
}

// warn says a thing once, however many turns give cause for it.
func (s *session) warn(format string, args ...any) {
	const most = 25
	if text := fmt.Sprintf(format, args...); !s.warned[text] && len(s.warned) < most {
		s.warned[text] = true
		s.meter.Say("warning: %s", text)
	}
}

// realPath returns an absolute path with no link in it, as git gives them.
func realPath(path string) (string, error) {
	if !filepath.IsAbs(path) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = here + string(filepath.Separator) + path // Join would undo ".." before the links are followed
	}
	return filepath.EvalSymlinks(path)
}

func isWithin(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
