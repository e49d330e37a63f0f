package diagram

import (
	"errors"
	"regexp"
	"slices"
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

// written is the one-line form, in its parts.
type written struct {
	board   string
	sides   []game.Side
	remarks []string
}

func partsOf(text string) (written, error) {
	if cellList.MatchString(text) {
		return written{}, errors.New("this is a list of cells with no rows; join the rows with /, from the top")
	}
	m := oneLineParts.FindStringSubmatch(text)
	w, rest := written{board: m[1]}, m[3]
	if side, err := game.ParseSide(m[2]); err == nil {
		w.sides, rest = []game.Side{side}, strings.TrimPrefix(rest, "to move")
	}
	for remark := range strings.Lines(rest) {
		remark = strings.Trim(remark, " \t\r\n\"'")
		if c := counters.FindStringSubmatch(remark); !figures.MatchString(remark[len(c[0]):]) {
			w.remarks = append(w.remarks, strings.TrimSpace(c[1]))
			remark = remark[len(c[0]):]
		}
		w.remarks = append(w.remarks, remark)
	}
	if word, _, _ := strings.Cut(strings.TrimSpace(rest), " "); w.sides == nil && word != "" && sidesNamed(rest) == nil {
		if moves, err := movesIn(w.remarks[len(w.remarks)-1]); err == nil && moves.Text == "" && !comment.MatchString(rest) {
			_, err := game.ParseSide(word)
			return w, err
		}
	}
	return w, nil
}

// SplitOneLine parts the one-line form into what [game.ParseBoard] reads and the moves after it.
func SplitOneLine(text string) (position string, beside []Moves, err error) {
	return splitPlain(inLetters.Replace(text), hasDiscs(text))
}

// splitPlain is [SplitOneLine] for text whose symbols are already letters.
func splitPlain(text string, hadDiscs bool) (position string, beside []Moves, err error) {
	w, err := partsOf(text)
	if err != nil {
		return "", nil, err
	}
	if w.board == "" {
		return "", nil, errors.New("the position is empty")
	}
	if hadDiscs {
		if err := checkBesideDiscs(w.board); err != nil {
			return "", nil, err
		}
	}
	for _, remark := range w.remarks {
		moves, err := movesIn(remark)
		if err != nil {
			return "", nil, err
		}
		if moves.Text != "" {
			beside = append(beside, moves)
		}
		w.sides = append(w.sides, sidesNamed(remark)...)
	}
	if w.sides == nil {
		return w.board, beside, nil
	}
	if slices.Contains(w.sides, w.sides[0].Other()) {
		return "", nil, errors.New("both sides are said to be to move")
	}
	return w.board + " " + w.sides[0].String(), beside, nil
}

func checkBesideDiscs(cells string) error {
	if strings.ContainsAny(cells, "Oo") {
		return errors.New("beside discs, O could be a light stone or an empty cell; write a hollow disc or a dot")
	}
	return nil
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
