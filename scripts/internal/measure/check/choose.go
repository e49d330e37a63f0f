package check

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
)

const (
	// gamesSearched is how many random games have their endings searched for telling positions.
	gamesSearched = 1000
	// gamesPlayedOn is how many endings the program plays out.
	gamesPlayedOn = 40
	// ordinaryPositions is how many are taken from all through a game, unless a set is given.
	ordinaryPositions = 20
)

// LooksPast is how far past the program's cutoff a check may search.
const LooksPast = 3

// keptOf is how many positions are kept of each theme, for each side.
var keptOf = map[themeKind]int{finished: 2, lost: 4, winToFind: 20, lossToAvoid: 20}

// candidate is a position from the end of a game.
type candidate struct {
	truth
	// appeal is higher the likelier a faulty search is to go wrong.
	appeal float64
}

// choice is the positions that expose faults best.
type choice struct {
	// single are in the order of asking, in which any first part has some of every theme.
	single []truth
	// more are of the deeper themes, and ordinary from all through a game. They are asked only as far as the program is quick.
	more, ordinary []truth
	// endings are a few plies short of what a search can see the end from.
	endings []catalog.State
	// skipped counts those that our own search had no time for. cutShort says that there was none to look for more.
	skipped  int
	cutShort bool
}

// positions stops choosing at the end of the stage. Those that were given are all kept.
func (c *checker) positions(ctx context.Context, depth int) (chosen choice, err error) {
	set, states := c.entry.Set, []catalog.State{c.entry.State}
	var ordinary *positions.Set
	if !c.OnlyGiven {
		choosing, cancel := context.WithTimeout(ctx, c.Clock.Until(c.until))
		defer cancel()
		chosen, states = c.choose(c.oracle, choosing, c.entry.State, depth), openings(c.entry.State)
		if set == nil && (!c.thorough || c.Against != nil) { // a tiny board has too few, and has had them all
			ordinary, _ = positions.Generate(ctx, c.entry.State, cmp.Or(c.ordinary, ordinaryPositions), 1)
		}
	} else if set != nil {
		states = nil
	}
	var taken []truth
	take := func(_ int, s catalog.State) error {
		limited, cancel := context.WithTimeout(ctx, min(c.Limit, max(c.Clock.Until(c.until), c.Limit/100)))
		defer cancel()
		if t, err := c.oracle.truthOf(limited, s, depth); err != nil || c.Clock.Since(c.until) > c.Time {
			chosen.skipped++
		} else {
			taken = append(taken, t)
		}
		if c.PlayOn {
			chosen.endings = append(chosen.endings, s)
		}
		return ctx.Err()
	}
	for i, s := range states {
		err = cmp.Or(err, take(i, s))
	}
	first := len(taken)
	if set = cmp.Or(set, ordinary); set != nil && err == nil {
		err = set.Each(ctx, take)
	}
	// The least work first: that gets most done, and a slow search is left with the rest.
	slices.SortStableFunc(taken[first:], bySize)
	if ordinary != nil && c.Against == nil {
		taken, chosen.ordinary = taken[:first], taken[first:]
	}
	chosen.single = append(chosen.single, taken...)
	return chosen, err
}

func bySize(a, b truth) int { return cmp.Compare(a.size, b.size) }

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
				break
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
	c.cutShort = ctx.Err() != nil
	return c.with(themes, byTheme)
}

// with adds the most telling positions of each theme, and the simplest, on which a fault is easiest to follow.
func (c choice) with(themes []theme, byTheme map[theme][]candidate) choice {
	const simplest = 3
	var rounds [][]truth
	for _, th := range themes {
		all, wanted := byTheme[th], keptOf[th.kind]
		smaller := func(a, b candidate) int { return bySize(a.truth, b.truth) }
		slices.SortStableFunc(all, smaller)
		all = all[:min(len(all), max(4*wanted, len(all)/3))] // where there are plenty, the large ones are not worth their time
		slices.SortStableFunc(all[min(simplest, len(all)):], func(a, b candidate) int { return cmp.Compare(b.appeal, a.appeal) })
		for i, kept := range slices.SortedStableFunc(slices.Values(all[:min(wanted, len(all))]), smaller) {
			if i == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[i] = append(rounds[i], kept.truth)
		}
		if th.plies > 1 && th.kind != lost {
			for _, kept := range all[min(wanted, len(all)):min(4*wanted, len(all))] {
				c.more = append(c.more, kept.truth)
			}
		}
	}
	slices.SortStableFunc(c.more, bySize)
	c.single = slices.Concat(rounds...)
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

// isOpening reports whether s is within the first turn of each side, which a program may well play by rote.
func isOpening(s catalog.State) bool { return s.Ply() < 2 && s.Setup().Position == "" }
