package diagram

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// The ANSI styles. Blue and yellow stay apart for colour-blind readers, and show on
// both dark and light terminals.
var (
	stoneStyles = map[game.Stone]string{game.DarkStone: "1;97;44", game.LightStone: "1;30;103", game.Empty: "0"}
	lineStyle   = "2"
)

// Draw returns a position with its coordinates, and its lines if it has any. Without
// colour, [Read] reads it back.
func Draw(position string, kind game.Diagram, colour bool) string {
	paint := func(style, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	board, err := game.ParseBoard(position)
	if kind == game.Plain || err != nil {
		return "     " + position + "\n"
	}
	lined := kind == game.Lines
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
		label := strconv.Itoa(board.Height - row)
		if kind == game.Columns {
			label = ""
		}
		fmt.Fprintf(&text, "%3s  %s\n", label, strings.Join(cells, paint(lineStyle, gap)))
		if lined && row < board.Height-1 {
			text.WriteString("     " + paint(lineStyle, linesBelow(row, board.Width)) + "\n")
		}
	}
	names := "abcdefghijklmnopqrstuvwxyz"
	if kind == game.Columns {
		names = strings.Repeat("1234567890", 3)
	}
	letters := strings.Split(names[:board.Width], "")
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
