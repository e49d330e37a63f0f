// Package referee runs games between players of any kind, and holds them to the rules and the limits.
package referee

import (
	"time"

	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Limits are where a game is forfeited. Zero is no limit.
type Limits struct {
	// Time is for one move.
	Time time.Duration
	// Stall is for one move of a user's program where there is no Time, and it has no time of its own.
	Stall time.Duration
	// Clock is what each side starts a game with.
	Clock results.TimeControl
	// Memory is the resident bytes of a program and its descendants.
	Memory int64
}

// The limits on a user's program unless others are asked for.
const (
	UsualStall  = 30 * time.Second
	UsualMemory = 2 << 30
)

// mostOutput is what a program may print for one move.
const mostOutput = 16 << 20

// Allowance is how far past a player's own time a move may come before it is late: what "search --time" promises.
func Allowance(own time.Duration) time.Duration { return max(20*time.Millisecond, own/50) }

// FarPast is when a player with a time of its own forfeits, whatever the limits. No busy machine explains such a delay.
func FarPast(own time.Duration) time.Duration { return 10*own + 2*time.Second }

// Referee runs any number of games at once. It must be closed.
type Referee struct {
	Limits
	host        programs.Host
	suspensions process.Suspensions
}

// New returns a referee.
func New(limits Limits) *Referee {
	r := &Referee{Limits: limits, suspensions: process.WatchSuspensions()}
	r.host.Memory, r.host.Supervisor.MostOutput = limits.Memory, mostOutput
	return r
}

// Close ends every program that is still running.
func (r *Referee) Close() {
	r.host.Close()
	r.suspensions.Close()
}
