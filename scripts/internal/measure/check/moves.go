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

	// anyTie lets the program and that other break ties differently, as nobody has said that they are equals.
	anyTie bool
	// choose stands in for [oracle.choose] where many checks share its work.
	choose func(o oracle, ctx context.Context, start catalog.State, depth int) choice
	// ordinary, unless it is zero, stands in for [ordinaryPositions] likewise.
	ordinary int
	// onlyFaults spares a test the searches of [checker.lookAtEvaluation].
	onlyFaults bool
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
	notes    []results.Advice
	lookedAt map[results.FaultKind]bool
	// tried are the depths so far. thorough says that one of them had enough searches for a verdict.
	tried    []int
	thorough bool
	// slow is the searches that passed the limit, and skipped counts those that were not tried.
	slow    []asked
	skipped int
	// ties counts the moves that differed from the other player's, and were as good.
	ties int
	// unchecked says why a kind of fault was not looked for, and leftOut what else was not done, and why.
	unchecked map[results.FaultKind]string
	leftOut   []string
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
	if errors.As(err, new(uncheckableError)) || runner.IsMisuse(err) {
		return (&checker{tried: o.Depths, leftOut: []string{err.Error()}}).result(ctx), nil
	}
	return c.result(ctx), cmp.Or(ctx.Err(), err)
}

const (
	// enough is how many searches at one depth bear out a verdict of no fault, unless there are no more to do.
	enough = 100
	// leastDepth is as far down as a slow program is taken. Below it, there is only a win in one move to find.
	leastDepth = 3
)

func (c *checker) run(ctx context.Context) (err error) {
	if err := c.entry.NoGames(); err != nil {
		return uncheckableError{err}
	}
	if c.OnlyGiven && c.entry.Set == nil && !c.canAsk(c.entry.State) {
		return uncheckableError{errors.New("its own games would never ask it for a move in that position")}
	}
	c.oracle, err = newOracle(c.entry.State, "")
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
	for _, depth := range c.Depths {
		if err := c.at(ctx, depth); err != nil {
			return err
		}
		// A deeper search would tell no more of one that misses wins, or that is too slow already.
		if c.has(results.MissedWin) || !c.thorough || c.tried[len(c.tried)-1] < depth {
			break
		}
	}
	return c.lookForHang(ctx)
}

// allow starts a stage, which has a share of the time that is left.
func (c *checker) allow(share float64) {
	c.until = c.Clock.Now().Add(time.Duration(share * float64(c.Clock.Until(c.end))))
}

func (c *checker) inTime() bool { return c.Clock.Until(c.until) > 0 }

// show gives the time to the end, which a quick program will beat.
func (c *checker) show(format string, args ...any) {
	c.meter.Update(fmt.Sprintf(format, args...), c.Clock.Until(c.end))
}

// at checks one depth, or a lower one if the program proves too slow for it.
func (c *checker) at(ctx context.Context, depth int) error {
	c.tried = append(c.tried, depth)
	c.show("choosing positions for depth %d", depth)
	c.allow(0.15)
	chosen, err := c.positions(ctx, depth)
	if err != nil {
		return err
	}
	canGoLower := !c.thorough && !c.OnlyGiven && c.entry.TakesDepth() && depth > leastDepth
	if err := c.searchAll(ctx, chosen, depth, canGoLower); err != nil {
		return err
	}
	if canGoLower && !c.thorough && len(c.found) == 0 {
		c.leftOut = append(c.leftOut, fmt.Sprintf("most of depth %d, as the program is too slow there", depth))
		return c.at(ctx, min(depth-1, leastDepth+1))
	}
	for _, spare := range [][]truth{chosen.more, chosen.ordinary} {
		c.allow(0.03)
		for i := 0; i < len(spare) && err == nil && c.inTime(); i++ {
			err = c.alone(ctx, spare[i])
		}
	}
	c.allow(0.05)
	for i, s := range chosen.endings {
		c.show("playing on with %s at depth %d, %d of %d", c.entry.Label(), depth, i, len(chosen.endings))
		err = cmp.Or(err, c.playOn(ctx, s, depth))
	}
	for _, look := range []func(context.Context, int) error{c.lookAtReach, c.lookAtPruning, c.lookAtEvaluation} {
		if err == nil {
			err = look(ctx, depth)
		}
	}
	return err
}

// searchAll goes through the single positions. If it may, it gives up as soon as it is too far behind to do enough.
func (c *checker) searchAll(ctx context.Context, chosen choice, depth int, mayGiveUp bool) error {
	switch {
	case c.thorough && !c.OnlyGiven && c.entry.Set == nil: // a further depth seldom shows more
		c.allow(0.15)
	case mayGiveUp:
		c.allow(0.6)
	default:
		c.allow(0.8)
	}
	start, allowed := c.Clock.Now(), c.Clock.Until(c.until)
	askedBefore, needed := len(c.asked), min(enough, len(chosen.single))
	missed := chosen.skipped
	for i, t := range chosen.single {
		c.show("checking %s at depth %d, %d of %d", c.entry.Label(), depth, i, len(chosen.single))
		spent := c.Clock.Since(start).Seconds() / allowed.Seconds()
		if mayGiveUp && len(c.found) == 0 && spent > 0.2 && i < needed && float64(i) < spent*float64(needed) {
			return nil
		}
		missedBefore := c.skipped + len(c.slow)
		if err := c.alone(ctx, t); err != nil {
			return err
		}
		missed += c.skipped + len(c.slow) - missedBefore
	}
	c.skipped += chosen.skipped
	done := len(c.asked) - askedBefore
	c.thorough = c.thorough || done >= enough || !chosen.cutShort && done > 9*missed
	return nil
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
		if !c.canAsk(s) || s.Ply() >= from.Ply()+longestEnding || !c.inTime() {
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
	before := len(c.found)
	_, end, err := referee.Play(ctx, from, mover)
	if err == nil { // the game is over, and the program should say so
		_, err = mover(ctx, end)
	}
	if errors.Is(err, errPlayedEnough) {
		err = ctx.Err()
	}
	for _, s := range c.found[before:] {
		if s.from != nil && err == nil { // a new player may go wrong there too
			_, err = c.ask(ctx, s.truth, nil)
		}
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

func (c *checker) note(kind results.AdviceKind, format string, args ...any) {
	c.notes = append(c.notes, results.Advice{Kind: kind, Detail: fmt.Sprintf(format, args...)})
}

func (c *checker) noted(kind results.AdviceKind) bool {
	return slices.ContainsFunc(c.notes, func(n results.Advice) bool { return n.Kind == kind })
}

func (c *checker) leaveOut(what string) {
	if !slices.Contains(c.leftOut, what) {
		c.leftOut = append(c.leftOut, what)
	}
}

func (c *checker) result(ctx context.Context) *results.PlayCheck {
	c.excuseTies()
	r := &results.PlayCheck{
		Depths: slices.Sorted(slices.Values(c.tried)), Checked: len(c.asked), TooFew: !c.thorough && len(c.asked) > 0 && len(c.found) == 0,
		Faults: []results.Fault{}, Notes: append([]results.Advice{}, c.notes...), Passed: []results.FaultKind{}, NotChecked: append([]string{}, c.leftOut...),
	}
	if n := len(c.slow); n > 0 {
		r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s passed the limits, such as %v for each", human.Plural(n, "search"), c.Limit))
	}
	if c.skipped > 0 {
		r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s would have taken too long", human.Plural(c.skipped, "position")))
	}
	for _, kind := range results.FaultKinds {
		switch f, found := c.simplest(ctx, kind); {
		case found:
			r.Faults = append(r.Faults, f)
		case r.TooFew: // so nothing can be said to have passed
		case c.lookedAt[kind]:
			r.Passed = append(r.Passed, kind)
		case c.unchecked[kind] != "":
			r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s, as %s", kind, c.unchecked[kind]))
		case kind == results.MissedWin && r.Checked > 0:
			r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s, as it played no position with a win or a loss short of the cutoff", kind))
		}
	}
	return r
}
