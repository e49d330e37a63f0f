package check

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
)

const (
	// gamesSearched is how many random games have their endings searched for telling positions.
	gamesSearched = 1500
	// gamesPlayedOn is how many endings the program plays out.
	gamesPlayedOn = 40
)

// LooksPast is how far past the program's cutoff a check may search.
const LooksPast = 3

// keptOf is how many positions are kept of each theme, for each side.
var keptOf = map[themeKind]int{finished: 2, lost: 4, winToFind: 40, lossToAvoid: 40}

// candidate is a position from the end of a game.
type candidate struct {
	truth
	// appeal is higher the likelier a faulty search is to go wrong.
	appeal float64
}

// choice is the positions that expose faults best.
type choice struct {
	single []truth
	// endings are a few plies short of what a search can see the end from.
	endings []catalog.State
}

// choose goes through the endings of seeded random games, for as long as ctx lasts.
func (o oracle) choose(ctx context.Context, start catalog.State, depth int) (c choice) {
	var themes []theme
	byTheme, seen := map[theme][]candidate{}, map[string]bool{}
	for number := uint64(0); number < gamesSearched && ctx.Err() == nil; number++ {
		states := randomGame(ctx, start, rand.New(rand.NewPCG(number, 0)))
		for _, s := range states[max(0, len(states)-2*depth-2):] {
			if s.InMidTurn() || s.Outcome() == game.Draw || seen[s.Position()] {
				continue
			}
			seen[s.Position()] = true
			t, err := o.truthOf(ctx, s, depth)
			if err != nil {
				return c.with(themes, byTheme)
			}
			switch th := t.theme(); {
			case th.kind != ordinary:
				if byTheme[th] == nil {
					themes = append(themes, th)
				}
				byTheme[th] = append(byTheme[th], candidate{t, o.appealOf(ctx, t, th)})
			case len(c.endings) < gamesPlayedOn && uint64(len(c.endings)) <= number && o.isDecidedSoon(ctx, t):
				c.endings = append(c.endings, s)
			}
		}
	}
	return c.with(themes, byTheme)
}

// with adds the most telling positions of each theme, and the simplest, on which a fault is easiest to follow.
func (c choice) with(themes []theme, byTheme map[theme][]candidate) choice {
	const simplest = 3
	for _, th := range themes {
		all := byTheme[th]
		slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.size, b.size) })
		slices.SortStableFunc(all[min(simplest, len(all)):], func(a, b candidate) int { return cmp.Compare(b.appeal, a.appeal) })
		for _, kept := range all[:min(keptOf[th.kind], len(all))] {
			c.single = append(c.single, kept.truth)
		}
	}
	return c
}

// appealOf likes few right moves. It likes best what fools a search that is too shallow, since
// elsewhere a good evaluation finds the right move in spite of a fault.
func (o oracle) appealOf(ctx context.Context, t truth, th theme) float64 {
	if th.kind == lost { // no move is wrong, so prefer many moves, which test how the root handles ties
		return float64(len(t.values))
	}
	appeal := t.wrongShare()
	for depth := 1; depth < th.plies; depth++ {
		if shallow, err := o.search(ctx, t.State, depth); err == nil && t.wrong(shallow.PV[0]) {
			appeal += 1 / float64(th.plies-1)
		}
	}
	return appeal
}

// isDecidedSoon reports whether the end is just past the cutoff. What a search keeps from such a
// position is out of date by its next move.
func (o oracle) isDecidedSoon(ctx context.Context, t truth) bool {
	deeper, err := o.search(ctx, t.State, t.depth+LooksPast)
	return err == nil && deeper.Value.Decisive() && !t.best().Decisive() && len(t.values) > 1
}

func randomGame(ctx context.Context, start catalog.State, random *rand.Rand) (states []catalog.State) {
	_, end, _ := referee.Play(ctx, start, func(_ context.Context, s catalog.State) (referee.Move, error) { // only ctx can fail
		states = append(states, s)
		return referee.Move{To: s.After(random.IntN(s.MoveCount()))}, nil
	})
	return append(states, end)
}

// openings returns the start and the positions after a few of its moves. They may have rules of
// their own, and are full of ties.
func openings(start catalog.State) []catalog.State {
	const mostMoves = 4
	states := []catalog.State{start}
	for i := 0; i < min(start.MoveCount(), mostMoves) && start.Outcome() == game.Ongoing; i++ {
		states = append(states, start.After(i))
	}
	return states
}
