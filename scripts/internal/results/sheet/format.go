package sheet

import (
	"encoding/csv"
	"regexp"
	"strings"

	"golang.org/x/text/width"
)

// format is a way to part a line into cells.
type format struct {
	separator rune
	// aligned says that a heading may hold single spaces, as its columns are further apart.
	aligned bool
}

// formats are tried in this order, as a later separator may also stand within a cell.
var formats = []format{{separator: '|'}, {separator: '\t'}, {separator: ';'}, {separator: ','}, {separator: ' ', aligned: true}, {separator: ' '}}

var (
	plainSigns = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "−", "-", "’", "'")
	wideGap    = regexp.MustCompile(`\s{2,}|\t`)
)

// plain writes the wide letters of an Asian keyboard, and a typesetter's signs, as ASCII.
func plain(line string) string { return plainSigns.Replace(width.Fold.String(line)) }

// isRule reports whether a line has no text: it is empty, only separators, or drawn.
func isRule(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool {
		return !strings.ContainsRune(" \t\u00a0,;|\"-=+:_`~", r) && (r < '─' || r > '╿')
	})
}

// headingAt returns the cells of a heading, and the number of the next line.
func (f format) headingAt(lines []string, at int) (cells []string, next int) {
	if f.separator != ' ' {
		return f.rowAt(lines, at, 0)
	}
	line := strings.TrimLeft(plain(lines[at]), "# \t") // as gnuplot marks a heading
	if f.aligned {
		return tidied(wideGap.Split(strings.TrimSpace(line), -1)), at + 1
	}
	return tidied(wordsWithUnits(line)), at + 1
}

// rowAt returns the cells of a row that should have so many, and the number of the next line.
func (f format) rowAt(lines []string, at, count int) (cells []string, next int) {
	line := plain(lines[at])
	switch {
	case f.separator == ' ':
		cells = wideGap.Split(strings.TrimSpace(line), -1)
		if len(cells) != count {
			cells = wordsWithUnits(line)
		}
	case f.separator == '|':
		cells = strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimRight(line, " \t"), "|"), "|"), "|")
		if strings.HasPrefix(strings.TrimSpace(line), "|") && line[0] != '|' && strings.HasSuffix(strings.TrimSpace(line), "|") {
			cells = cells[1:] // the indent
		}
	case strings.Contains(line, `"`):
		return f.quotedRowAt(lines, at)
	default:
		cells = strings.Split(line, string(f.separator))
	}
	return tidied(cells), at + 1
}

// mostLinesInARow keeps a quote that is never closed from swallowing the rows below it.
const mostLinesInARow = 10

func (f format) quotedRowAt(lines []string, at int) (cells []string, next int) {
	read := func(text string, lazily bool) ([]string, int, error) {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = f.separator, lazily, f.separator != '\t'
		cells, err := r.Read()
		return tidied(cells), strings.Count(text[:r.InputOffset()], "\n"), err
	}
	if strings.Count(lines[at], `"`)%2 == 1 { // a cell may go on in the next line
		text := strings.Join(lines[at:min(len(lines), at+mostLinesInARow)], "\n") + "\n"
		if cells, taken, err := read(plain(text), false); err == nil {
			return cells, at + taken
		}
	}
	cells, _, _ = read(plain(lines[at]), true) // lazily, any one line is a record
	return cells, at + 1
}

// wordsWithUnits splits a line at its spaces, but keeps "0.25 ms" and "time (s)" whole.
func wordsWithUnits(line string) (cells []string) {
	for word := range strings.FieldsSeq(line) {
		last := len(cells) - 1
		if last >= 0 && (strings.ContainsAny(word[:1], "([") || isUnit(word) && takesUnit.MatchString(cells[last])) {
			cells[last] += " " + word
		} else {
			cells = append(cells, word)
		}
	}
	return cells
}

var takesUnit = regexp.MustCompile(`(?i)(\d|time|memory)$`)

// tidied drops the spaces and Markdown's emphasis round each cell.
func tidied(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.Trim(strings.ReplaceAll(cell, "\n", " "), " \t*`")
	}
	return cells
}
