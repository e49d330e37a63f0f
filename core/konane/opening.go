package konane

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// Opening says which stones may be removed in the first two plies.
type Opening string

// The openings. The empty string means Course.
const (
	// Course lets dark take a corner or a middle stone, as konane.py does.
	Course Opening = "course"
	// Center lets each side take only the stones nearest the middle.
	Center Opening = "center"
	// Any lets dark take any stone.
	Any Opening = "any"
)

func (o Opening) check() error {
	if !slices.Contains([]Opening{"", Course, Center, Any}, o) {
		return fmt.Errorf("unknown opening %q: choose course, center or any", string(o))
	}
	return nil
}

// removals holds the opening moves, listed ahead so that a search that starts
// from the full board allocates nothing.
type removals struct {
	first  []game.Cell
	second map[game.Cell][]game.Cell // by the hole that dark left
}

func newRemovals(l *layout, opening Opening) removals {
	r := removals{first: firstRemovals(l, opening), second: map[game.Cell][]game.Cell{}}
	for _, hole := range l.size.Cells() {
		r.second[hole] = secondRemovals(l, opening, hole)
	}
	return r
}

// due returns the stones that mover may remove from a board with no hole or
// one. ok is false if the moves are jumps instead.
func (r *removals) due(mover game.Side, holes int, hole game.Cell) (cells []game.Cell, ok bool) {
	switch {
	case holes == 0 && mover == game.Dark:
		return r.first, true
	case holes == 1 && mover == game.Light:
		return r.second[hole], true
	}
	return nil, false
}

func firstRemovals(l *layout, opening Opening) []game.Cell {
	dark := slices.DeleteFunc(l.size.Cells(), func(c game.Cell) bool { return l.owner(c) != game.Dark })
	middle := nearestMiddle(l.size, dark)
	switch n := l.size.Width; {
	case opening == Any:
		return dark
	case opening == Center:
		return middle
	case n == l.size.Height && l.darkEven:
		var diagonal []game.Cell
		for _, i := range []int{0, n - 1, n / 2, n/2 - 1} {
			if c := (game.Cell{Row: i, Col: i}); !slices.Contains(diagonal, c) {
				diagonal = append(diagonal, c)
			}
		}
		return diagonal
	}
	return slices.DeleteFunc(dark, func(c game.Cell) bool {
		corner := (c.Row == 0 || c.Row == l.size.Height-1) && (c.Col == 0 || c.Col == l.size.Width-1)
		return !corner && !slices.Contains(middle, c)
	})
}

func secondRemovals(l *layout, opening Opening, hole game.Cell) []game.Cell {
	directions := []game.Cell{left, down, right, up}
	if hole == (game.Cell{}) {
		directions = []game.Cell{right, down}
	}
	var beside []game.Cell
	for _, direction := range directions {
		if c := hole.Step(direction, 1); l.size.Contains(c) && l.owner(c) == game.Light {
			beside = append(beside, c)
		}
	}
	if opening == Center {
		return nearestMiddle(l.size, beside)
	}
	return beside
}

// nearestMiddle returns those of cells that tie for nearest the middle.
func nearestMiddle(size game.Size, cells []game.Cell) []game.Cell {
	distance := func(c game.Cell) int { // the square of twice the distance, which is a whole number
		rows, cols := 2*c.Row-(size.Height-1), 2*c.Col-(size.Width-1)
		return rows*rows + cols*cols
	}
	var nearest []game.Cell
	for _, c := range cells {
		switch {
		case nearest == nil || distance(c) < distance(nearest[0]):
			nearest = []game.Cell{c}
		case distance(c) == distance(nearest[0]):
			nearest = append(nearest, c)
		}
	}
	return nearest
}
