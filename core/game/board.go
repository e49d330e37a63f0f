package game

import (
	"strings"
)

// Stone is what stands on a cell, as its letter in the notation.
type Stone byte

// What a cell can hold.
const (
	Empty      Stone = '.'
	DarkStone  Stone = 'B'
	LightStone Stone = 'W'
)

// StoneOf returns the stone that side plays.
func StoneOf(side Side) Stone {
	if side == Dark {
		return DarkStone
	}
	return LightStone
}

// Board is a position in the plain form used for reading and writing.
type Board struct {
	Size
	Stones []Stone // row-major
	Mover  Side
}

// NewBoard returns a board on which each cell holds what at returns for it.
func NewBoard(size Size, mover Side, at func(Cell) Stone) Board {
	b := Board{Size: size, Mover: mover}
	for _, c := range size.Cells() {
		b.Stones = append(b.Stones, at(c))
	}
	return b
}

// At returns what stands on c.
func (b Board) At(c Cell) Stone { return b.Stones[c.Row*b.Width+c.Col] }

// Find lists the cells that hold stone, in row-major order.
func (b Board) Find(stone Stone) []Cell {
	var found []Cell
	for _, c := range b.Cells() {
		if b.At(c) == stone {
			found = append(found, c)
		}
	}
	return found
}

// String returns the one-line form, such as "BWBW/W..B b".
func (b Board) String() string {
	rows := make([]string, b.Height)
	for r := range rows {
		rows[r] = string(b.Stones[r*b.Width : (r+1)*b.Width])
	}
	return strings.Join(rows, "/") + " " + strings.ToLower(string(StoneOf(b.Mover)))
}
