package check

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/results"
)

// preference is what the program played in a quiet position, and in the same one with the colours swapped.
type preference struct {
	// moves are indices, by the side that it played.
	moves [2]int
	// values are those of all the moves, by each of the game's evaluations.
	values [][]game.Value
}

// leaning is how well the program's moves agree with one of our evaluations, by the side that it played.
// Each is in standard deviations from what moves made at random would give.
type leaning struct {
	evaluation string
	positions  int
	z          [2]float64
}

// clearLeaning is passed by chance 3 times in 100,000.
const clearLeaning = 4

func (l leaning) strength() float64 { return math.Abs(l.z[0]) + math.Abs(l.z[1]) }
func (l leaning) isClear() bool     { return min(math.Abs(l.z[0]), math.Abs(l.z[1])) >= clearLeaning }

// lookAtEvaluation notes one that works against the program, as one colour or as both. Many a sound
// evaluation is poor, so that takes a clear leaning towards the moves that one of ours likes least.
func (c *checker) lookAtEvaluation(ctx context.Context, depth int) error {
	if c.OnlyGiven || c.onlyFaults || !c.entry.TakesDepth() || c.has(results.MissedWin) || c.noted(results.OneColour) || c.noted(results.Weak) {
		return nil
	}
	c.show("comparing the moves of %s as each colour", c.entry.Label())
	// An evaluation shows best at depth 1, but a wrong sign may hang on which side is to move at the cutoff.
	for shallow := 1; shallow <= 2-depth%2; shallow++ {
		l, err := c.leaningAt(ctx, shallow)
		bad := game.Side(slices.Index(l.z[:], slices.Min(l.z[:])))
		switch {
		case err != nil:
			c.leaveOut("one-colour and weak, as " + err.Error())
			return ctx.Err()
		case !l.isClear() || l.z[bad] > 0:
		case l.z[bad.Other()] > 0:
			c.note(results.OneColour, "It judges positions for %s, whichever side it plays. Given the same %d positions as each colour, it chose good moves as %[1]s and bad ones as %[3]s, "+
				"going by our evaluation %[4]q. Score a board for the player's own side.", bad.Other(), l.positions, bad, l.evaluation)
			return nil
		default:
			return c.lookForWeakness(ctx, depth, l.evaluation)
		}
	}
	return nil
}

// leaningAt has the program play positions from all through a game, until it has a clear leaning or enough to show none.
func (c *checker) leaningAt(ctx context.Context, depth int) (strongest leaning, err error) {
	const batch, fewest = 16, 48
	most := 384 / (depth * depth)
	var judges []oracle
	for _, e := range c.entry.State.Game().Evaluations {
		judge, err := newOracle(c.entry.State, e.Name)
		if err != nil {
			return strongest, err
		}
		judges = append(judges, judge)
	}
	c.allow(0.3)
	var seen []preference
	taken := map[string]bool{}
	for number := uint64(0); number < uint64(5*most) && len(seen) < most && c.inTime() && !strongest.isClear(); number++ {
		random := rand.New(rand.NewPCG(number, 1))
		states := randomGame(ctx, c.entry.State, random)
		s := states[random.IntN(len(states))]
		if taken[s.Position()] || isOpening(s) {
			continue
		}
		taken[s.Position()] = true
		p, usable, answered := c.preferenceIn(ctx, s, depth, number, judges)
		if !answered {
			return strongest, errors.New("it did not play every position as both colours")
		}
		if !usable {
			continue
		}
		if seen = append(seen, p); len(seen)%batch == 0 {
			strongest = strongestLeaning(seen, c.entry.State.Game())
			// A leaning grows as the root of the number of positions. This one would not come half way.
			if len(seen) >= fewest && strongest.strength()*math.Sqrt(float64(most)/float64(len(seen))) < clearLeaning {
				break
			}
		}
	}
	if !strongest.isClear() && len(seen) < fewest {
		err = errors.New("too few positions could be played as both colours")
	}
	return strongest, err
}

// preferenceIn has the program play s as both colours, if s is usable. What it does wrong is no fault,
// since its own games may never swap the colours.
func (c *checker) preferenceIn(ctx context.Context, s catalog.State, depth int, seed uint64, judges []oracle) (p preference, usable, answered bool) {
	const fewestMoves, mostMoves = 3, 40
	swapped := redrawn(s, swapColours)
	if swapped == nil || s.Outcome() != game.Ongoing || s.MoveCount() < fewestMoves || s.MoveCount() > mostMoves {
		return p, false, true
	}
	var t truth
	for _, judge := range judges {
		var err error
		if t, err = judge.truthOf(ctx, s, depth); err != nil || !t.isQuiet() {
			return p, false, err == nil
		}
		p.values = append(p.values, t.values)
	}
	for _, given := range []catalog.State{s, swapped} {
		r := c.request(given, depth)
		r.Seed = seed // or ties that are broken at random would fall the same way each time
		sample, err := c.entry.Program.Search(ctx, r)
		if err != nil || !sample.Finished() {
			return p, false, false
		}
		move, err := t.indexOf(sample.Move)
		if move < 0 {
			return p, false, err == nil
		}
		p.moves[given.Mover()] = move
	}
	return p, true, true
}

// strongestLeaning leaves out the move that the program falls back on in a tie, be that the first or the
// last. It says nothing of an evaluation, and in some games it is nearly always a bad one.
func strongestLeaning(seen []preference, g *catalog.Game) leaning {
	lastsAhead := 0
	for _, p := range seen {
		for _, move := range p.moves {
			if move == 0 {
				lastsAhead--
			} else if move == len(p.values[0])-1 {
				lastsAhead++
			}
		}
	}
	var all []leaning
	for i, e := range g.Evaluations {
		l := leaning{evaluation: e.Name, positions: len(seen)}
		for side := range l.z {
			var sum, variance float64
			for _, p := range seen {
				values, move := p.values[i][1:], p.moves[side]-1
				if lastsAhead > 0 {
					values, move = p.values[i][:len(values)], p.moves[side]
				}
				if move < 0 || move == len(values) {
					continue
				}
				sum += centredRank(values, values[move])
				for _, value := range values {
					variance += math.Pow(centredRank(values, value), 2) / float64(len(values))
				}
			}
			l.z[side] = sum / math.Sqrt(max(variance, 1))
		}
		all = append(all, l)
	}
	return slices.MaxFunc(all, func(a, b leaning) int { return cmp.Compare(a.strength(), b.strength()) })
}

// centredRank is the share of values that are below one, less the share above. Its mean over them all is 0.
func centredRank(values []game.Value, one game.Value) float64 {
	lead := 0
	for _, value := range values {
		lead += cmp.Compare(one, value)
	}
	return float64(lead) / float64(len(values))
}
