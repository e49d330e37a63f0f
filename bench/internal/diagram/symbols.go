package diagram

import "strings"

const (
	stoneLetters = "BWXObwxo"
	emptyMarks   = "._-"
	cellLetters  = stoneLetters + emptyMarks

	darkDiscs  = "●⚫⬤⏺⚈⚉⛂⛃🌑"
	lightDiscs = "○⚪◯〇⭘⚆⚇⛀⛁"
)

// inLetters writes the symbols of a board as the letters and signs that they stand for.
var inLetters = func() *strings.Replacer {
	var pairs []string
	for symbols, plain := range map[string]string{
		darkDiscs: "B", lightDiscs: "W", "·⋅∙・‧": ".", "…": "...", "–−‐‑": "-", "│┃║": "|", "‘’": "'", "“”": `"`,
		"\u00a0\u2002\u2003\u2009\u202f\u3000": " ",
		"\ufe0e\ufe0f\u20e3\u200b":             "", // what makes an emoji of a disc or a digit
	} {
		for _, symbol := range symbols {
			pairs = append(pairs, string(symbol), plain)
		}
	}
	return strings.NewReplacer(pairs...)
}()

// countAny counts the characters of text that are among signs.
func countAny(text, signs string) (count int) {
	for _, r := range text {
		if strings.ContainsRune(signs, r) {
			count++
		}
	}
	return count
}

func hasDiscs(text string) bool { return strings.ContainsAny(text, darkDiscs+lightDiscs) }

// unframed blanks what is drawn round cells: bars, boxes, and the brackets and
// quotes of a printed list.
func unframed(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return strings.ContainsRune(" \t|+[](){},;'\"`", r) || r >= '─' && r <= '╿'
	}), " ")
}

// squeezed is text with neither frame nor spaces.
func squeezed(text string) string { return strings.ReplaceAll(unframed(text), " ", "") }
