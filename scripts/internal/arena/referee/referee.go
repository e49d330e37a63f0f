// Package referee runs games between players of any kind, and holds them to the rules and the limits.
package referee

import (
	"time"

	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Limits are where a game is forfeited. Zero is no limit.
type Limits struct {
	// Time is for one move.
	Time time.Duration
	// Memory is the resident bytes of a program and its descendants.
	Memory int64
}

const (
	// UsualMemory is the limit on a program unless another is asked for.
	UsualMemory = 2 << 30
	// mostOutput is what a program may print for one move.
	mostOutput = 16 << 20
)

// Referee runs any number of games at once. It must be closed.
type Referee struct {
	Limits
	supervisor  process.Supervisor
	suspensions process.Suspensions
}

// New returns a referee.
func New(limits Limits) *Referee {
	return &Referee{Limits: limits, supervisor: process.Supervisor{MostOutput: mostOutput}, suspensions: process.WatchSuspensions()}
}

// Close ends every program that is still running.
func (r *Referee) Close() {
	r.supervisor.Close()
	r.suspensions.Close()
}
