package promises

// This is examples/othello as release 721d323 had it, less its comments. It is never edited.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

const minSide, maxSide = 4, 8

type position struct {
	discs [maxSide][maxSide]game.Stone
	mover game.Side
}

func (p *position) at(c game.Cell) game.Stone        { return p.discs[c.Row][c.Col] }
func (p *position) set(c game.Cell, disc game.Stone) { p.discs[c.Row][c.Col] = disc }

type othello struct {
	size  game.Size
	cells []game.Cell // row by row, which is the order of the moves
}

var directions = []game.Cell{
	{Row: -1, Col: -1}, {Row: -1}, {Row: -1, Col: 1},
	{Col: -1}, {Col: 1},
	{Row: 1, Col: -1}, {Row: 1}, {Row: 1, Col: 1},
}

func (g *othello) Successors(dst []position, p *position) []position {
	held := len(dst)
	for _, c := range g.cells {
		if g.canPlace(p, p.mover, c) {
			dst = append(dst, g.place(p, c))
		}
	}
	if len(dst) == held && g.hasPlacement(p, p.mover.Other()) {
		dst = append(dst, position{p.discs, p.mover.Other()})
	}
	return dst
}

func (g *othello) Outcome(p *position) game.Outcome {
	if g.hasPlacement(p, p.mover) || g.hasPlacement(p, p.mover.Other()) {
		return game.Ongoing
	}
	switch lead := g.discLead(p); {
	case lead > 0:
		return game.Win
	case lead < 0:
		return game.Loss
	}
	return game.Draw
}

func (*othello) Mover(p *position) game.Side { return p.mover }

func (*othello) Alternates() bool { return true }

func (g *othello) Hash(p *position) uint64 {
	var dark, light uint64
	for i, c := range g.cells {
		switch p.at(c) {
		case game.DarkStone:
			dark |= 1 << i
		case game.LightStone:
			light |= 1 << i
		case game.Empty:
		}
	}
	return game.Mix(game.Mix(game.Mix(dark)+light) + uint64(p.mover))
}

func (g *othello) outflanked(p *position, side game.Side, c, direction game.Cell) int {
	for run := 0; ; run++ {
		c = c.Step(direction, 1)
		if !g.size.Contains(c) || p.at(c) == game.Empty {
			return 0
		}
		if p.at(c) == game.StoneOf(side) {
			return run
		}
	}
}

func (g *othello) canPlace(p *position, side game.Side, c game.Cell) bool {
	if p.at(c) != game.Empty {
		return false
	}
	for _, direction := range directions {
		if g.outflanked(p, side, c, direction) > 0 {
			return true
		}
	}
	return false
}

func (g *othello) hasPlacement(p *position, side game.Side) bool {
	for _, c := range g.cells {
		if g.canPlace(p, side, c) {
			return true
		}
	}
	return false
}

func (g *othello) place(p *position, c game.Cell) position {
	next, disc := position{p.discs, p.mover.Other()}, game.StoneOf(p.mover)
	next.set(c, disc)
	for _, direction := range directions {
		for n := range g.outflanked(p, p.mover, c, direction) {
			next.set(c.Step(direction, n+1), disc)
		}
	}
	return next
}

const pass = "pass"

func checkSize(size game.Size) error {
	for _, side := range []int{size.Width, size.Height} {
		if side < minSide || side > maxSide || side%2 != 0 {
			return fmt.Errorf("size %s does not suit Othello, which needs even sides from %d to %d", size, minSide, maxSide)
		}
	}
	return nil
}

func initial(width, height int) (string, error) {
	size := game.Size{Width: width, Height: height}
	if err := checkSize(size); err != nil {
		return "", err
	}
	top, left := height/2-1, width/2-1
	return game.NewBoard(size, game.Dark, func(c game.Cell) game.Stone {
		switch c {
		case game.Cell{Row: top, Col: left}, game.Cell{Row: top + 1, Col: left + 1}:
			return game.DarkStone
		case game.Cell{Row: top, Col: left + 1}, game.Cell{Row: top + 1, Col: left}:
			return game.LightStone
		}
		return game.Empty
	}).String(), nil
}

func open(text string, _ map[string]string) (game.Rules[position], position, error) {
	board, err := game.ParseBoard(text)
	if err != nil {
		return nil, position{}, err
	}
	if err := checkSize(board.Size); err != nil {
		return nil, position{}, err
	}
	g, p := &othello{board.Size, board.Cells()}, position{mover: board.Mover}
	for _, c := range g.cells {
		p.set(c, board.At(c))
	}
	return g, p, nil
}

func (g *othello) Format(p *position) string { return game.NewBoard(g.size, p.mover, p.at).String() }

func (g *othello) Moves(p *position) []string {
	var names []string
	for _, c := range g.cells {
		if g.canPlace(p, p.mover, c) {
			names = append(names, g.size.Name(c))
		}
	}
	if len(names) == 0 && g.hasPlacement(p, p.mover.Other()) {
		return []string{pass}
	}
	return names
}

func (g *othello) ParseMove(p *position, text string) ([]int, error) {
	text = strings.ToLower(text)
	legal := g.Moves(p)
	switch move := slices.Index(legal, text); {
	case move >= 0:
		return []int{move}, nil
	case len(legal) == 0:
		return nil, errors.New("the game has already ended")
	case legal[0] == pass:
		return nil, fmt.Errorf("%s cannot place a disc, and must pass", p.mover)
	case text == pass:
		return nil, fmt.Errorf("%s may not pass while it can place a disc, as on %s", p.mover, legal[0])
	}
	c, err := g.size.ParseCell(text)
	switch {
	case err != nil:
		return nil, err
	case g.size.Name(c) != text:
		return g.ParseMove(p, g.size.Name(c)) // another spelling, such as d03
	case p.at(c) != game.Empty:
		return nil, fmt.Errorf("%s is not empty", text)
	}
	return nil, fmt.Errorf("a disc on %s would flip none", text)
}

func (g *othello) discLead(p *position) game.Value {
	var lead game.Value
	for _, c := range g.cells {
		lead += sign(p, c)
	}
	return lead
}

func (g *othello) squareLead(p *position) game.Value {
	var lead game.Value
	for _, c := range g.cells {
		lead += sign(p, c) * g.worth(c)
	}
	return lead
}

func sign(p *position, c game.Cell) game.Value {
	switch p.at(c) {
	case game.Empty:
		return 0
	case game.StoneOf(p.mover):
		return 1
	default:
		return -1
	}
}

func (g *othello) worth(c game.Cell) game.Value {

	rows, cols := min(c.Row, g.size.Height-1-c.Row), min(c.Col, g.size.Width-1-c.Col)
	switch {
	case rows == 0 && cols == 0:
		return 20 // a disc in a corner can never be flipped
	case rows <= 1 && cols <= 1:
		return -4 // one beside a corner opens it to the opponent
	case rows == 0 || cols == 0:
		return 3
	}
	return 1
}

var definition = game.Definition[position]{
	Description: game.Description{
		Name: "othello",
		About: "In Othello a side places a disc so as to trap a run of enemy discs against one of its own, and flips that run. " +
			"A side that cannot must pass. When neither can, the side with more discs wins.",
		Initial:          initial,
		Size:             game.Size{Width: 8, Height: 8},
		StudySizes:       []game.Size{{Width: 4, Height: 4}, {Width: 6, Height: 6}, {Width: 8, Height: 8}},
		Diagram:          game.Squares,
		Ending:           ending,
		GreedyEvaluation: "discs",
	},
	Open: open,
	Evaluations: []game.Evaluation[position]{
		{
			Name:  "squares",
			About: "Own discs minus the opponent's, with corners worth the most and the cells beside them the least.",
			New: func(rules game.Rules[position]) game.Evaluator[position] {
				return game.EvaluatorFunc[position](rules.(*othello).squareLead)
			},
		},
		{
			Name:  "discs",
			About: "Own discs minus the opponent's.",
			New: func(rules game.Rules[position]) game.Evaluator[position] {
				return game.EvaluatorFunc[position](rules.(*othello).discLead)
			},
		},
	},
}

func ending(outcome game.Outcome, mover game.Side) string {
	const over = "neither side can place a disc, and "
	switch outcome {
	case game.Win:
		return over + mover.String() + " has more"
	case game.Loss:
		return over + mover.Other().String() + " has more"
	default:
		return over + "they have as many each"
	}
}
