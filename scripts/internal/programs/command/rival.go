package command

import (
	"context"

	"github.com/plybench/plybench/scripts/internal/programs/program"
)

// Begin implements [program.Rival].
func (*Program) Begin(context.Context, program.Request) (program.Answer, error) {
	return program.Answer{}, nil
}

// Move implements [program.Rival]. The whole run is charged, since every move has its start-up.
func (p *Program) Move(ctx context.Context, r program.Request) (program.Answer, error) {
	a, err := p.run(ctx, r, r.Limit)
	if a.Unreadable { // only the move matters in a game
		a.Failure, a.Unreadable = "", false
	}
	return a, err
}

// End implements [program.Rival].
func (*Program) End() string { return "" }
