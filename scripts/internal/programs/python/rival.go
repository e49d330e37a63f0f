package python

import (
	"context"
	"time"

	"github.com/plybench/plybench/scripts/internal/programs/dialogue"
	"github.com/plybench/plybench/scripts/internal/programs/program"
)

// Twin returns the same player with no process yet, so that the two can play at once.
func (p *Player) Twin() *Player {
	twin := *p
	twin.running = nil
	return &twin
}

// Begin implements [program.Rival]. It imports the file, and makes the player.
func (p *Player) Begin(ctx context.Context, first program.Request) (program.Answer, error) {
	p.Close()
	if err := p.start(ctx); err != nil {
		return dialogue.AnswerOf(ctx, err)
	}
	ask := p.requestAt(first)
	ask.Begin = true
	got, err := p.running.ask(ctx, longestLoad, ask)
	switch {
	case err != nil:
		return dialogue.AnswerOf(ctx, err)
	case got.Error != nil:
		return program.Failed(got.explained(p.running.hello.Major)), nil
	}
	return program.Answer{}, nil
}

// Move implements [program.Rival].
func (p *Player) Move(ctx context.Context, r program.Request) (program.Answer, error) {
	r.Continues = true
	a, err := p.Ask(ctx, r)
	a.Wall = time.Duration(a.Seconds() * float64(time.Second))
	return a, err
}

// End implements [program.Rival].
func (p *Player) End() string {
	last := p.running
	if last == nil {
		return ""
	}
	p.Close()
	return last.Stderr()
}
