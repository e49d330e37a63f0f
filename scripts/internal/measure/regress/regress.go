// Package regress runs the benchmarks of any Go module at a commit and in the working
// tree, in turns, so that a slow spell of the machine falls on both alike.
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

// tree is the source of one side.
type tree struct {
	name string // for messages
	dir  string // the current folder, or its counterpart at the base
	env  []string
}

// session is one comparison in progress.
type session struct {
	Config
	runner
	meter   *progress.Meter
	scratch string
	pattern benchPattern
	warned  map[string]bool
}

// Run returns the samples of the base and of the working tree, in the Go benchmark format.
func Run(ctx context.Context, config Config, meter *progress.Meter) (texts [2]string, err error) {
	s := &session{Config: config, runner: runner{limit: config.Limit}, meter: meter, warned: map[string]bool{}}
	defer s.supervisor.Close()
	s.pattern, err = parseBenchPattern(config.Bench)
	if err != nil {
		return texts, err
	}
	scratch, err := os.MkdirTemp("", "plybench-regress-")
	if err != nil {
		return texts, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	s.scratch, err = realPath(scratch)
	if err != nil {
		return texts, err
	}
	trees, root, err := s.checkOut(ctx)
	if err != nil {
		return texts, err
	}
	meter.Say("building %s and the working tree", config.Base)
	contests, err := s.build(ctx, trees, root)
	if err != nil {
		return texts, err
	}
	return s.inTurns(ctx, contests)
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
