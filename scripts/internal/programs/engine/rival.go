package engine

import (
	"context"

	"github.com/plybench/plybench/scripts/internal/programs/dialogue"
	"github.com/plybench/plybench/scripts/internal/programs/program"
)

// Begin implements [program.Rival].
func (e *Engine) Begin(ctx context.Context, first program.Request) (_ program.Answer, err error) {
	e.root, err = rootOf(first.State)
	if err == nil {
		err = e.Ready(ctx, first)
	}
	if err == nil {
		err = e.running.await(ctx, e.running.dialect+"newgame\n")
	}
	if err != nil {
		return dialogue.AnswerOf(ctx, err)
	}
	return program.Answer{}, nil
}

// Move implements [program.Rival].
func (e *Engine) Move(ctx context.Context, r program.Request) (program.Answer, error) {
	r.Continues = true
	answer, err := e.running.search(ctx, r, positionAfter(e.root, r.State.History()))
	if err != nil {
		return dialogue.AnswerOf(ctx, err)
	}
	return answer, nil
}

// End implements [program.Rival].
func (e *Engine) End() string {
	last := e.running
	if last == nil {
		return ""
	}
	e.Close()
	return last.Stderr()
}
