package positions

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/core/game"
)

// fields splits a line as a spreadsheet or a printed list has it.
func fields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(` ,;"'[]`, r) })
}

var (
	columnNames = regexp.MustCompile(`(?i)^"?(?:fen|epd|position|moves|sequence|board)s?"?(?:[ ,;]+"?[a-z_]+"?)*[,;]*$`)
	cellNames   = regexp.MustCompile(`^a1 a2 a3 (?:[a-z]\d )+[a-z]{2,}$`)
)

// isHeader reports whether text names the columns of a table.
func isHeader(text string) bool {
	return columnNames.MatchString(text) && !strings.Contains(text, "startpos") || cellNames.MatchString(strings.Join(fields(text), " "))
}

// takeCells rewrites a line of the UCI Machine Learning data set of Connect Four in the one-line form.
// That has x, o or b (blank) for each cell, column by column from the bottom, and then a result.
func (l *Line) takeCells(size game.Size) {
	stones := map[string]game.Stone{"x": game.DarkStone, "o": game.LightStone, "b": game.Empty}
	cells := fields(strings.ToLower(l.Text))
	if len(cells) == size.Area()+1 && slices.Contains([]string{"win", "loss", "draw"}, cells[size.Area()]) {
		cells = cells[:size.Area()]
	}
	if len(cells) != size.Area() || slices.ContainsFunc(cells, func(cell string) bool { return stones[cell] == 0 }) {
		return
	}
	board := game.NewBoard(size, game.Dark, func(c game.Cell) game.Stone { return stones[cells[(c.Col+1)*size.Height-1-c.Row]] })
	l.Text, _, _ = strings.Cut(board.String(), " ") // the stones give the side to move
}

var (
	// scoredRow matches what can only be moves and their score, as a spreadsheet saves them.
	scoredRow   = regexp.MustCompile(`^"?\d{2,}"?[,;] ?"?-?\d+"?[,;]*$`)
	listOfCells = regexp.MustCompile(`(?i)^(?:(?:[a-z.]|-?[012](?:\.0)?) ){20}`)
	// singleMoves matches a list such as 4,4,5.
	singleMoves = regexp.MustCompile(`^\[?\d(?:[,;] ?\d)+\]?[,;]*$`)
)

// takeScore splits off the second word, in a game whose moves are written as one.
// inTable says that commas stand between the moves and the score, and not between moves.
func (l *Line) takeScore(size game.Size, inTable bool) error {
	words := fields(l.Text)
	if listOfCells.MatchString(strings.Join(words, " ")) {
		return errors.New("a list of cells is read only with x, o or b for each cell of the board, in the order a1, a2 and on; or write the one-line form")
	}
	if strings.IndexAny(l.Text, ",;-") == 0 && !isBoard(l.Text) {
		return errors.New("the line does not start with moves")
	}
	if len(words) <= 1 || isBoard(l.Text) || !inTable && singleMoves.MatchString(l.Text) {
		return nil
	}
	score, err := strconv.Atoi(words[1])
	if err != nil || len(words) > 2 || size.Area() > 0 && max(score, -score) > size.Area() {
		return errors.New("write the moves without spaces, and after them at most a score")
	}
	l.Text, l.Score = words[0], &score
	return nil
}

// oneRow matches a board with no slash in it. Without its side to move, it could be one row of a diagram.
var oneRow = regexp.MustCompile(`(?i)^[bwxo._\d-]*[bwxo._][bwxo._\d-]* (?:[bwxo]|black|white|dark|light)\b`)

func isBoard(text string) bool {
	return strings.Contains(text, "/") || strings.Contains(text, " ; ") || oneRow.MatchString(text)
}
