package fanorona

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/movetext"
)

const pass = "pass"

// ambiguousError is returned for a step that could capture in two ways and is not
// marked A or W.
type ambiguousError struct {
	// Step is such as "d2-e3".
	Step string
}

func (e *ambiguousError) Error() string {
	return fmt.Sprintf("%s captures by approach or by withdrawal: write %[1]sA or %[1]sW", e.Step)
}

// Question implements [game.Ambiguity].
func (e *ambiguousError) Question() string {
	return e.Step + " can capture by approach or by withdrawal. Which (a or w)?"
}

// Settle implements [game.Ambiguity].
func (e *ambiguousError) Settle(move, answer string) (string, bool) {
	_, to, _ := strings.Cut(e.Step, "-")
	at := regexp.MustCompile(`(?i)(` + regexp.QuoteMeta(to) + `)(\D|$)`).FindStringSubmatchIndex(move) // a chain enters a point only once
	if at == nil || !slices.Contains([]string{"a", "w", "approach", "withdrawal"}, answer) {
		return move, false
	}
	end := at[3]
	return move[:end] + answer[:1] + move[end:], true
}

// Format implements [game.Notation]. It shows the stones and the side to move;
// a captor in mid-turn and earlier paikas can be named only by moves.
func (g *Game) Format(p *Position) string {
	return game.NewBoard(g.size, p.turn.mover(), func(c game.Cell) game.Stone {
		switch point := uint64(1) << g.point(c); {
		case p.own&point != 0:
			return game.StoneOf(p.turn.mover())
		case p.foe&point != 0:
			return game.StoneOf(p.turn.mover().Other())
		}
		return game.Empty
	}).String()
}

// step is one legal step from a position, as the notation sees it.
type step struct {
	from, to uint8
	mark     string // "A" for approach, "W" for withdrawal, empty for a paika
	after    Position
}

// steps lists the steps from p in the order of its successors, without the pass.
func (g *Game) steps(p *Position) []step {
	var steps []step
	addCaptures := func(at uint8, ways captures) {
		for ; ways != 0; ways &= ways - 1 {
			way, mark := ways.first(), "A"
			if way >= withdrawal {
				mark = "W"
			}
			steps = append(steps, step{at, g.captures[at][way].to, mark, g.captured(p, at, way)})
		}
	}
	if p.turn.onward() != 0 {
		addCaptures(p.turn.captor(), p.turn.onward())
		return steps
	}
	for captors := g.captors(p.own, p.foe); captors != 0; captors &= captors - 1 {
		addCaptures(lowest(captors), g.firstCaptures(p, lowest(captors)))
	}
	if steps == nil {
		for _, q := range g.appendPaikas(nil, p) {
			steps = append(steps, step{from: lowest(p.own &^ q.foe), to: lowest(q.foe &^ p.own), after: q})
		}
	}
	return steps
}

func (g *Game) name(point uint8) string { return g.size.Name(g.cell(point)) }

// suffix is what s adds to the name of a move.
func (g *Game) suffix(s step) string { return "-" + g.name(s.to) + s.mark }

// Moves implements [game.Notation]. A paika is "d2-e3", and a chain of an
// approach and a withdrawal is "d2-e3A-f4W".
func (g *Game) Moves(p *Position) []string {
	var names []string
	for _, s := range g.steps(p) {
		names = g.appendNames(names, g.name(s.from), s)
	}
	if p.turn.onward() != 0 && !g.rules.NoPass {
		names = append(names, pass)
	}
	return names
}

// appendNames names every ply that goes on from prefix by step s.
func (g *Game) appendNames(names []string, prefix string, s step) []string {
	name := prefix + g.suffix(s)
	if g.rules.Steps || s.after.turn.onward() == 0 {
		return append(names, name)
	}
	if !g.rules.NoPass {
		names = append(names, name)
	}
	for _, next := range g.steps(&s.after) {
		names = g.appendNames(names, name, next)
	}
	return names
}

// ParseMove implements [game.Notation]. The A or W may be left out where only
// one is possible, and so may the hyphens between points. A chain may end in "-pass".
// If a ply is a step, a chain is several plies.
func (g *Game) ParseMove(p *Position, text string) ([]int, error) {
	parts := movetext.Split(text)
	passes := strings.EqualFold(parts[len(parts)-1], pass)
	if passes {
		parts = parts[:len(parts)-1]
	}
	steps, err := g.parseSteps(p, parts)
	if err != nil {
		return nil, err
	}
	end := p
	if len(steps) > 0 {
		end = &steps[len(steps)-1].after
	}
	switch inTurn := end.turn.onward() != 0; {
	case passes && !inTurn:
		return nil, errors.New("only a captor that could go on may pass")
	case inTurn && g.rules.NoPass && (passes || !g.rules.Steps):
		return nil, fmt.Errorf("the captor on %s can go on, and these rules forbid a pass", g.name(end.turn.captor()))
	}
	if !g.rules.Steps {
		name := g.name(steps[0].from)
		for _, s := range steps {
			name += g.suffix(s)
		}
		return []int{slices.Index(g.Moves(p), name)}, nil
	}
	var plies []int
	for i, s := range steps {
		plies = append(plies, slices.Index(g.steps(p), s))
		p = &steps[i].after
	}
	if passes {
		plies = append(plies, len(g.steps(p)))
	}
	return plies, nil
}

// parseSteps reads the point that a stone starts from and those it steps to.
func (g *Game) parseSteps(p *Position, parts []string) ([]step, error) {
	if len(parts) == 0 {
		return nil, nil
	}
	from, err := g.size.ParseCell(parts[0])
	if err != nil {
		return nil, err
	}
	if len(parts) == 1 {
		return nil, errors.New("a move needs two points, as in d2-e3")
	}
	steps := make([]step, len(parts)-1)
	for i, part := range parts[1:] {
		if i > 0 && p.turn.onward() == 0 {
			return nil, fmt.Errorf("the turn ends on %s", g.size.Name(from))
		}
		steps[i], err = g.parseStep(p, g.point(from), part)
		if err != nil {
			return nil, err
		}
		p, from = &steps[i].after, g.cell(steps[i].to)
	}
	return steps, nil
}

func (g *Game) parseStep(p *Position, from uint8, text string) (step, error) {
	mark := ""
	if last := len(text) - 1; last > 0 && strings.ContainsAny(text[last:], "AaWw") {
		text, mark = text[:last], strings.ToUpper(text[last:])
	}
	cell, err := g.size.ParseCell(text)
	if err != nil {
		return step{}, err
	}
	to := g.point(cell)
	found := slices.DeleteFunc(g.steps(p), func(s step) bool { return s.from != from || s.to != to })
	if len(found) == 0 {
		return step{}, g.whyIllegal(p, from, to)
	}
	name := g.name(from) + "-" + g.name(to)
	if mark == "" && len(found) > 1 {
		return step{}, &ambiguousError{name}
	}
	for _, s := range found {
		if mark == "" || mark == s.mark {
			return s, nil
		}
	}
	return step{}, fmt.Errorf("%s captures nothing by %s", name, map[string]string{"A": "approach", "W": "withdrawal"}[mark])
}

func (g *Game) whyIllegal(p *Position, from, to uint8) error {
	inTurn := p.turn.onward() != 0
	switch {
	case inTurn && from != p.turn.captor():
		return fmt.Errorf("only the captor on %s may go on", g.name(p.turn.captor()))
	case p.own>>from&1 == 0:
		return fmt.Errorf("%s has no stone on %s", p.turn.mover(), g.name(from))
	case g.joined[from]>>to&1 == 0:
		return fmt.Errorf("no line joins %s to %s", g.name(from), g.name(to))
	case (p.own|p.foe)>>to&1 != 0:
		return fmt.Errorf("%s is not empty", g.name(to))
	case !inTurn:
		return fmt.Errorf("%s must capture, as in %s", p.turn.mover(), g.Moves(p)[0])
	case p.trail>>to&1 != 0:
		return fmt.Errorf("the captor has already stood on %s in this turn", g.name(to))
	}
	for ways := g.firstCaptures(p, from); ways != 0; ways &= ways - 1 {
		if g.captures[from][ways.first()].to == to {
			return errors.New("a captor may not step in the same direction twice running")
		}
	}
	return fmt.Errorf("a captor may go on only by capturing, and %s-%s captures nothing", g.name(from), g.name(to))
}
