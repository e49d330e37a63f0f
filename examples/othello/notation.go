package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

const pass = "pass"

func checkSize(size game.Size) error {
	for _, side := range []int{size.Width, size.Height} {
		if side < minSide || side > maxSide || side%2 != 0 {
			return fmt.Errorf("size %s does not suit Othello, which needs even sides from %d to %d", size, minSide, maxSide)
		}
	}
	return nil
}

// initial returns the starting position as text: two discs of each side in the middle.
// Cells are named with a1 at the bottom left, where Othello books have it at the top.
// Dark starts on d5 and e4 as it does there, so the moves of a book's game can be typed in.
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

// open reads a position, and returns it with the rules for its board. The map would
// hold the game's rule switches, but Othello declares none.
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

// Format returns the text that open reads.
func (g *othello) Format(p *position) string { return game.NewBoard(g.size, p.mover, p.at).String() }

// Moves names the moves in the order of Successors: a cell such as "d3", or "pass".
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

// ParseMove returns the index of the move that text names, or says why it is illegal.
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
