// Package runner is what every kind of program has in common, our own searches included:
// it is given a position and limits, and returns a move and what the search cost.
package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Runner does one search at a time, for one goroutine. It must be closed.
type Runner interface {
	// Traits says what it can do.
	Traits() Traits
	// Files returns the files that a user's program is made of.
	Files() source.Files
	// Admit checks, before any work, that it can do these searches, and that all that sets
	// them apart gets through to it. An error in what the user asked for is a [Misuse].
	Admit(ctx context.Context, requests ...Request) error
	// Search does one search. Whatever the program does wrong is in the sample, and it may
	// then be asked again. An error is the end of ctx, trouble of plybench's own, or a [Misuse]
	// if the program could not be called in the way that it was written to be.
	Search(ctx context.Context, request Request) (Sample, error)
	// Twin returns the same program with no process yet, so that the two can search at once.
	Twin() Runner
	// Close ends its processes, and returns the last that they wrote on stderr. A later
	// search starts them again.
	Close() (stderr string)
}

// OneGame is a Runner that was written for one game.
type OneGame interface {
	// UsualGame names the game to take if the user names none. boardNamed says that the user has
	// described one of our boards.
	UsualGame(ctx context.Context, boardNamed bool) (string, error)
}

// Profiler is a Runner that can show where its time goes.
type Profiler interface {
	// Profile goes round the requests for about the given time, and cuts a longer search off.
	Profile(ctx context.Context, requests []Request, spend time.Duration) (Profile, error)
}

// Profile is what a [Profiler] saw.
type Profile struct {
	CPU *profile.Profile
	// Allocations are those of a single search, once warm, or nil if they cannot be seen.
	Allocations *profile.Profile
	// Searches is how many were finished.
	Searches int
}

// Host is where programs run.
type Host struct {
	Supervisor *process.Supervisor
	// Memory is the resident bytes at which a program is stopped, or 0 for no limit.
	Memory int64
	Home
}

// Home is the folder of a submission, in which it runs, and whether it is kept within that. It is empty for any other program.
type Home struct {
	Dir      string
	Confined bool
}

// Job returns a run of a program's command line, under the host's limits.
func (h Host) Job(args ...string) process.Job {
	return process.Job{Path: args[0], Args: args, Dir: h.Dir, Confined: h.Confined, Limits: process.Limits{Memory: h.Memory}}
}

// LoadError is why the code of a program could not be imported or compiled.
type LoadError struct {
	Program string
	Cause   error
}

func (e LoadError) Error() string { return fmt.Sprintf("%s does not load: %v", e.Program, e.Cause) }

func (e LoadError) Unwrap() error { return e.Cause }

// CauseOf leaves the program out of a [LoadError], for a row that names it already.
func CauseOf(err error) (text string, isLoadError bool) {
	if e, is := errors.AsType[LoadError](err); is {
		return e.Cause.Error(), true
	}
	return err.Error(), false
}

// Misuse is an error in what the user has asked of a program, and no fault of the program's.
type Misuse struct{ Cause error }

func (m Misuse) Error() string { return m.Cause.Error() }

// Misusef returns a [Misuse] with a formatted message.
func Misusef(format string, args ...any) error { return Misuse{fmt.Errorf(format, args...)} }

// IsMisuse reports whether err is a [Misuse].
func IsMisuse(err error) bool { return errors.As(err, new(Misuse)) }
