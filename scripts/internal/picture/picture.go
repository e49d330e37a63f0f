// Package picture draws a board for a terminal. What it draws without colour can
// be read back as a position file.
package picture

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/catalog"
)

// The ANSI styles. Blue and yellow stay apart for colour-blind readers, and show on
// both dark and light terminals.
var (
	stoneStyles = map[game.Stone]string{game.DarkStone: "1;97;44", game.LightStone: "1;30;103", game.Empty: "0"}
	lineStyle   = "2"
)

// Draw returns the board of state with its coordinates, and its lines if it has any.
func Draw(state catalog.State, colour bool) string {
	paint := func(style, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	board, lined := state.Board(), state.Game().Lined
	gap := "  "
	if lined {
		gap = "---"
	}
	var text strings.Builder
	for row := range board.Height {
		cells := make([]string, board.Width)
		for col := range cells {
			stone := board.At(game.Cell{Row: row, Col: col})
			cells[col] = paint(stoneStyles[stone], string(stone))
		}
		fmt.Fprintf(&text, "%3d  %s\n", board.Height-row, strings.Join(cells, paint(lineStyle, gap)))
		if lined && row < board.Height-1 {
			text.WriteString("     " + paint(lineStyle, linesBelow(row, board.Width)) + "\n")
		}
	}
	letters := strings.Split("abcdefghijklmnopqrstuvwxyz"[:board.Width], "")
	return text.String() + "     " + strings.Join(letters, strings.Repeat(" ", len(gap))) + "\n"
}

// linesBelow draws the lines between two rows. Diagonals leave only even points.
func linesBelow(row, width int) string {
	text := "|"
	for col := range width - 1 {
		if (game.Cell{Row: row, Col: col}).Even() {
			text += ` \ |`
		} else {
			text += ` / |`
		}
	}
	return text
}
