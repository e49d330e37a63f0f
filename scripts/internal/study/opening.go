package study

import (
	"context"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// longestOpening is the most plies that a player may choose without a search, as some do Konane's two removals.
const longestOpening = 2

// passOpenings moves each series of a player on to the first position that it searches, since no cutoff would
// change the cost of those before. Only its counts can show that, so any other series stays at the start.
func (s Study) passOpenings(ctx context.Context, meter *progress.Meter) error {
	for i, e := range s.Entries {
		if !e.Program.Traits().Traces || e.NoGames() != nil || e.Set != nil || e.Setup.Position+e.Setup.Moves != "" {
			continue
		}
		for at := e; at.State.Ply() <= longestOpening && at.State.Outcome() == game.Ongoing; at = series.Of(e.Program, at.State.After(0), e.Method) {
			sample, err := e.Program.Search(ctx, at.Request(1, s.Survey.Budget))
			if err != nil {
				return err
			}
			if searched := sample.Nodes() > 1; !searched && sample.Finished() {
				continue
			}
			if at.State.Ply() > 0 && sample.Finished() {
				meter.Say("%s opens without a search, so it is measured after %s", e.Label(), at.Setup.Moves)
				s.Entries[i], s.Entries[i].WholeGame = at, e.WholeGame
			}
			break
		}
	}
	return nil
}
