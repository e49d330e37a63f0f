package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// asked is one search by the program.
type asked struct {
	truth
	runner.Sample
	// from is where the game began in which this was a later move, or nil if the player was new.
	from catalog.State
	// index is that of the move, or -1 if it is not one of the position's.
	index int
}

func (c *checker) request(s catalog.State, depth int) runner.Request {
	r := c.entry.From(s).Request(depth, c.Limit)
	r.Uncounted = true
	return r
}

// ask has the program search, and notes what is wrong with its answer. from is as for [asked].
func (c *checker) ask(ctx context.Context, t truth, from catalog.State) (a asked, err error) {
	a = asked{truth: t, index: -1}
	r := c.request(t.State, t.depth)
	if from != nil && from.Ply() < t.Ply() {
		a.from, r.Continues = from, true
	}
	a.Sample, err = c.entry.Program.Search(ctx, r)
	switch {
	case err != nil:
		return a, err
	case a.PassedLimit():
		c.slow = append(c.slow, a)
		return a, nil
	case a.Fault == runner.Crashed: // figures that will not do are not the business of this check
		c.sight(results.Crash, a, "It failed: "+a.Detail+".")
	default:
		err = c.judge(ctx, &a)
	}
	c.asked, c.lookedAt[results.Crash] = append(c.asked, a), true
	return a, err
}

// noMove is the ways in which programs say that they have none.
var noMove = []string{"", "-", "[]", "none", "(none)", "null", "nil"}

func givesNoMove(a runner.Sample) bool { return slices.Contains(noMove, strings.ToLower(a.Move)) }

func (c *checker) judge(ctx context.Context, a *asked) (err error) {
	c.lookedAt[results.Illegal] = true
	switch {
	case len(a.values) == 0 && !givesNoMove(a.Sample):
		c.sight(results.Illegal, *a, fmt.Sprintf("It played %.40s, though the game is over.", a.Move))
		return nil
	case len(a.values) == 0:
		return nil
	case givesNoMove(a.Sample):
		c.sight(results.Illegal, *a, fmt.Sprintf("It gave no move, though it has %d.", len(a.values)))
		return nil
	}
	a.index, err = a.indexOf(a.Move)
	if err != nil {
		c.sight(results.Illegal, *a, fmt.Sprintf("It played %.40s, which is not a legal move.", a.Move))
		return nil
	}
	if a.index < 0 || c.unchecked[results.MissedWin] != "" || a.wrongShare() == 0 || c.playsByRote(a.State) {
		return nil
	}
	c.lookedAt[results.MissedWin] = true
	if !c.traits.TakesHistory && a.wrong(a.index) {
		a.truth, err = c.withoutHistory(ctx, a.truth)
	}
	switch {
	case err != nil || len(a.values) == 0:
	case a.missesWin(a.index):
		c.sight(results.MissedWin, *a, fmt.Sprintf("It could force a win in %s, but played %s, which has none within %d.", human.Plies(a.soonestWin()), a.Move, a.depth))
	case a.blunders(a.index):
		c.sight(results.MissedWin, *a, fmt.Sprintf("It played %s, which loses in %s, where another move does not lose within %d.", a.Move, human.Plies(a.losesIn(a.index)), a.depth))
	}
	return err
}

// playsByRote reports whether the program's form has it play in s with no search.
func (c *checker) playsByRote(s catalog.State) bool {
	return s.Ply() < c.traits.UnsearchedPlies && s.Setup().Position == ""
}

// withoutHistory is the truth for a program that is told the board but not the moves that a draw may depend on.
func (c *checker) withoutHistory(ctx context.Context, t truth) (truth, error) {
	if t.InMidTurn() { // a capture has just put an end to all that history
		return t, nil
	}
	setup := t.Setup()
	setup.Position, setup.Moves = t.Position(), ""
	bare, err := setup.Open()
	if err != nil {
		return t, err
	}
	told, err := c.oracle.truthOf(ctx, bare, t.depth)
	told.State = t.State
	return told, err
}

// tryOut makes sure that a program that writes its own moves plays this game, and says what it plays, before it is blamed for anything.
func (c *checker) tryOut(ctx context.Context) error {
	if !c.traits.WritesMoves {
		return nil
	}
	setup := c.entry.State.Setup()
	setup.Moves = "" // it may well be the given position in which the program has no move
	start, err := setup.Open()
	if err != nil {
		return err
	}
	var why error
	for _, s := range openings(start) {
		if s.Outcome() != game.Ongoing || s.InMidTurn() {
			continue
		}
		a, err := c.entry.Program.Search(ctx, c.request(s, 1))
		if err != nil {
			return err
		}
		switch _, illegal := s.Play(a.Move); {
		case a.PassedLimit():
			return nil
		case a.Fault == runner.Crashed && c.Unasked:
			why = errors.New(a.Detail)
		case a.Fault == runner.Crashed:
			return nil
		case a.Move == "" && c.traits.PrintsFigures:
			why = errors.New(`it prints no line such as "move: ` + s.Moves()[0] + `"`)
		case illegal != nil && c.Unasked:
			why = fmt.Errorf("its moves, such as %.40q, are not written as those of %s are", a.Move, setup.Game)
		default:
			return nil
		}
	}
	if why != nil {
		return uncheckableError{why}
	}
	return nil
}
