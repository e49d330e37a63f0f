package python

import (
	"context"

	"github.com/plybench/plybench/scripts/internal/programs/program"
)

// Stack is the calls that were running at some of the moments when a search was looked at.
type Stack struct {
	Count int64 `json:"count"`
	// Calls has the innermost first.
	Calls []Call `json:"calls"`
}

// Call is a function, which starts on the line Start, and the line of it that was running.
type Call struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Start    int64  `json:"start"`
	Line     int64  `json:"line"`
}

// Profile is [Player.Ask] under a sampling profiler. A search that passes its limit has stacks too.
func (p *Player) Profile(ctx context.Context, r program.Request) (program.Answer, []Stack, error) {
	return p.search(ctx, r, true)
}
