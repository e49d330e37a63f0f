package gametest_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/game/gametest"
)

// pile is a game in which each side takes one to three stones, and moves again
// after taking three. It has most optional interfaces. fault names a way to break it.
type pile struct {
	fault string
	calls int
}

type position struct {
	stones int
	mover  game.Side
}

var start = position{stones: 25}

// enter lets any method panic or change its position, some way into the game.
func (g *pile) enter(method string, p *position) {
	if g.fault == "" || p.stones != 20 {
		return
	}
	switch g.fault {
	case method + " panics":
		panic("on purpose")
	case method + " changes":
		p.stones++
	}
}

// wavers returns 1 on every other call if the game has the given fault, and otherwise 0.
func (g *pile) wavers(fault string) int {
	if g.fault != fault {
		return 0
	}
	g.calls++
	return g.calls % 2
}

func (g *pile) Successors(dst []position, p *position) []position {
	from, held := *p, len(dst)
	g.enter("Successors", p)
	if g.fault == "overwrites" {
		dst = dst[:0]
	}
	for take := 1; take <= min(3, from.stones); take++ {
		mover := from.mover.Other()
		if take == 3 && !strings.HasPrefix(g.fault, "EvaluateUntil") {
			mover = from.mover
		}
		dst = append(dst, position{from.stones - take, mover})
	}
	if g.wavers("shuffles") == 1 {
		slices.Reverse(dst[held:])
	}
	return dst
}

func (g *pile) Outcome(p *position) game.Outcome {
	g.enter("Outcome", p)
	switch {
	case p.stones > 0 || g.fault == "never ends":
		return game.Ongoing
	case g.fault == "fifth outcome":
		return 4
	}
	return game.Loss
}

func (g *pile) Mover(p *position) game.Side {
	g.enter("Mover", p)
	if g.fault == "third side" {
		return p.mover + 1
	}
	return p.mover
}

func (g *pile) Alternates() bool {
	return g.fault == "alternates" || strings.HasPrefix(g.fault, "EvaluateUntil")
}

func (g *pile) Hash(p *position) uint64 {
	g.enter("Hash", p)
	switch g.fault {
	case "hash without side":
		return game.Mix(uint64(p.stones))
	case "hash without board":
		return game.Mix(uint64(p.mover))
	case "hash of the evaluation":
		return game.Mix(uint64(p.stones%5)<<1 | uint64(p.mover))
	}
	return game.Mix(uint64(p.stones)<<1|uint64(p.mover)) + uint64(g.wavers("hash wavers"))
}

func (g *pile) Evaluate(p *position) game.Value {
	g.enter("Evaluate", p)
	if g.fault == "too large" {
		return game.Won
	}
	return game.Value(p.stones%5 + g.wavers("evaluation wavers"))
}

func (g *pile) EvaluateUntil(values []game.Value, siblings []position, floor game.Value) int {
	if g.fault == "EvaluateUntil goes on" {
		floor = game.Unscored - 1
	}
	return game.EvaluateEach(values, siblings, floor, func(p *position) game.Value {
		g.enter("EvaluateUntil", p)
		switch {
		case p.stones == 0 && g.fault != "EvaluateUntil scores the end":
			return game.Unscored
		case g.fault == "EvaluateUntil differs":
			return 9
		}
		return g.Evaluate(p)
	})
}

func (g *pile) Count(siblings []position) (n uint64) {
	for i, p := range siblings {
		g.enter("Count", &siblings[i])
		n += uint64(min(3, p.stones) + g.wavers("miscounts"))
	}
	return n
}

func (g *pile) Drawn(p *position, _ []position) bool {
	g.enter("Drawn", p)
	return false
}

func (g *pile) Forcing(p *position) bool {
	g.enter("Forcing", p)
	return false
}

func (g *pile) Hint(_ []game.Hint, _ *position, children []position) { g.enter("Hint", &children[0]) }

func (g *pile) Format(p *position) string {
	g.enter("Format", p)
	if g.fault == "two lines" {
		return "a\nb"
	}
	return fmt.Sprintf("%d %s", p.stones, p.mover)
}

func (g *pile) Moves(p *position) []string {
	g.enter("Moves", p)
	names := []string{"one", "two", "three"}
	if name, found := strings.CutPrefix(g.fault, "names a move "); found {
		names[1] = name
	}
	if g.fault == "names too many" {
		return names
	}
	return names[:min(3, p.stones)]
}

func (g *pile) ParseMove(p *position, text string) ([]int, error) {
	g.enter("ParseMove", p)
	move := slices.Index(g.Moves(p), text)
	switch {
	case g.fault == "parses all as the first":
		return []int{0}, nil
	case move < 0 && g.fault != "parses anything", g.fault == "parses nothing":
		return nil, errors.New("no such move")
	}
	return []int{move}, nil
}

func check(fault string) error {
	g := &pile{fault: fault}
	return gametest.CheckGame(g, g, start)
}

func TestASoundGamePasses(t *testing.T) {
	for _, fault := range []string{"", "EvaluateUntil is used, and sound"} {
		if err := check(fault); err != nil {
			t.Error(err)
		}
	}
}

func TestCheckGameNamesEachFault(t *testing.T) {
	faults := map[string]string{
		"overwrites":                   "must append",
		"shuffles":                     "two calls of Successors differ",
		"never ends":                   "0 successors and Outcome is Ongoing",
		"fifth outcome":                "the Outcome is 4",
		"third side":                   "the Mover is 2",
		"alternates":                   `^after the moves "three", in the position "22 dark": dark moves twice running`,
		"hash without side":            `same Hash as "\d+ \w+", where the other side is to move`,
		"hash without board":           "same Hash .* the evaluation differs",
		"hash of the evaluation":       "same Hash .* the moves or the outcome differ",
		"hash wavers":                  "two calls of Hash differ",
		"too large":                    `^at the start, in the position "25 dark": .* past MaxEvaluation`,
		"evaluation wavers":            "two calls of Evaluate differ",
		"EvaluateUntil goes on":        "EvaluateUntil stops at",
		"EvaluateUntil scores the end": "must give Unscored",
		"EvaluateUntil differs":        "gives 9, but Evaluate gives 4",
		"miscounts":                    "Count gives",
		"two lines":                    "must be one line",
		"names too many":               "Moves names 3",
		"names a move one":             `two names from Moves are "one"`,
		"names a move take two":        "must be one word",
		"names a move 1,1":             "must be one word",
		"names a move ":                "must be one word",
		"parses all as the first":      `reads "two" as \[0\], but it is move 1`,
		"parses anything":              "must return an error",
		"parses nothing":               `refuses "one"`,
	}
	for method := range strings.FieldsSeq("Successors Outcome Mover Hash Evaluate EvaluateUntil Count Drawn Forcing Hint Format Moves ParseMove") {
		faults[method+" panics"] = `^after the moves "[a-z ]+".*: ` + method + `( of ".*")? panicked at .*contract_test.go:\d+: on purpose$`
		faults[method+" changes"] = ": " + method + `( of ".*")? changes a position`
	}
	for fault, want := range faults {
		if err := check(fault); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%s: got %v, want an error that matches %s", fault, err, want)
		}
	}
}

// rolled is a [game.Roller] whose games all end as it says.
type rolled struct {
	game.Game[position]
	outcome game.Outcome
}

func (g rolled) Roll(*position, *game.Dice) game.Outcome { return g.outcome }

func TestARollMustEndTheGame(t *testing.T) {
	g := &pile{}
	for outcome, want := range map[game.Outcome]string{game.Ongoing: "Roll gives Ongoing", 4: "Roll gives 4"} {
		if err := gametest.CheckGame(rolled{g, outcome}, g, start); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := gametest.CheckGame(rolled{g, game.Win}, g, start); err != nil {
		t.Error(err)
	}
}

func TestWithoutANotationMovesAreNamedByIndex(t *testing.T) {
	g := &pile{fault: "third side"}
	err := gametest.CheckGame(struct{ game.Game[position] }{g}, g, start)
	if err == nil || !strings.HasPrefix(err.Error(), "after the moves with indexes [0]: the Mover") {
		t.Error(err)
	}
}

// switches is a game whose positions hold a slice. A move turns on the first that is off.
type switches struct{ shares bool }

type row struct{ on []bool }

func (g switches) Successors(dst []row, p *row) []row {
	next, off := *p, slices.Index(p.on, false)
	if off < 0 {
		return dst
	}
	if !g.shares {
		next.on = slices.Clone(next.on)
	}
	next.on[off] = true
	return append(dst, next)
}

func (switches) Outcome(p *row) game.Outcome {
	if slices.Contains(p.on, false) {
		return game.Ongoing
	}
	return game.Draw
}

func (switches) Mover(*row) game.Side     { return game.Dark }
func (switches) Evaluate(*row) game.Value { return 0 }

func TestAChangeThroughASharedSliceIsFound(t *testing.T) {
	for _, g := range []switches{{shares: false}, {shares: true}} {
		err := gametest.CheckGame(g, g, row{make([]bool, 3)})
		if (err != nil) != g.shares || g.shares && !strings.Contains(err.Error(), "shares its slices") {
			t.Errorf("%+v: %v", g, err)
		}
	}
	meddles := game.EvaluatorFunc[row](func(p *row) game.Value {
		p.on[0], p.on[1] = true, false
		return 0
	})
	if err := gametest.CheckGame(switches{}, meddles, row{make([]bool, 3)}); err == nil || !strings.Contains(err.Error(), "other than Successors") {
		t.Errorf("an evaluation that changes the slice: %v", err)
	}
}
