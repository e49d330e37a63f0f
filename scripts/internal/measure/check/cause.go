package check

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/results"
)

// causeOf names the bug behind all the sightings of one kind, of which s is the simplest.
// It returns "" unless they are evidence of that bug and no other.
func (c *checker) causeOf(ctx context.Context, s sighting, all []sighting) string {
	const sameSide = 12 // by chance, 1 time in 2,000
	switch {
	case s.kind == results.WrongDepth || s.kind == results.Differs:
		return s.cause
	case s.from != nil && len(all) > 1: // once could be the luck of a random tie-break
		return "Something is kept from an earlier move: a best move or a bound that is not reset, or a cache that ignores the depth or the side."
	case s.from != nil:
		return ""
	case len(all) >= sameSide && every(all, func(other sighting) bool { return other.Mover() == s.Mover() }):
		return fmt.Sprintf("It goes wrong only as %s, so a colour is fixed in the code where the player's own side is meant.", s.Mover())
	case s.kind == results.MissedWin:
		return c.causeOfMiss(ctx, all)
	case s.kind == results.Illegal:
		return cmp.Or(causeByShape(all), c.causeByTheme(all), causeByOrigin(all))
	}
	return c.causeByTheme(all)
}

func every[T any](all []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !holds(one) })
}

const (
	numberText = `[-+]?(?:\d[\d.e+-]*|inf)`
	moveText   = `(?:[\[('"].*|None)`
)

var valueAndMove = regexp.MustCompile(`^[(\[](?:` + numberText + `, ` + moveText + `|` + moveText + `, ` + numberText + `)[)\]]$`)

// causeByShape goes by what the program returned in place of a move.
func causeByShape(all []sighting) string {
	isNumber := func(text string) bool {
		_, err := strconv.ParseFloat(strings.TrimPrefix(text, "the number "), 64) // as the Python bridge has it
		return err == nil
	}
	switch {
	case every(all, func(s sighting) bool { return valueAndMove.MatchString(s.Move) }):
		return "It returns the score and the move as a pair, where the move alone is wanted."
	case every(all, func(s sighting) bool { return isNumber(s.Move) && !slices.ContainsFunc(s.Moves(), isNumber) }) &&
		!every(all, func(s sighting) bool { return s.Move == all[0].Move }):
		return "It returns a number, such as the score of the best move, where the move itself is wanted."
	}
	return ""
}

// causeByTheme goes by the positions in which the program fails to choose, beside those in which it does not.
func (c *checker) causeByTheme(all []sighting) string {
	const fewest = 3
	failed, chose := map[themeKind]int{}, map[themeKind]int{}
	for _, s := range all {
		failed[s.theme().kind]++
	}
	for _, a := range c.asked {
		if a.index >= 0 {
			chose[a.theme().kind]++
		}
	}
	unfinished := slices.DeleteFunc(slices.Clone(all), func(s sighting) bool { return len(s.values) == 0 })
	switch {
	case chose[winToFind] < fewest:
	case len(unfinished) == 0:
		return "It goes wrong only once the game is over, so it assumes that there is a move; with none, it should say so."
	case failed[lost] < max(fewest, chose[lost]) || !every(unfinished, func(s sighting) bool { return s.Move == unfinished[0].Move }):
	case failed[lost] == len(unfinished):
		return "When every move loses, none beats the value that the best starts at, so it is left with a placeholder for a move; start with the first legal one."
	case all[0].kind == results.Illegal && failed[winToFind] == 0 && chose[lossToAvoid] >= fewest:
		return "It has a move only when it stands well, so the best value starts too high, such as at 0; start it below every score."
	}
	return ""
}

// causeByOrigin looks for where the illegal moves would have been legal.
func causeByOrigin(all []sighting) string {
	const fewest, plies = 8, 3
	all = slices.DeleteFunc(slices.Clone(all), func(s sighting) bool { return len(s.values) == 0 })
	switch {
	case len(all) < fewest:
	case every(all, func(s sighting) bool { return comesUp(s.Move, redrawn(s.State, passTurn), 0) }):
		return "Each of them is a move of the other side, so it makes the moves of the wrong colour at the root."
	case every(all, func(s sighting) bool { return comesUp(s.Move, s.State, min(s.depth-1, plies)) }):
		return "Each of them is a move from deeper in the search, so the recursion overwrites the best move, or changes a board that is still needed."
	}
	return ""
}

// comesUp reports whether a move is legal in s, which may be nil, or within some plies of it.
func comesUp(move string, s catalog.State, plies int) bool {
	if s == nil {
		return false
	}
	for i, legal := range s.Moves() {
		if legal == move || plies > 0 && comesUp(move, s.After(i), plies-1) {
			return true
		}
	}
	return false
}

func (c *checker) causeOfMiss(ctx context.Context, all []sighting) string {
	i := slices.IndexFunc(c.found, func(s sighting) bool { return s.kind == results.WrongDepth })
	if i >= 0 && every(all, func(s sighting) bool {
		return s.pliesToSee() >= c.found[i].Reach.Deepest && !c.found[i].Reach.PastCutoff
	}) {
		return "All that it misses lies as far off as it looks, or further, so mend the depth first."
	}
	return c.bugThatFits(ctx)
}
