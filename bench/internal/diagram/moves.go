package diagram

import (
	"fmt"
	"regexp"
	"strings"
)

// Moves is text beside a position that is, or may be, a list of moves.
type Moves struct {
	Text string
	// Labelled says that the text was introduced as moves.
	Labelled bool
}

const (
	cellName = `[a-z]\d{1,2}`
	// jump is two cells or more.
	jump = `\b` + cellName + `(?:[aw]? ?(?:[\p{Pd}x→>]+|to)? ?` + cellName + `)+`
)

var (
	figures       = regexp.MustCompile(`^[\s,;]*\d+([\s,;]+\d+)*[\s,;]*$`)
	listLabel     = regexp.MustCompile(`(?i)^[\W_]*(?:(?:next |the )?moves(?: played| so far| to play)?|move ?list|(?:move )?history|(?:move )?sequence|continuation|then(?: play)?|play)\b"?[\s:=,;-]*`)
	nextMoveLabel = regexp.MustCompile(`(?i)^[\W_]*(?:next|(?:next )?move(?: \d+)?)\s*[:=]\s*`)
	inList        = regexp.MustCompile(`(?i)\{[^{}]*\}|(?:` + cellName + `[awx]?)+\b|\b(?:pass|to)\b|\d+|[\s\p{P}→>×½+]`)
	hasCell       = regexp.MustCompile(`(?i)\b` + cellName)
	numbered      = regexp.MustCompile(`^\s*\d{1,3}(\.+|\))\s*\d( |,|$)|^\s*\d(-\d){2,}\s*$|^\s*pass\b`)

	namesMove = regexp.MustCompile(`(?i)` + jump + `|\b(?:plays?|removes?|drops?|moves):? (?:in )?(?:` + cellName + `|column \d)|\b(?:plays?|drops?) \d+\b|\b(?:black|white|dark|light): ?` + cellName)
	// notToPlay marks moves that the board already shows, or that are only talked about.
	notToPlay = regexp.MustCompile(`(?i)\b(?:last|previous|legal|possible|available|valid|best|bm|hint)\b|\bafter (?:moves? )?(?:\d+\.+ ?)?` + cellName)
)

// Numbers returns the words of m if they are all whole numbers, and otherwise nil.
func (m Moves) Numbers() []string {
	if !figures.MatchString(m.Text) {
		return nil
	}
	return strings.Fields(unframed(m.Text))
}

// isMoveList reports whether text holds moves and nothing else.
func isMoveList(text string) bool {
	return (hasCell.MatchString(text) || numbered.MatchString(text)) && inList.ReplaceAllString(text, "") == ""
}

// movesIn returns the moves of a remark, which have no Text if there are none. A move
// within a sentence is an error, as it might be meant to be played.
func movesIn(remark string) (Moves, error) {
	text := strings.Trim(withoutSidePhrase(remark), " \t,;")
	if label := listLabel.FindString(text); label != "" {
		list := strings.TrimSpace(text[len(label):])
		if !strings.HasPrefix(list, "#") && (strings.ContainsAny(label, ":=") || isMoveList(list) || figures.MatchString(list) || strings.EqualFold(label, "moves ") && !isWords(list)) {
			return Moves{noMoves.ReplaceAllString(list, ""), true}, nil
		}
	}
	list := text[len(nextMoveLabel.FindString(text)):]
	switch {
	case comment.MatchString(text):
	case isMoveList(list) || figures.MatchString(list):
		return Moves{Text: list}, nil
	case namesMove.MatchString(text) && !notToPlay.MatchString(text):
		return Moves{}, fmt.Errorf(`%.60q names a move: put it after "Moves:" to have it played, or start the remark with #`, strings.TrimSpace(remark))
	}
	return Moves{}, nil
}

var noMoves = regexp.MustCompile(`(?i)^\W*(none)?\W*$`)

// withoutSidePhrase leaves what else a remark says, such as the moves in "Black to move: b7-b5".
func withoutSidePhrase(remark string) string {
	if at := sidePhrases[0].FindStringIndex(remark); at != nil && !comment.MatchString(remark) {
		return strings.TrimRight(remark[:at[0]], " (") + " " + strings.TrimLeft(remark[at[1]:], " :.)")
	}
	return remark
}
