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
	ornament kind = iota // blank, or certainly a rule
	links                // the diagonals between two rows of a Fanorona board
	strokes              // only "-" or "_": a rule, or a row of empty cells
	columns              // the labels of the columns
	row
	oneLine
	words // a title or a remark
)

type line struct {
	number int
	kind   kind
	text   string
	cells  string // of a row or of strokes, one letter each
	label  string // of a row
	count  int    // of column labels; negative if they run backwards
}

const (
	stoneLetters = "BWXObwxo"
	cellLetters  = stoneLetters + "._-"
)

var (
	slashed   = regexp.MustCompile(`(?i)(^|[\s:="'])([bwxo._\d-]+(/[bwxo._\d-]+)+)($|[\s"'].*)`)
	oneRow    = regexp.MustCompile(`(?i)^[bwxo._\d-]*[bwxo.][bwxo._\d-]+\s+[bw](\s+\d+)*$`)
	boardSize = regexp.MustCompile(`\d\s?[x×]\s?\d+\b`)
	labelled  = regexp.MustCompile(`^(?:(\d+)(?:[.:)]?\s+|[:)]))?(.*?)(?:\s+(\d+))?$`)
	blankCell = regexp.MustCompile(`([|│])\s+([|│])`)
)

func classify(number int, text string) line {
	l := line{number: number, text: strings.Join(strings.Fields(text), " ")}
	bare := unframed(l.text)
	only := func(letters string) bool { return strings.Trim(bare, letters+" ") == "" }
	if found := oneLineIn(l.text); found != "" {
		l.kind, l.text = oneLine, found
		return l
	}
	l.count = countLabels(bare)
	switch {
	case only("-_") && bare != "" && !strings.ContainsAny(l.text, "+┼├┌└"):
		l.kind, l.cells = strokes, strings.ReplaceAll(bare, " ", "")
	case only(`/\`) && bare != "":
		l.kind = links
	case only("-_=~*#:") && !strings.HasPrefix(l.text, "# "):
		l.kind = ornament
	case l.count != 0:
		l.kind = columns
	case isWords(l.text, bare):
		l.kind = words
	default:
		l.readRow()
	}
	return l
}

// unframed blanks what is drawn round cells: bars, boxes, and the brackets and
// quotes of a printed list.
func unframed(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return strings.ContainsRune(" |+[],'\"`", r) || r >= '─' && r <= '╿'
	}), " ")
}

// oneLineIn returns text from where a one-line position starts, if one does.
func oneLineIn(text string) string {
	m := slashed.FindStringSubmatchIndex(text)
	if m == nil || !strings.ContainsAny(text[m[4]:m[5]], stoneLetters) || m[5]-m[4] <= len("B/W") && m[4] > 0 {
		return ""
	}
	return strings.NewReplacer(`"`, " ", "'", " ").Replace(text[m[4]:])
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

// isWords tells a title from a row. A row with a slip in it must stay a row, or
// the board would lose it in silence.
func isWords(text, bare string) bool {
	stones, others := 0, 0
	for _, r := range bare {
		if strings.ContainsRune(stoneLetters, r) {
			stones++
		} else if unicode.IsLetter(r) {
			others++
		}
	}
	isDate := stones == 0 && strings.Trim(labelled.FindStringSubmatch(bare)[2], cellLetters+" ") != "" && strings.ContainsAny(bare, "123456789")
	return others >= 2 && 10*others > 3*(stones+others) || isDate || boardSize.MatchString(bare) && len(bare) > 2 && !strings.ContainsAny(bare, "._") ||
		strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasSuffix(text, ":")
}

func (l *line) readRow() {
	text := l.text
	for range 2 { // neighbouring blanks share a bar
		text = blankCell.ReplaceAllString(text, "$1.$2")
	}
	m := labelled.FindStringSubmatch(unframed(text))
	l.kind, l.label, l.cells = row, m[1], strings.NewReplacer(" ", "", "·", ".").Replace(m[2])
	if l.label == "" {
		l.label = m[3]
	} else if m[3] != "" && m[3] != l.label {
		l.cells += m[3] // no label, so let it be refused as a cell
	}
}

const sideName = `(black|white|dark|light|[bwxo])`

var sidePhrases = []*regexp.Regexp{
	regexp.MustCompile(`(?i)\b` + sideName + `\)?(?: is)? to (?:move|play|jump)\b`),
	regexp.MustCompile(`(?i)(?:^|[,.(#] ?|it is |it's )` + sideName + `['’]s (?:turn|move)\W*$`),
	regexp.MustCompile(`(?i)(?:to move|to play|^\W*(?:turn|side|next|mover))\s*[:=]\s*` + sideName + `\W*$`),
}

// sidesNamed returns whom a remark names as being to move.
func sidesNamed(text string) (sides []game.Side) {
	for _, phrase := range sidePhrases {
		for _, m := range phrase.FindAllStringSubmatch(text, -1) {
			side, _ := game.ParseSide(m[1]) // the pattern admits no other word
			sides = append(sides, side)
		}
	}
	return sides
}
