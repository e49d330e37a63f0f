package diagram

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
)

const dropped = "......./......./......./...W.../W..BW../BBWBWBB"

// printing is a way to print a board: its three signs, and what stands round cells, rows and the whole.
type printing struct{ signs, open, left, between, right, close string }

// of prints rows. A # in left or right is the number of the row.
func (p printing) of(rows []string) string {
	signs := strings.Split(p.signs, "/")
	var lines []string
	for i, row := range rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, signs[strings.IndexRune(".BW", cell)])
		}
		lines = append(lines, strings.ReplaceAll(p.left+strings.Join(cells, p.between)+p.right, "#", fmt.Sprint(i)))
	}
	return p.open + strings.TrimSpace(strings.Join(lines, "")) + p.close
}

func columnForms() map[string]string {
	forms := map[string]string{}
	for _, signs := range []string{
		"0/1/2", "0./1./2.", "0.0/1.0/2.0", "0.000000e+00/1.000000e+00/2.000000e+00", "./1/2", "./R/Y", "_/r/y", "O/R/Y", "0/R/Y", "./X/O", "⚪/🔴/🟡",
	} {
		for _, p := range []printing{
			{signs, "", "", " ", "\n", ""},
			{signs, "", "", ",", "\n", ""},
			{signs, "Game of 2021, after move 10\n", "", "\t", "\n", "\n1 2 3 4 5 6 7"},
			{signs, "[", " [", " ", "]\n", "]"},
			{signs, "array([", "       [", ", ", "],\n", "], dtype=int8)"},
			{signs, "board = [\n", "    [", ", ", "],\n", "\n]"},
			{signs, `{"board": [`, "[", ",", "],", "]}"},
			{signs, "   0  1  2  3  4  5  6\n", "#  ", "  ", "\n", ""},
			{signs, ",0,1,2,3,4,5,6\n", "#,", ",", "\n", ""},
			{signs, "", "Row #: ", " ", "\n", ""},
			{signs, "", "| ", " | ", " | #\n", "\n+---+---+---+---+---+---+---+"},
		} {
			rows := strings.Split(dropped, "/")
			forms[p.of(rows)] = dropped
			slices.Reverse(rows)
			forms[p.of(rows)] = dropped
		}
	}
	for _, p := range []printing{
		{"0/1/2", "", "", "", "\n", ""}, {"./1/2", "", "", "", "\n", ""}, {"./R/Y", "", "", "", "\n", ""}, {"⚫/🔴/🟡", "", "", "", "\n", ""},
		{" /1/2", "", "|", "|", "|\n", ""}, {" /R/Y", "", "|", "|", "|\n", ""}, {" /R/Y", "[", "'", "", "',\n", "]"},
		{"None/'R'/'Y'", "[", "[", ", ", "], ", "]"}, {"null/1/2", "[", "[", ",", "],\n", "]"},
		{"0/1/2", "{\n \"board\": [\n  ", "  [\n   ", ",\n   ", "\n  ],\n", "\n ]\n}"}, {"' '/'R'/'Y'", "[", "[", " ", "]\n", "]"},
		{"''/'R'/'Y'", "array([", "[", ", ", "],\n", "], dtype='<U1')"},
	} {
		forms[p.of(strings.Split(dropped, "/"))] = dropped
	}
	for phrase, side := range map[string]string{"Yellow to move": " w", "Player 1's turn": " b", "Next player: R": " b", "Turn: red": " b", "Your move": "", "R = red, Y = yellow": ""} {
		forms["0 0 0 0\n0 1 2 0\n"+phrase] = "..../.BW." + side
		forms[phrase+"\n. . . .\n. R Y ."] = "..../.BW." + side
	}
	forms["0 1 0 0\n0 2 0 0"] = ".W../.B.." // only the first stone shows which way is up
	forms["0 2 0 0\n0 1 0 0"] = ".W../.B.."
	forms[". R Y .\n. Y R ."] = ".BW./.WB."
	return forms
}

func readColumns(text string) (Position, error) {
	return Read("f", strings.Split(text, "\n"), game.Columns)
}

func TestAConnectFourBoardReadsAlikeInAnySignsAndEitherWayUp(t *testing.T) {
	for text, want := range columnForms() {
		if p, err := readColumns(text); err != nil || p.Text != want || p.Moves != nil {
			t.Errorf("%q: %q %v, %v; want %q", text, p.Text, p.Moves, err, want)
		}
	}
}

func TestMovesUnderABoardOfNumbersAreNoRow(t *testing.T) {
	for _, moves := range []string{"4453", "Moves: 1212121", "2 1 1"} {
		p, err := readColumns("0000000\n0001200\n" + moves)
		if err != nil || p.Size.Height != 2 || len(p.Moves) != 1 || !strings.HasSuffix(moves, p.Moves[0].Text) {
			t.Errorf("%s: %q %v, %v", moves, p.Text, p.Moves, err)
		}
	}
}

func TestDoubtfulConnectFourBoardsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"[[ 0  0  0  0]\n [ 0  1 -1  0]]":                "f:2: programs differ",
		"[[ 0.  0.  0.  0.]\n [-1.  1.  0.  0.]]":        "f:2: programs differ",
		"0 0 0 0 0\n0 0 0 0 0\n1 2 3 1 2":                "f:3: '3' is not",
		"0 0 0 0 0\n0 0 0 0 0\n1 2 1 2":                  "f:3: 4 cells",
		"[0 0 0 0 0 0 0]\n[0 0 0 0 0 0 0]\n[1 2 1]":      "f:3: 3 cells",
		"[[0 0 0 0 0 0 0]\n [0 0 0 0 0 0 0]\n ...]]":     "f:3: 3 cells",
		`{"board": [["n/a",0,0,0],[0,0,0,0],[0,1,2,0]]}`: "f:1: ",
		"0 1 2 0\n0 2 1 0":                               "f:1: every column is full or empty",
		". . . .\n. R B .":                               "f:2: beside R or Y",
		". . . .\n. . . .\nRYQR":                         "f:3: 'Q' is not",
		". . . .\n. X O .\nX = yellow":                   "f:3: this key has the colours",
	} {
		if p, err := readColumns(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %q, %v; want %s", text, p.Text, err, want)
		}
	}
}
