package diagram

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
)

func isBlank(part string) bool { return squeezed(part) == "" }

// rowString matches a line that holds a row as one string, in its parts before, within and after the quotes.
var rowString = regexp.MustCompile(`^([^'"]*)['"]([ ` + cellLetters + `]{3,})['"]([^'"]*)$`)

// respellStrings reads rows that are each one string, in which a space is an empty cell.
func (p *page) respellStrings() error {
	var rows []*line
	var cells []string
	for _, l := range p.all {
		if m := rowString.FindStringSubmatch(l.text); m != nil && l.kind != oneLine {
			rows, cells = append(rows, l), append(cells, m[2])
		}
	}
	all := strings.Join(cells, "|")
	if len(rows) < 2 || hasEmptyMarks(all) {
		return nil
	}
	if !isBlank(all) && !slices.ContainsFunc(cells, func(row string) bool { return !spacedOut.MatchString(row) }) {
		if strings.Contains(all, "  ") {
			return p.errorAt(rows[0].number, "every second space could be an empty cell or none; write empty cells as dots")
		}
		return nil
	}
	for i, l := range rows {
		l.respell(rowString.ReplaceAllString(l.text, "${1}"+strings.ReplaceAll(cells[i], " ", ".")+"${3}"))
	}
	return nil
}

// spacedOut matches a row with a space between each two cells.
var spacedOut = regexp.MustCompile(`^(. )*.?$`)

// settleBlanks reads a board whose cells lie between separators, where an empty one may be blank.
func (p *page) settleBlanks() error {
	rows := p.ofKind(row)
	if len(rows) == 0 && !p.has(oneLine) && len(p.ofKind(blanks)) > 1 {
		rows = p.ofKind(blanks) // an empty board
	}
	marked := marksEmptyCells(rows)
	if len(rows) == 0 || slices.ContainsFunc(rows, func(l *line) bool { return l.parts == nil }) {
		if at := slices.IndexFunc(p.all, (*line).isBareFrame); at >= 0 && !marked && len(rows) > 0 && !p.has(links) {
			return p.errorAt(p.all[at].number, "blank cells need a bar between each two; add those, or write empty cells as dots")
		}
		return nil
	}
	if !marked && !p.has(links) {
		if err := p.admitBlankRows(rows[0]); err != nil {
			return err
		}
		rows = p.ofKind(row)
	}
	if len(rows) == 0 {
		return nil
	}
	g := newGrid(rows)
	if marked || !g.hasBlanksWithin() {
		g.dropBlankMargins()
	} else {
		settled := g.settleMargins(p.labelledWidth())
		if !settled {
			return p.errorAt(rows[0].number, "the blank at the end of each row could be an empty cell or none; label the columns, or write empty cells as dots")
		}
	}
	for _, l := range rows {
		var cells strings.Builder
		for _, part := range l.parts {
			cells.WriteString(cmp.Or(squeezed(part), "."))
		}
		l.cells = cells.String()
	}
	if rows[0].separator != "|" && !marked {
		p.Least, p.Most = g.extent(p.labelledWidth() > 0)
	} else if g.mayHaveLostEdges && p.labelledWidth() == 0 {
		p.Least = game.Size{Width: len(rows[0].parts), Height: len(rows)}
		p.Most = game.Size{Width: p.Least.Width + 2, Height: len(rows)}
	}
	return nil
}

// marksEmptyCells reports whether a board writes every empty cell with a sign.
func marksEmptyCells(rows []*line) bool {
	for _, l := range rows {
		first := slices.IndexFunc(l.parts, func(part string) bool { return !isBlank(part) })
		if first >= 0 && slices.ContainsFunc(l.parts[first:min(len(l.parts), first+l.width())], isBlank) {
			return false
		}
	}
	return hasEmptyMarks(strings.Join(cellsOf(rows), ""))
}

func hasEmptyMarks(cells string) bool {
	used := strings.ToUpper(cells)
	return strings.ContainsAny(used, emptyMarks) || strings.Contains(used, "O") && strings.ContainsAny(used, "BW")
}

// admitBlankRows makes rows of the lines of blanks that are drawn as the row like is.
func (p *page) admitBlankRows(like *line) error {
	p.dropPadding()
	for i, l := range p.all {
		isSpacer := l.label() == "" && like.label() != "" || l.isBareFrame() && len(l.parts) < len(like.parts)
		if l.kind != blanks || l.separator != like.separator || isSpacer {
			continue
		}
		if i+1 < len(p.all) && p.isHeadingRule(i+1) {
			return p.errorAt(l.number, "this could be an empty heading or a row of empty cells; put column labels or dots in it")
		}
		if l.label() == "" && (p.isCaptionCell(i-1, l.separator) || p.isCaptionCell(i+1, l.separator)) && p.labelledWidth() == 0 {
			return p.errorAt(l.number, "beside the text, this could be a spacer or a row of empty cells; take it out, or write its cells as dots")
		}
		l.kind = row
	}
	return nil
}

// isBareFrame reports whether l has no more than a bar on each side.
func (l *line) isBareFrame() bool {
	return l.kind == blanks && l.separator == "|" && strings.Count(l.text, "|") <= 2
}

// isCaptionCell reports whether line i is words in a row of a spreadsheet.
func (p *page) isCaptionCell(i int, separator string) bool {
	return i >= 0 && i < len(p.all) && p.all[i].kind == words && separator != "|" && strings.Contains(p.all[i].text, separator+separator)
}

var markdownRule = regexp.MustCompile(`^\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?)?\s*$`)

// isHeadingRule reports whether line i is the rule that Markdown puts under a table's first row alone.
func (p *page) isHeadingRule(i int) bool {
	isRule := func(l *line) bool { return markdownRule.MatchString(l.text) }
	return isRule(p.all[i]) && (i < 2 || p.all[i-2].separator != "|") && !slices.ContainsFunc(p.all[i+1:], isRule) && !slices.ContainsFunc(p.all[:i], isRule)
}

// dropPadding finds boxes that are three lines high, and keeps the middle line of each.
func (p *page) dropPadding() {
	var bands [][]*line
	inBand := false
	for _, l := range p.all {
		switch drawn := l.separator == "|" && (l.kind == row || l.kind == blanks); {
		case drawn && inBand:
			bands[len(bands)-1] = append(bands[len(bands)-1], l)
		case drawn:
			bands, inBand = append(bands, []*line{l}), true
		default:
			inBand = false
		}
	}
	unpadded := func(band []*line) bool { return len(band) != 3 || band[0].kind != blanks || band[2].kind != blanks }
	if len(bands) < 2 || slices.ContainsFunc(bands, unpadded) {
		return
	}
	for _, band := range bands {
		band[0].kind, band[2].kind = ornament, ornament
	}
}
