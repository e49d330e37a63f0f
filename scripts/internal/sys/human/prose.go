package human

import (
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"
)

// Plural writes a count and its noun, such as "1 sample" or "6 samples".
func Plural(n int, noun string) string { return english.Plural(n, noun, irregular[noun]) }

// irregular holds the plurals that the library gets wrong.
var irregular = map[string]string{"series": "series", "search": "searches"}

// Plies writes a number of plies.
func Plies(n int) string { return Plural(n, "ply") }

// List joins items as a sentence does: "a, b and c".
func List(items []string) string { return english.WordSeries(items, "and") }

// Capital raises the first letter of an ASCII word.
func Capital(word string) string {
	return strings.ToUpper(word[:min(1, len(word))]) + word[min(1, len(word)):]
}

// Wrap lays words out in indented lines that fit a terminal.
func Wrap(words []string, indent string) string {
	const width = 78
	lines := []string{indent}
	for _, word := range words {
		switch last := &lines[len(lines)-1]; {
		case *last == indent:
			*last += word
		case len(*last)+1+len(word) <= width:
			*last += " " + word
		default:
			lines = append(lines, indent+word)
		}
	}
	return strings.Join(lines, "\n")
}

// Printable makes text from a file safe to show on a terminal or in XML. It keeps the joiners,
// without which Persian and the scripts of India are misspelt.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
