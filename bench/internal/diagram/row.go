package diagram

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// drawing is a line, or the part of one beside a remark, read as a row.
type drawing struct {
	drawn string
	// cells has a letter for each cell. Blank cells are missing until the page settles them.
	cells string
	// The labels on each side of the cells.
	left, right string
	// parts is what lies between separators, if each part is one cell or blank. The
	// first and the last part, when blank, may lie outside the board.
	parts     []string
	separator string
}

var (
	leftLabel  = regexp.MustCompile(`^[\s|"]*(\d+)(?:"|\.\s|[:)]|([\s|,;]|$))`)
	rightLabel = regexp.MustCompile(`([\s|,;])"?(\d+)["\s|]*$`)
	quoted     = regexp.MustCompile(`'[^']*'|"[^"]*"|\[ \]`)
	bracketed  = regexp.MustCompile(`^\s*[\[({]+([^\[\](){}]*)[\])},;\s]*$`)
)

func readDrawing(text string) drawing {
	d := drawing{drawn: text}
	if m := leftLabel.FindStringSubmatch(text); m != nil {
		d.left, text = m[1], m[2]+text[len(m[0]):]
	}
	if m := rightLabel.FindStringSubmatch(text); m != nil {
		d.right, text = m[2], text[:len(text)-len(m[0])]+m[1]
	}
	if strings.ContainsAny(text, "[({") { // in a list, each pair of quotes is a cell
		text = quoted.ReplaceAllStringFunc(text, func(cell string) string {
			if squeezed(cell) == "" {
				return "'.'"
			}
			return cell
		})
	}
	if m := bracketed.FindStringSubmatch(text); m != nil {
		text = m[1]
	}
	d.cells = squeezed(text)
	for _, separator := range []string{"|", ";", ",", "\t"} {
		parts := strings.Split(text, separator)
		if len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return utf8.RuneCountInString(squeezed(part)) > 1 }) {
			d.parts, d.separator = parts, separator
			break
		}
	}
	return d
}

func (d drawing) label() string { return cmp.Or(d.left, d.right) }

func (d drawing) width() int { return utf8.RuneCountInString(d.cells) }
