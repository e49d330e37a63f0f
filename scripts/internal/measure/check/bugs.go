package check

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
)

// knownBugs are the models that a faulty program's moves are compared with. Bugs that play alike share a cause.
var knownBugs = []struct {
	cause  string
	models []model
}{
	{"starts its best value at 0, so that no worse value is ever passed up; start it below every score when maximising, and above when minimising",
		[]model{{own: fromZero, other: fromZero}, {root: fromZero, own: fromZero, other: fromZero}, {own: fromZero}, {other: fromZero}}},
	{"passes up the value of the last child that it tried; keep the best so far, with max or min",
		[]model{{own: lastOnly, other: lastOnly}, {own: lastOnly}, {other: lastOnly}}},
	{"stops after the first move of a position below the root: a return is inside the loop, or the test for a cut is always true, as with alpha and beta swapped",
		[]model{{own: firstOnly, other: firstOnly}, {own: firstOnly}, {other: firstOnly}}},
	{"never passes the turn, so that the same side moves again and again; give the recursion the other side",
		[]model{{turn: staysWithOther}, {turn: staysWithOwn}, {turn: onlyOwnMoves}, {turn: onlyOtherMoves}}},
	{"always plays its first move: a return is inside the loop at the root, or no value there ever counts as better",
		[]model{{root: firstOnly}}},
	{"always plays its last move: the best value at the root is never updated, or a bound is taken for a tie, with >= in place of >",
		[]model{{root: lastOnly}}},
	{"takes a later move at the root whose value is only a bound; compare with > in place of >=",
		[]model{{root: lastOfBest}}},
	{"takes the worst move at the root: the comparison or the sign of the value is turned round there",
		[]model{{root: reversed}}},
	{"plays to lose: a finished game has the wrong sign, or max and min are swapped throughout",
		[]model{{winIsLoss: true, lossIsWin: true}}},
	{"mixes up the sides below the root: it maximises where it should minimise, does not turn round a value that is passed up, or scores a finished game for the wrong side",
		[]model{
			{other: reversed}, {own: reversed}, {own: reversed, other: reversed}, {winIsLoss: true}, {lossIsWin: true},
			{other: reversed, winIsLoss: true}, {own: reversed, lossIsWin: true},
		}},
	// Any number of bugs lose sight of the deeper plies. A model is evidence only if it says more than that.
	{"", []model{{short: 1}, {short: 2}, {short: 3}}},
}

// fit is how well a model, written in one style, accounts for a program's moves.
type fit struct {
	model
	cause string
	// compared counts the positions, and misses those where the model could not have played the program's move.
	compared, misses int
	// explained counts the program's wrong moves that the model could have played, and foretold those where it had no right one.
	explained, foretold int
	// wrongMoves counts all that there were to play, and allowed those that the model could have played.
	wrongMoves, allowed int
	// score is the log-likelihood of the moves. A model that allows fewer moves gains more by each that it gets right.
	score float64
}

// mostMisses allows for evaluations that are unlike any that a model was tried with.
const mostMisses = 1

func (f *fit) add(a asked, possible []int) {
	const chanceOfMiss = 0.002
	f.compared++
	for i := range a.values {
		if a.wrong(i) {
			f.wrongMoves++
			if slices.Contains(possible, i) {
				f.allowed++
			}
		}
	}
	if !slices.Contains(possible, a.index) {
		f.misses++
		f.score += math.Log(chanceOfMiss)
		return
	}
	f.score -= math.Log(float64(len(possible)))
	if a.wrong(a.index) {
		f.explained++
	}
	if every(possible, a.wrong) {
		f.foretold++
	}
}

// holds asks that the model could have been shown wrong: that it had to make some of the program's
// mistakes, or allows so few that those of another bug would hardly all be among them.
func (f *fit) holds() bool {
	const fewestForetold, leastChance = 4, 1e-6
	chance := math.Pow(float64(f.allowed)/float64(f.wrongMoves), float64(f.explained))
	return f.misses <= f.explained/40 && (f.foretold >= fewestForetold || chance < leastChance)
}

// bugThatFits returns the cause whose model plays as the program did, right and wrong, and far
// more likely so than that of any other. It returns "" if there is none.
func (c *checker) bugThatFits(ctx context.Context) string {
	const mostWork, clearLead, hopelessLag = 40_000, 5, 25
	var fits []*fit
	for _, bug := range knownBugs {
		for _, m := range bug.models {
			for _, m.style = range styles() {
				if m.prunes || m.turn == 0 { // pruning does not change their moves
					fits = append(fits, &fit{model: m, cause: bug.cause})
				}
			}
		}
	}
	searches := slices.DeleteFunc(slices.Clone(c.asked), func(a asked) bool { return a.index < 0 || len(a.values) < 2 || isOpening(a.State) })
	// Small positions cost least, and wrong moves tell most.
	price := func(a asked) uint64 {
		if a.wrong(a.index) {
			return a.size
		}
		return 3 * a.size
	}
	slices.SortStableFunc(searches, func(a, b asked) int { return cmp.Compare(price(a), price(b)) })
	var work uint64
	start := c.Clock.Now()
	for _, a := range searches {
		if work += a.size; work > mostWork || ctx.Err() != nil {
			break
		}
		root := newNode(a.State)
		for _, f := range fits {
			f.add(a, f.possibleMoves(root, a.depth))
		}
		fits = slices.DeleteFunc(fits, func(f *fit) bool { return f.misses > mostMisses })
		if len(fits) == 0 {
			return ""
		}
		slices.SortStableFunc(fits, func(a, b *fit) int { return cmp.Compare(b.score, a.score) })
		// Passing the turn is slow, as each position has to be set up anew. So those models have only so long to take the lead.
		leader, late := fits[0], c.Clock.Since(start) > c.Time/20
		if late && leader.turn != 0 {
			break
		}
		fits = slices.DeleteFunc(fits, func(f *fit) bool { return f.score < leader.score-hopelessLag || late && f.turn != 0 })
	}
	best := fits[0]
	if best.cause == "" || !best.holds() || slices.ContainsFunc(fits, func(f *fit) bool { return f.cause != best.cause && f.score > best.score-clearLead }) {
		return ""
	}
	return fmt.Sprintf("On %d of %d positions it plays like a search that %s.", best.compared-best.misses, best.compared, best.cause)
}
