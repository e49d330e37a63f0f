package diagram

import (
	"errors"
	"regexp"
	"strings"

	"github.com/plybench/plybench/core/game"
)

var (
	oneLineParts = regexp.MustCompile(`(?is)^[\s"']*([^\s"',;]*)[\s"',;]*(?:(black|white|dark|light|[bwxo])(?:[\s"',;.:]+|$))?(.*)`)
	// cellList would pass for a board of one cell, its side to move, and a remark.
	cellList = regexp.MustCompile(`(?i)^[\s"'\[]*(?:[bwxory.012][\s"',;]+){4}`)
	// counters are the fields that other programs put after the side.
	counters = regexp.MustCompile(`^(?:-\s+)*((?:\d+[\s,;]+){0,2})`)
)

// cutOneLine returns the board of a one-line position, and leaves all that follows it in l.after.
func (l *line) cutOneLine() (board string, err error) {
	m := oneLineParts.FindStringSubmatch(l.text)
	board, side, rest := m[1], m[2], m[3]
	switch {
	case cellList.MatchString(l.text):
		return "", errors.New("this is a list of cells with no rows; join the rows with /, from the top")
	case board == "":
		return "", errors.New("the position is empty")
	case l.discs && strings.ContainsAny(board, "Oo"):
		return "", errOBesideDiscs
	case side != "":
		l.after, rest = []string{side + " to move"}, strings.TrimPrefix(rest, "to move")
	}
	for remark := range strings.Lines(rest) {
		remark = strings.Trim(remark, " \t\r\n\"'")
		if c := counters.FindStringSubmatch(remark); !figures.MatchString(remark[len(c[0]):]) {
			l.after = append(l.after, strings.TrimSpace(c[1]))
			remark = remark[len(c[0]):]
		}
		l.after = append(l.after, remark)
	}
	// What stands in the place of the side, and is no remark of any kind, is a mistyped side.
	if word, _, _ := strings.Cut(strings.TrimSpace(rest), " "); side == "" && word != "" && sidesNamed(rest) == nil {
		if moves, err := movesIn(l.after[len(l.after)-1]); err == nil && moves.Text == "" && !comment.MatchString(rest) {
			_, err := game.ParseSide(word)
			return board, err
		}
	}
	return board, nil
}

// SplitOneLine parts the one-line form into what [game.ParseBoard] reads and the moves after it.
func SplitOneLine(text string) (position string, beside []Moves, err error) {
	l := &line{text: inLetters.Replace(text), discs: hasDiscs(text)}
	board, err := l.cutOneLine()
	if err != nil {
		return "", nil, err
	}
	p := page{Position: Position{Text: board, lines: []int{l.number}}, all: []*line{l}}
	err = p.readRemarks()
	return p.Text, p.Moves, err
}

// OneLine returns p with its moves, for [SplitOneLine] to read.
func (p Position) OneLine() string {
	lines := []string{p.Text}
	for _, moves := range p.Moves {
		if moves.Labelled || moves.Numbers() == nil {
			moves.Text = "moves: " + moves.Text
		}
		lines = append(lines, moves.Text)
	}
	return strings.Join(lines, "\n")
}
