package diagram

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// settleRemarks decides which lines of words have a row beside them: those with about as
// many cells as the other rows.
func (p *page) settleRemarks() {
	plain := slices.Concat(p.ofKind(row), p.ofKind(blanks))
	plain = slices.DeleteFunc(plain, (*line).isBareFrame)
	if len(plain) == 0 && !p.has(oneLine) {
		plain = slices.DeleteFunc(p.ofKind(remarked), func(l *line) bool { return l.width() < 3 || !strings.ContainsAny(l.cells, stoneLetters) })
		plain = append(plain, p.ofKind(strokes)...)
	}
	for _, l := range p.ofKind(remarked) {
		l.admitIfLike(plain)
		if l.kind != remarked {
			continue
		}
		l.kind, l.remark = words, l.text
		if !isWords(l.text) && l.width() > 1 {
			l.kind, l.remark, l.drawing = row, "", readDrawing(l.text)
		}
	}
}

var beforeWideGap = regexp.MustCompile(`^(.*\S)(?:\s{2,}|\t)(\S+ ?)$`)

// admitIfLike makes l a row if it is drawn like the plain ones.
func (l *line) admitIfLike(plain []*line) {
	if len(plain) == 0 {
		return
	}
	like := plain[len(plain)/2]
	width := like.width()
	if l.parts != nil && l.separator == like.separator {
		// A spreadsheet pads a title with as many separators as a row has.
		if l.cells == "" && (!strings.HasPrefix(l.text, l.drawn) || len(l.parts) < len(like.parts)) || 2*len(l.parts) <= len(like.parts) {
			return
		}
	} else {
		if m := beforeWideGap.FindStringSubmatch(l.drawn); m != nil && l.width() > width && readDrawing(m[1]).width() == width {
			l.remark, l.drawing = m[2]+l.remark, readDrawing(m[1]) // the remark starts with a sign or a stone's letter
		}
		for l.width() > width && strings.HasSuffix(l.cells, "-") { // the dash before a remark
			l.cells = strings.TrimSuffix(l.cells, "-")
		}
		if l.width() < 2 || 2*l.width() <= width {
			return
		}
	}
	if l.right != l.left && (l.left != "" || like.right == "") { // a number that starts the remark
		l.remark, l.right = l.right+" "+l.remark, ""
	}
	switch {
	case l.cells == "":
		l.kind = blanks
	case strings.Trim(l.cells, "-_") != "":
		l.kind = row
	case strings.Contains(strings.Join(cellsOf(plain), ""), l.cells[:1]): // or else it is a title between dashes
		l.kind = strokes
	}
}

// admitStrangeRows keeps a row of unknown stones, such as R and Y, from passing for a
// caption above or below the rest.
func (p *page) admitStrangeRows() {
	rows := p.ofKind(row)
	first, last := slices.Index(p.all, rows[0]), slices.Index(p.all, rows[len(rows)-1])
	step := 1
	if len(rows) > 1 {
		step = slices.Index(p.all, rows[1]) - first
	}
	for _, i := range []int{first - step, last + step} {
		if i < 0 || i >= len(p.all) || p.all[i].kind != words || comment.MatchString(p.all[i].text) {
			continue
		}
		d := readDrawing(p.all[i].text)
		signs := slices.Compact(slices.Sorted(slices.Values([]rune(d.cells))))
		_, strange := countLetters(d.cells)
		asWide := d.width() == rows[0].width() || d.separator != "" && d.separator == rows[0].separator && len(d.parts) >= rows[0].width()
		const mostSigns = 3 // two stones, and an empty cell
		inList := strings.Contains(d.drawn, "[") && strings.Count(d.drawn, ",") >= rows[0].width()-1 && !listLabel.MatchString(d.drawn)
		if (inList || asWide && len(signs) <= mostSigns && strange > 0) && rows[0].width() > mostSigns {
			p.all[i].kind, p.all[i].drawing = row, d
		}
	}
}

var letterLabel = regexp.MustCompile(`^[\s|"]*(\pL)[":)]?`)

// takeLetterLabels finds rows that are labelled a, b, c. One row could not show
// that: B is also a stone.
func (p *page) takeLetterLabels() {
	rows := p.ofKind(row)
	for i, l := range rows {
		m := letterLabel.FindStringSubmatch(l.drawn)
		if m == nil || !strings.EqualFold(m[1], string(rune('a'+i))) {
			return
		}
	}
	for i, l := range rows {
		l.drawing = readDrawing(letterLabel.ReplaceAllString(l.drawn, strconv.Itoa(i+1)+":"))
	}
}

// settleStrokes decides which lines of "-" or "_" are rows.
func (p *page) settleStrokes() error {
	rows := p.ofKind(row)
	if len(rows) == 0 && !p.has(oneLine) { // an empty board
		rows = slices.DeleteFunc(p.ofKind(strokes), func(l *line) bool { return !strings.HasPrefix(l.cells, "_") || l.cells == strings.TrimSpace(l.text) })
	}
	if len(rows) == 0 {
		return nil
	}
	top, bottom := rows[0], rows[len(rows)-1]
	width, used := median(rows, (*line).width), strings.Join(cellsOf(rows), "")
	for _, l := range p.ofKind(strokes) {
		inside := l.number > top.number && l.number < bottom.number
		alsoEmpty := l.cells != "" && strings.Contains(used, l.cells[:1])
		switch off := len(l.cells) - width; {
		case bottom.separator == "|" && !strings.Contains(l.text, "|"): // a lid or a floor
		case off == 0 && (l.cells[0] == '_' && (inside || alsoEmpty) || l.label() != "" || strings.ContainsAny(l.drawn, `,;'"`)), off*off == 1 && alsoEmpty:
			l.kind = row
		case off == 0:
			return p.errorAt(l.number, "this could be a rule or a row of %d empty cells; write empty cells as dots, or take the rule out", width)
		}
	}
	return nil
}
