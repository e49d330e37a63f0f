package diagram

import (
	"fmt"
	"strings"
	"testing"
)

// sparse has an empty row at the top and in the middle, and empty columns on both sides.
const sparse = "...../.B.../...../.WBW."

// joined draws a board with a separator between its cells, and a blank for an empty one.
func joined(board, left, separator, right, blank string) string {
	var text strings.Builder
	for row := range strings.SplitSeq(board, "/") {
		text.WriteString(left + strings.ReplaceAll(strings.Join(strings.Split(row, ""), separator), ".", blank) + right + "\n")
	}
	return text.String()
}

func blankForms() map[string]string {
	forms := map[string]string{
		"|   | a | b | c |\n|---|:-:|:-:|:-:|\n| 3 |   |   |   |\n| 2 | B |   |   |\n| 1 |   | W |   |": ".../B../.W.",
		"| B |   | W |\n|---|---|---|\n|   |   |   |\n| W |   |   |":                                    "B.W/.../W..",
		",a,b,c\n3,,,\n2,B,,\n1,,W,":                  ".../B../.W.",
		"a| | | |\nb|B| | |\nc| |W| |":                ".../B../.W.",
		"3 | | | | 3\n2 |B| | | 2\n1 | |W| | 1":       ".../B../.W.",
		"+-+-+-+\n| | | |\n+-+-+-+\n|X| |O|\n+-+-+-+": ".../B.W",
		"┌─┬─┬─┐\n│ │ │ │\n├─┼─┼─┤\n│●│ │○│\n└─┴─┴─┘":                                 ".../B.W",
		"   |   |\n X | O | X\n   |   |\n---+---+---\n   |   |\n O |   | X\n   |   |": "BWB/W.B",
		"[['B', ' ', 'W'], ['', '', ''], [\"W\", \"\", \"B\"]]":                       "B.W/.../W.B",
		"board = [['B', ' ', 'W'],\n         [' ', ' ', ' ']]":                        "B.W/...",
		"[['B' ' ' 'W']\n [' ' ' ' ' ']]":                                             "B.W/...",
		"[ ][ ][ ]\n[X][ ][O]":                                                        ".../B.W",
		"['-', '-', '-']\n['X', '-', 'O']":                                            ".../B.W",
		"\"B\",\"\",\"W\"\n\"\",\"\",\"\"":                                            "B.W/...",
		"\tB\tW\tB\t\n\tW\t.\tW\t\n\t\t\t\t":                                          "BWB/W.W",
		"Puzzle,,,,\n,,,,\n,B,W,B,\n,W,.,W,":                                          "BWB/W.W",
		"B,,W,White to move\n,,,\nW,,B,":                                              "B.W/.../W.B w",
		"B,,W,White to move\n,,\nW,,B":                                                "B.W/.../W.B w",
		"| | | |  Black to move\n|X| |O|":                                             ".../B.W b",
		"|     |\n|B . W|\n|W . B|\n|     |":                                          "B.W/W.B",
		" 1 2 3 4\n| | | | |\n| | | | |\n---------":                                   "..../....",
		" _ _ _ _\n|_|_|_|_|\n|_|X|O|_|\n 1 2 3 4":                                    "..../.BW.",
		"|_|_|_|_|\n|_|_|_|_|":                                                        "..../....",
		". . . .\n. X O .\n=======\n1️⃣2️⃣3️⃣4️⃣":                                     "..../.BW.",
		"0   1   2   3\n  |   |   |  \n  | X | O |  ":                                 "..../.BW.",
		"board = [\n  'x xo',\n  'oxo ',\n]":                                          "B.BW/WBW.",
		`["    ", " xo ", "oxox"]`:                                                    "..../.BW./WBWB",
		"rows = ['    ',\n        ' xo ']":                                            "..../.BW.",
		"'x o x'\n'o x o'":                                                            "BWB/WBW",
		"[['B', None, 'W'], [None, None, None]]":                                      "B.W/...",
		"4/4/4/4 b":                                                                   "..../..../..../.... b",
	}
	for _, board := range []string{sparse, "B.W../...../..B.W", ".B.W/....", "W.B./...."} {
		for _, style := range [][4]string{
			{"|", "|", "|", " "}, {"|", "|", "|", ""}, {"| ", " | ", " |", " "}, {"    | ", " | ", " | ", " "}, {"", " | ", "", " "}, {" ", " | ", " ", " "},
			{"", ",", "", ""}, {"", ";", "", ""}, {"", "\t", "", ""}, {"", ", ", "", " "}, {"[", ", ", "]", " "}, {"['", "', '", "'],", " "},
		} {
			forms[joined(board, style[0], style[1], style[2], style[3])] = board
		}
	}
	return forms
}

func remarkForms() map[string]string {
	forms := map[string]string{
		"●○●○\n○··●\n●○●○\n○●○●\n○ to move":                                          board + " w",
		"⚫️⚪️⚫️⚪️\n⚪️ . . ⚫️\n⚫⚪⚫⚪\n⚪︎⚫︎⚪︎⚫︎":                                        board,
		"● Puzzle 3\n●○●○/○2●/●○●○/○●○● b":                                           board + " b",
		"Row 4: BWBW\nRow 3: W..B\nRow 2: BWBW\nRow 1: WBWB":                         board,
		"BWBW top\nW..B holes\nBWBW full\nWBWB bottom":                               board,
		"---- Q3 ----\nQ3\n2026-01-02\nBWBW\nW..B\nBWBW\nWBWB\nX = black, O = white": board,
	}
	rows := strings.Split(board, "/")
	for remark, side := range map[string]string{
		"Black to move": " b", "(white to play)": " w", "B to move": " b", "- W's turn": " w", "<- the holes": "", "<-- row 2": "", "# b": "",
		"// top": "", "  ... to go on": "", "  x is gone": "", "  /* top */": "", "12 stones left": "", "B: 7  W: 7": "", "← last move: d3-b3": "", "Next Player: White": " w", "hole at b3": "",
	} {
		for i := range rows {
			for _, cells := range []string{"", " "} {
				var text strings.Builder
				for j, row := range rows {
					text.WriteString(strings.Join(strings.Split(row, ""), cells))
					if i == j {
						text.WriteString(cells + " " + remark)
					}
					text.WriteString("\n")
				}
				forms[text.String()] = board + side
			}
		}
	}
	for phrase, side := range map[string]string{
		"Next Player: Black": " b", "Current player: O": " w", "Player to move: B": " b", "next_player = 'W'": " w", "Turn 5: White": " w", "Whose turn: dark": " b",
		"Player X's turn": " b", "It’s White’s turn.": " w", "Black (X) to move": " b", "White moves next": " w", "Next player is Black (X)": " b", "Side to move - white": " w",
		"Next Player,White,,": " w", "Move 7, turn: B": " b", "Last player: Black": "", "After Black's move": "", "Winner: White": "", "Legal moves: b1-b3, d3-b3": "", "Position after b3 c3": "",
	} {
		forms[strings.Join(rows, "\n")+"\n"+phrase] = board + side
		forms[phrase+"\n"+strings.Join(rows, "\n")] = board + side
	}
	return forms
}

func TestBlankCellsDiscsAndRemarksReadAsTheCleanBoard(t *testing.T) {
	for _, forms := range []map[string]string{blankForms(), remarkForms()} {
		for text, want := range forms {
			if p, err := read(text); err != nil || p.Text != want || p.Moves != nil {
				t.Errorf("%q: %q %v, %v; want %q", text, p.Text, p.Moves, err, want)
			}
		}
	}
}

func TestMovesBesideABoardAreKept(t *testing.T) {
	const rows = "BWBW\nW..B\nBWBW\nWBWB\n"
	for text, want := range map[string]string{
		rows + "Moves: b1-b3":               "[{b1-b3 true}]",
		rows + "# moves: b1-b3":             "[{b1-b3 true}]",
		rows + "b1b3":                       "[{b1b3 false}]",
		rows + "\n1. b1–b3 d1-b1\n2. a2-c2": "[{1. b1-b3 d1-b1 false} {2. a2-c2 false}]",
		rows + "Moves:\n4 4\n5":             "[{4 4 true} {5 true}]",
		rows + "1. 4 4 2. 5":                "[{1. 4 4 2. 5 false}]",
		rows + "1":                          "[{1 false}]",
		rows + "Move 3: b1-b3":              "[{b1-b3 false}]",
		rows + "4453":                       "[{4453 false}]",
		rows + "Black to move: b1-b3":       "[{b1-b3 false}]",
		rows + "Moves: none":                "[]",
		"Move: b1-b3\n" + rows:              "[{b1-b3 false}]",
		"BWBW  1. b1-b3\nW..B\nBWBW\nWBWB":  "[{1. b1-b3 false}]",
		board + " b 0 1 moves b1-b3\nd1-b1": "[{0 1 false} {b1-b3 true} {d1-b1 false}]",
		board + " b; b1-b3":                 "[{b1-b3 false}]",
		board + " b1-b3":                    "[{b1-b3 false}]",
		"BW.W.. b a1-c1":                    "[{a1-c1 false}]",
	} {
		p, err := read(text)
		if got := fmt.Sprint(p.Moves); err != nil || got != want {
			t.Errorf("%q: %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestDoubtfulBlanksAndRemarksAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"| | | |\n|---|---|---|\n|B|W|B|\n|W| |W|":     "f:1: this could be an empty heading",
		"Puzzle,,\n,,\nB,W,B\nW,,W":                    "f:2: beside the text",
		"B, ,W,\nW, ,B,":                               "f:1: the blank at the end",
		"B,,W,,top\nW,,B,,":                            "f:1: the blank at the end",
		"|     |\n|X O X|":                             "f:1: blank cells need a bar",
		",,,,\nB,,W\nW,,B":                             "f:1: 5 cells",
		"BWB  Black to move\nW..B\nBWBW":               "f:1: 3 cells",
		"BWQW  Black to move\nW..B\nBWBW":              "f:1: 'Q' is not",
		". . . .\n. . . .\n. R Y .":                    "f:3: 'R' is not",
		"| | | | |\n| | | | |\n| |R|Y| |":              "f:3: 'R' is not",
		"'     '\n'x o x'":                             "f:1: every second space",
		"'x xo'\n'oxo'":                                "f:2: 3 cells",
		"[[0 0 0 0]\n [0 1 2 0]]":                      "f:2: no board found",
		"●○●\nO●○":                                     "f:2: beside discs",
		"XOX\nO.O\nX = White":                          "f:3: this key has the colours",
		"BWBW\nW..B\nNow Black tries b1-b3":            "f:3: \"Now Black tries b1-b3\" names a move",
		"BWBW\nWBWB\nBlack removes a2":                 "f:3: \"Black removes a2\" names a move",
		"BWBW White to move\nW..B\nNext Player: Black": "f:3: dark is to move here",
		board + " q":                                   "f:1: the side to move is \"q\"",
	} {
		if p, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %q, %v; want %s", text, p.Text, err, want)
		}
	}
}
