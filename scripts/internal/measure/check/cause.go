package check

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
)

// causeOf guesses at the bug from where a kind of fault was seen, and where it was not. s is the simplest of all.
func (c *checker) causeOf(s sighting, all []sighting) string {
	if s.from != nil {
		return "A new player gets such positions right, so something is kept from an earlier move: a best move or a bound that is not reset, or a cache that ignores the depth or the side."
	}
	if cause := c.causeByTheme(s, all); cause != "" {
		return cause
	}
	const telling = 5
	if len(all) >= telling && !slices.ContainsFunc(all, func(other sighting) bool { return other.Mover() != s.Mover() }) {
		return fmt.Sprintf("It goes wrong only as %s, so a colour is probably fixed in the code where the player's own side is meant.", s.Mover())
	}
	switch s.kind {
	case results.Crash:
		return "Look at what the search assumes on that line, and this position does not have."
	case results.Illegal:
		if givesNoMove(s.Sample) {
			return "The search can end with no move chosen, or takes a position that has a move for a finished one."
		}
		return "The move may be one from deeper in the search or for the other side, or the search may change a board that it still needs."
	case results.Differs:
		return "If they have the same evaluation and order, pruning changed the choice: a bound is wrong, or the root takes a later move whose value is only a bound, with >= in place of >."
	default:
		return c.causeOfMiss(s, all)
	}
}

func (c *checker) causeByTheme(s sighting, all []sighting) string {
	only := func(kinds ...themeKind) bool {
		return !slices.ContainsFunc(all, func(other sighting) bool { return !slices.Contains(kinds, other.theme().kind) })
	}
	switch {
	case s.kind == results.WrongDepth && s.Reach.Deepest > s.depth:
		return "The move at the root is probably not counted as a ply, or the test for the cutoff has > where it needs >=."
	case s.kind == results.WrongDepth:
		return "The depth is probably counted twice or from the wrong start, or the cutoff that the constructor is given is not used."
	case s.PassedLimit():
		return "A loop or a recursion probably has no way out in such a position."
	case s.kind == results.MissedWin || s.kind == results.Differs:
	case only(finished):
		return "The search assumes that there is a move; with none, it should say so."
	case only(finished, lost) && (s.kind == results.Crash || givesNoMove(s.Sample)):
		return "When every move loses, none beats the value that the best starts at, so none is chosen; start with the first move."
	}
	return ""
}

// causeOfMiss compares the wins and losses that were missed with those that were seen.
func (c *checker) causeOfMiss(s sighting, all []sighting) string {
	missed, telling := 0, 0
	for _, a := range c.asked {
		if a.index >= 0 && a.wrongShare() > 0 {
			telling++
			if a.wrong(a.index) {
				missed++
			}
		}
	}
	wins := slices.ContainsFunc(all, func(other sighting) bool { return other.missesWin(other.index) })
	losses := slices.ContainsFunc(all, func(other sighting) bool { return other.blunders(other.index) })
	switch {
	case c.has(results.WrongDepth):
		return "It does not search to the depth that it is given, so mend that first."
	case len(all) > 1 && 5*missed > 4*telling:
		return "It nearly always takes the wrong move, so a sign is probably turned round: that of a finished game, or of a value that is passed up."
	case s.pliesToSee() == 1:
		return "It misses even a win in one move, so a finished game probably has the wrong sign or is not scored above every evaluation, or the root takes a later move whose value is only a bound."
	case s.pliesToSee() == 2 && (!wins || !losses):
		return "It walks into a loss in two plies, so having no move is probably not scored below every evaluation."
	case s.pliesToSee() == s.depth-1 && s.pliesToSee() > 3:
		return "It sees the nearer wins and losses, so it probably stops short of its cutoff, or prunes with a wrong bound."
	}
	return "It sees a win in one move, so look below the root: at who maximises, at the bounds that are passed down, and at the test for a cut."
}
