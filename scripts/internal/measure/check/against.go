package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// compare has the other player search the position too.
func (c *checker) compare(ctx context.Context, a asked) error {
	if c.unchecked[results.Differs] != "" || len(a.values) < 2 || c.anyTie && isOpening(a.State) {
		return nil
	}
	r := c.request(a.State, a.depth)
	other, err := c.askOther(ctx, r)
	if err != nil || other.PassedLimit() {
		return err
	}
	index, illegal := a.indexOf(other.Move)
	if illegal != nil {
		if !c.lookedAt[results.Differs] && a.theme().kind == ordinary {
			c.unchecked[results.Differs] = strings.TrimSuffix("the other player gave no legal move: "+other.Detail, ": ")
		}
		return nil
	}
	c.lookedAt[results.Differs] = true
	if index == a.index {
		return nil
	}
	if c.anyTie && c.otherTakesImage(ctx, a) {
		c.ties++
		return nil
	}
	// So many seeds leave two players that toss a coin 1 chance in 65,000 of seeming not to.
	const seeds = 8
	for r.Seed = 1; r.Seed <= seeds && !c.has(results.Differs); r.Seed++ {
		own, errOwn := c.entry.Program.Search(ctx, r)
		others, errOthers := c.askOther(ctx, r)
		if err := errors.Join(errOwn, errOthers); err != nil || !own.Finished() || !others.Finished() {
			return err
		}
		if own.Move != a.Move || others.Move != other.Move {
			c.lookedAt[results.Differs], c.unchecked[results.Differs] = false, "a player chooses among its best moves at random"
			return nil
		}
	}
	c.sight(results.Differs, a, fmt.Sprintf("It played %s, and the other player %s. If they have the same evaluation and order of moves, pruning has changed the choice.", a.Move, other.Move)).right = []string{other.Move}
	return nil
}

// askOther names no class, as the other's file may well have one with the name of the player that is being checked.
func (c *checker) askOther(ctx context.Context, r runner.Request) (runner.Sample, error) {
	if len(c.Against.Traits().Searches) > 0 {
		r.Method.Algo = ""
	}
	return c.Against.Search(ctx, r)
}

// otherTakesImage reports whether the other player makes the program's move on some mirror image of the position.
// The images have their moves in other orders, so that shows the two moves to be tied.
func (c *checker) otherTakesImage(ctx context.Context, a asked) bool {
	const flipsRows, flipsColumns, transposes = 1, 2, 4
	for _, symmetry := range []int{flipsRows | flipsColumns, flipsColumns, flipsRows, 7, 6, 5, transposes} {
		reflect := func(b *game.Board) {
			was := slices.Clone(b.Stones)
			for i := range was {
				row, column := i/b.Width, i%b.Width
				if symmetry&flipsRows != 0 {
					row = b.Height - 1 - row
				}
				if symmetry&flipsColumns != 0 {
					column = b.Width - 1 - column
				}
				if symmetry&transposes != 0 && b.Width == b.Height {
					row, column = column, row
				}
				b.Stones[i] = was[row*b.Width+column]
			}
		}
		image, wanted := redrawn(a.State, reflect), redrawn(a.After(a.index), reflect)
		if image == nil || wanted == nil {
			continue
		}
		other, _ := c.askOther(ctx, c.request(image, a.depth)) // any error leaves it with no move
		if after, err := other.Play(image); err == nil && after.Position() == wanted.Position() {
			return true
		}
	}
	return false
}

// excuseTies drops the differences if they are few beside those that were shown to be ties, since no image shows every tie.
func (c *checker) excuseTies() {
	const tiesForEach = 8
	differs := func(s sighting) bool { return s.kind == results.Differs }
	if c.ties > 0 && lo.CountBy(c.found, differs) <= 1+c.ties/tiesForEach {
		c.found = slices.DeleteFunc(c.found, differs)
	}
}
