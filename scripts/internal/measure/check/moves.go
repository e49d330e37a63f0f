// Package check looks for bugs in a user's program: by the moves that it plays, by the figures
// that it prints, and by the leaves that its move generator counts.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Options say how to check.
type Options struct {
	Depths []int
	// Limit is on one search, and Time on them all.
	Limit, Time time.Duration
	// OnlyGiven keeps to the entry's set or else its position, where others would be chosen as well.
	OnlyGiven bool
	// PlayOn has the program play the game on from each given position.
	PlayOn bool
	// Against, if it is not nil, should always choose the same move.
	Against *programs.Program
	// Unasked says that the user wanted something else of a command, which need not print moves as we write them.
	Unasked bool
	Clock   clock.Clock

	// choose stands in for [oracle.choose] in tests, which share its work and take less of it.
	choose func(o oracle, ctx context.Context, start catalog.State, depth int) choice
	// ordinary, unless it is zero, stands in for [ordinaryPositions] likewise.
	ordinary int
}

// Defaults returns options that suit a course's player. An odd and an even depth differ in
// whose move it is at the cutoff, and in whether a win or a loss is the furthest to be seen.
func Defaults() Options {
	return Options{Depths: []int{4, 5}, Limit: 5 * time.Second, Time: time.Minute}
}

// checker is a check in progress.
type checker struct {
	Options
	entry  series.Entry
	traits runner.Traits
	oracle oracle
	meter  *progress.Meter
	// until is when the present stage is to end, and end the whole check.
	until, end time.Time

	asked    []asked
	found    []sighting
	lookedAt map[results.FaultKind]bool
	// slow is the searches that passed the limit, and skipped counts those that were not tried.
	slow    []asked
	skipped int
	// unchecked says why a kind of fault was not looked for.
	unchecked map[results.FaultKind]string
}

// uncheckableError is why nothing can be checked.
type uncheckableError struct{ error }

// Moves looks for faults in the moves of a search. It knows nothing of the evaluation, and
// blames the search only for what no correct one could do.
func Moves(ctx context.Context, entry series.Entry, o Options, meter *progress.Meter) (*results.PlayCheck, error) {
	c := &checker{Options: o, entry: entry, traits: entry.Program.Traits(), meter: meter, lookedAt: map[results.FaultKind]bool{}, unchecked: map[results.FaultKind]string{}}
	if c.choose == nil {
		c.choose = oracle.choose
	}
	err := c.run(ctx)
	if why, is := errors.AsType[uncheckableError](err); is {
		return &results.PlayCheck{Depths: o.Depths, Faults: []results.Fault{}, Passed: []results.FaultKind{}, NotChecked: []string{why.Error()}}, nil
	}
	return c.result(), cmp.Or(ctx.Err(), err)
}

func (c *checker) run(ctx context.Context) (err error) {
	if err := c.entry.NoGames(); err != nil {
		return uncheckableError{err}
	}
	c.oracle, err = newOracle(c.entry.State)
	if err != nil {
		return err
	}
	if !c.entry.TakesDepth() {
		c.Depths = c.Depths[:1]
		c.unchecked[results.MissedWin], c.unchecked[results.WrongDepth] = "it takes no depth", "it takes no depth"
	}
	if err := c.tryOut(ctx); err != nil {
		return err
	}
	c.end = c.Clock.Now().Add(c.Time)
	for i, depth := range c.Depths {
		if err := c.at(ctx, depth, c.Clock.Until(c.end)/time.Duration(len(c.Depths)-i)); err != nil {
			return err
		}
	}
	return c.lookForHang(ctx)
}

// show gives the time to the end, which a quick program will beat.
func (c *checker) show(format string, args ...any) {
	c.meter.Update(fmt.Sprintf(format, args...), c.Clock.Until(c.end))
}

// at checks one depth, with a share of the time for each stage.
func (c *checker) at(ctx context.Context, depth int, spend time.Duration) error {
	start := c.Clock.Now()
	by := func(share float64) time.Time { return start.Add(time.Duration(share * float64(spend))) }
	c.show("choosing positions for depth %d", depth)
	chosen, err := c.positions(ctx, depth, by(0.25))
	if err != nil {
		return err
	}
	// The least work first: that gets most done, and a slow search is left with the rest.
	slices.SortStableFunc(chosen.single, func(a, b truth) int { return cmp.Compare(a.size, b.size) })
	c.until = by(0.7)
	if len(chosen.endings) == 0 {
		c.until = by(0.9)
	}
	for i, t := range chosen.single {
		c.show("checking %s at depth %d, %d of %d", c.entry.Label(), depth, i, len(chosen.single))
		if err := c.alone(ctx, t); err != nil {
			return err
		}
	}
	c.until = by(0.9)
	for i, s := range chosen.endings {
		c.show("playing on with %s at depth %d, %d of %d", c.entry.Label(), depth, i, len(chosen.endings))
		if err := c.playOn(ctx, s, depth); err != nil {
			return err
		}
	}
	c.until = by(1)
	return c.lookAtReach(ctx, depth)
}

// ordinaryPositions is how many are taken from all through a game, unless a set is given.
const ordinaryPositions = 20

// positions stops choosing at a deadline. Those that were given are all kept.
func (c *checker) positions(ctx context.Context, depth int, deadline time.Time) (chosen choice, err error) {
	set, states := c.entry.Set, []catalog.State{c.entry.State}
	if !c.OnlyGiven {
		choosing, cancel := context.WithTimeout(ctx, c.Clock.Until(deadline))
		defer cancel()
		chosen = c.choose(c.oracle, choosing, c.entry.State, depth)
		states = openings(c.entry.State)
		if set == nil { // a tiny board has too few, and has had them all
			set, _ = positions.Generate(ctx, c.entry.State, cmp.Or(c.ordinary, ordinaryPositions), 1)
		}
	} else if set != nil {
		states = nil
	}
	take := func(_ int, s catalog.State) error {
		limited, cancel := context.WithTimeout(ctx, min(c.Limit, max(c.Clock.Until(deadline), c.Limit/100)))
		defer cancel()
		if t, err := c.oracle.truthOf(limited, s, depth); err != nil || c.Clock.Since(deadline) > c.Time {
			c.skipped++
		} else {
			chosen.single = append(chosen.single, t)
		}
		if c.PlayOn {
			chosen.endings = append(chosen.endings, s)
		}
		return ctx.Err()
	}
	for i, s := range states {
		err = cmp.Or(err, take(i, s))
	}
	if set != nil && err == nil {
		err = set.Each(ctx, take)
	}
	return chosen, err
}

// alone has a new player search one position.
func (c *checker) alone(ctx context.Context, t truth) error {
	if !c.canAsk(t.State) || slices.ContainsFunc(c.asked, func(a asked) bool { return a.depth == t.depth && a.size == t.size && a.Position() == t.Position() }) {
		return nil
	}
	if !c.worthAsking(t) {
		c.skipped++
		return nil
	}
	a, err := c.ask(ctx, t, nil)
	if err != nil || a.index < 0 || c.Against == nil {
		return err
	}
	return c.compare(ctx, a)
}

// longestEnding is the most plies that are played on.
const longestEnding = 16

var errPlayedEnough = errors.New("there is no more to learn from this game")

// playOn has the same players make move after move, which shows up what they wrongly keep.
func (c *checker) playOn(ctx context.Context, from catalog.State, depth int) error {
	if !c.traits.Remembers {
		return nil
	}
	mover := func(ctx context.Context, s catalog.State) (move referee.Move, err error) {
		if !c.canAsk(s) || s.Ply() >= from.Ply()+longestEnding || c.Clock.Until(c.until) <= 0 {
			return move, errPlayedEnough
		}
		limited, cancel := context.WithTimeout(ctx, c.Limit)
		defer cancel()
		t, err := c.oracle.truthOf(limited, s, depth)
		if err != nil || !c.worthAsking(t) {
			return move, errPlayedEnough
		}
		a, err := c.ask(ctx, t, from)
		if err != nil || a.index < 0 {
			return move, cmp.Or(err, errPlayedEnough)
		}
		return referee.Move{To: s.After(a.index)}, nil
	}
	_, end, err := referee.Play(ctx, from, mover)
	if err == nil { // the game is over, and the program should say so
		_, err = mover(ctx, end)
	}
	if errors.Is(err, errPlayedEnough) {
		return ctx.Err()
	}
	return err
}

// canAsk leaves out the positions in which no answer could be blamed.
func (c *checker) canAsk(s catalog.State) bool {
	switch {
	case s.Outcome() != game.Ongoing:
		return s.MoveCount() == 0 && c.traits.TakesFinished
	default:
		return !s.InMidTurn() || c.traits.TakesMidTurn
	}
}

func (c *checker) result() *results.PlayCheck {
	r := &results.PlayCheck{Depths: c.Depths, Faults: []results.Fault{}, Passed: []results.FaultKind{}, NotChecked: []string{}}
	r.Checked = len(c.asked)
	if n := len(c.slow); n > 0 {
		r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s passed the limits, such as %v for each", human.Plural(n, "search"), c.Limit))
	}
	if c.skipped > 0 {
		r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s would have taken too long", human.Plural(c.skipped, "position")))
	}
	for _, kind := range results.FaultKinds {
		switch f, found := c.simplest(kind); {
		case found:
			r.Faults = append(r.Faults, f)
		case c.lookedAt[kind]:
			r.Passed = append(r.Passed, kind)
		case c.unchecked[kind] != "":
			r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s, as %s", kind, c.unchecked[kind]))
		case kind == results.MissedWin && r.Checked > 0:
			r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s, as no position had a win or a loss short of the cutoff", kind))
		}
	}
	return r
}
