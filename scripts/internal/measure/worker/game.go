package worker

import (
	"context"

	"github.com/plybench/plybench/scripts/internal/measure/wholegame"
)

// Game is one of the games that test a game cutoff.
type Game struct {
	Seed   uint64
	Number int
}

func (g *Game) play(ctx context.Context, request Request) (Reply, error) {
	subject, start, err := request.prepare()
	if err != nil {
		return Reply{}, err
	}
	played, err := wholegame.Play(ctx, subject, wholegame.Opening(start, g.Seed, g.Number), request.Depth, request.Limit)
	return Reply{Played: played.Note(request.Depth)}, err
}
