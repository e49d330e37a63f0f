package diagram

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/plybench/plybench/core/game"
)

// kind is what a line is, as far as can be told without its neighbours.
type kind int

const (
	ornament kind = iota // empty, or certainly a rule
	links                // the diagonals between two rows of a Fanorona board
	strokes              // only "-" or "_": a rule, or a row of empty cells
	blanks               // only separators: a spacer, or a row of blank cells
	columns              // the labels of the columns
	row
	remarked // words, with what may be a row beside them
	oneLine
	words // a title, a remark or moves
)

type line struct {
	number int
	kind   kind
	typed  string   // as in the file
	text   string   // in the letters and signs of the notation
	remark string   // the part of text that is words
	discs  bool     // the stones were disc symbols
	count  int      // of column labels; negative if they run backwards
	after  []string // the remarks that follow a one-line position
	drawing
}

var (
	slashed   = regexp.MustCompile(`(?i)(^|[\s:="'])([bwxo._\d-]+(/[bwxo._\d-]+)+)($|[\s"',;].*)`)
	oneRow    = regexp.MustCompile(`(?i)^\s*[bwxo._\d-]*[bwxo.][bwxo._\d-]+\s+[bw](\s+\d+)*(\s+(moves|\d+\.|[a-z]\d).*)?\s*$`)
	boardSize = regexp.MustCompile(`\d\s?[x×]\s?\d+\b`)
	comment   = regexp.MustCompile(`^\s*(#|//)`)
)

func classify(number int, typed string) *line {
	l := &line{number: number, typed: typed, text: inLetters.Replace(typed), discs: hasDiscs(typed)}
	bare := unframed(l.text)
	only := func(letters string) bool { return strings.Trim(bare, letters+" ") == "" }
	if before, position := oneLineIn(l.text); position != "" {
		l.kind, l.remark, l.text = oneLine, before, position
		return l
	}
	l.count, l.drawing = countLabels(bare), readDrawing(l.text)
	switch {
	case l.parts != nil && l.cells == "" && (l.right == "" || l.left == "" || l.left == l.right) && !strings.ContainsAny(l.text, "+─"):
		l.kind = blanks
	case l.cells != "" && strings.Trim(l.cells, ".") == "" && !strings.Contains(l.text, "."): // a list of blanks
		l.kind = row
	case l.cells != "" && strings.Trim(l.cells, "-_") == "" && !strings.ContainsAny(l.text, "+┼├┌└"):
		l.kind = strokes
	case only(`/\`) && bare != "":
		l.kind = links
	case only("-_=~*#:^‾¯—") && !strings.HasPrefix(l.text, "# "):
		l.kind = ornament
	case l.count != 0 && (l.count > 1 || l.parts == nil || bare != "a"): // a row labelled a may be blank
		l.kind = columns
	case comment.MatchString(l.text) || isMoveList(l.text) || figures.MatchString(l.text):
		l.kind, l.remark = words, l.text
	default:
		l.partRowFromWords()
	}
	return l
}

// respell classifies l anew, as if text had been typed.
func (l *line) respell(text string) {
	typed := l.typed
	*l = *classify(l.number, text)
	l.typed = typed
}

// partRowFromWords classifies a line that holds a row, words or both.
func (l *line) partRowFromWords() {
	drawn, remark := cutRemark(l.text)
	switch {
	case remark != "" && !isWords(drawn):
		l.kind, l.remark, l.drawing = remarked, remark, readDrawing(drawn)
	case isWords(l.text):
		l.kind, l.remark = words, l.text
	default:
		l.kind = row
	}
}

// oneLineIn cuts text where a one-line position starts, if one does.
func oneLineIn(text string) (before, position string) {
	m := slashed.FindStringSubmatchIndex(text)
	if m == nil {
		return text, ""
	}
	start, board := m[4], text[m[4]:m[5]]
	isEmptyBoard := strings.Count(board, "/") > 2 || strings.Contains(board, "..") // and no date
	if !strings.ContainsAny(board, stoneLetters) && !isEmptyBoard || len(board) <= len("B/W") && start > 0 {
		return text, ""
	}
	return text[:start], text[start:]
}

// countLabels returns the length of a run such as "0 1 2" or "abc", or 0.
func countLabels(bare string) int {
	return labelRuns()[strings.ToLower(strings.ReplaceAll(bare, " ", ""))]
}

// labelRuns gives the length of each way to label columns, negative for one that runs backwards.
var labelRuns = sync.OnceValue(func() map[string]int {
	runs := map[string]int{}
	for _, name := range []func(i int) string{
		strconv.Itoa,
		func(i int) string { return strconv.Itoa(i + 1) },
		func(i int) string { return strconv.Itoa(i % 10) },
		func(i int) string { return strconv.Itoa((i + 1) % 10) },
		func(i int) string { return string(rune('a' + i)) },
	} {
		forwards, backwards := "", ""
		for i := range game.MaxSide {
			forwards, backwards = forwards+name(i), name(i)+backwards
			runs[forwards] = cmp.Or(runs[forwards], i+1)
			runs[backwards] = cmp.Or(runs[backwards], -i-1)
		}
	}
	return runs
})

// countLetters counts the letters of text that could be stones, and those that could not.
func countLetters(text string) (stones, others int) {
	for _, r := range text {
		if strings.ContainsRune(stoneLetters, r) {
			stones++
		} else if unicode.IsLetter(r) {
			others++
		}
	}
	return stones, others
}

// isWords tells a title from a row. A row with a slip in it must stay a row, or
// the board would lose it in silence.
func isWords(text string) bool {
	bare := unframed(text)
	stones, others := countLetters(bare)
	isDate := stones == 0 && strings.ContainsAny(readDrawing(text).cells, "0123456789")
	return others >= 2 && 10*others > 3*(stones+others) || isDate || boardSize.MatchString(bare) && !strings.ContainsAny(bare, "._") ||
		strings.HasSuffix(bare, ":")
}
