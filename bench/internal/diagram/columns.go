package diagram

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// Where stones drop down columns, as in Connect Four, a board may also be written in
// R and Y or in 1 and 2, and either way up.

var (
	colourWord   = regexp.MustCompile(`(?i)\bplayer ?[12]\b|\b[12] to (?:move|play)|\pL+`)
	withSlash    = regexp.MustCompile(`\S*/\S*`)
	colourNames  = strings.NewReplacer("red", "dark", "yellow", "light", "1", " dark", "2", " light")
	colourStones = strings.NewReplacer("R", "B", "r", "b", "Y", "W", "y", "w", "1", "B", "2", "W", "0", ".")
	// Beside red and yellow discs, the black or white ones are the holes.
	colourDiscs = strings.NewReplacer("🔴", "R", "🟡", "Y", "⚫", ".", "⚪", ".", "⬛", ".", "⬜", ".", "🟦", ".")
)

// WithoutColours writes red, R and player 1 as dark, and yellow, Y and player 2 as light.
// A one-line board that mixes them with other stones is left to be refused.
func WithoutColours(text string) string {
	if board := withSlash.FindString(text); strings.ContainsAny(board, "BWXbwx") && strings.ContainsAny(board, "RYry") {
		return text
	}
	return colourWord.ReplaceAllStringFunc(text, func(word string) string {
		switch lower := strings.ToLower(word); {
		case lower == "red" || lower == "yellow" || strings.ContainsAny(word, "12"):
			return colourNames.Replace(lower)
		case strings.Trim(lower, "ryo") == "" && lower != "or" || 10*countAny(lower, "ry") >= 7*len(word):
			return colourStones.Replace(word)
		}
		return word
	})
}

func (p *page) respellColours() {
	inDiscs := slices.ContainsFunc(p.all, func(l *line) bool { return strings.ContainsAny(l.typed, "🔴🟡") })
	for _, l := range p.all {
		if inDiscs {
			l.typed = colourDiscs.Replace(l.typed)
		}
		l.respell(WithoutColours(l.typed))
	}
}

// checkColours refuses a board in R and B, say, whose stones would all have become dark.
func (p *page) checkColours(rows []*line) error {
	rows = slices.DeleteFunc(slices.Clone(rows), func(l *line) bool { return l.remark != "" })
	inColours := slices.ContainsFunc(rows, func(l *line) bool { return strings.ContainsAny(l.typed, "RYry") })
	for _, l := range rows {
		if inColours && countAny(l.cells, "BWXbwx") != countAny(l.typed, "RYry") {
			return p.errorAt(l.number, "beside R or Y there is a stone of another kind; write R for the side that moved first, and Y for the other")
		}
	}
	return nil
}

// turnUpright turns a board over if fewer of its stones float that way.
func (p *page) turnUpright(board game.Board) (game.Board, error) {
	turned := game.NewBoard(board.Size, board.Mover, func(c game.Cell) game.Stone {
		return board.At(game.Cell{Row: board.Height - 1 - c.Row, Col: c.Col})
	})
	upsideDown := floating(turned) < floating(board)
	// Programs print their numbers either way up. With only full columns, the first stone may still tell.
	if p.inNumbers && floating(turned)+floating(board) == 0 && !slices.Equal(turned.Stones, board.Stones) {
		upsideDown = slices.Contains(board.Stones[:board.Width], game.DarkStone)
		if upsideDown == slices.Contains(turned.Stones[:board.Width], game.DarkStone) {
			return board, p.errorAt(p.lines[0], "every column is full or empty, so this could be either way up; write it in R and Y, with the top row first")
		}
	}
	if !upsideDown {
		return board, nil
	}
	slices.Reverse(p.lines)
	return turned, nil
}

// floating counts the stones that have an empty cell below them.
func floating(board game.Board) (count int) {
	for i, below := range board.Stones[board.Width:] {
		if below == game.Empty && board.Stones[i] != game.Empty {
			count++
		}
	}
	return count
}
