package document

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"unicode"
)

// CSV returns the table as a file that a spreadsheet opens unchanged. The columns that are aligned
// right hold numbers, and the others text.
func (t *Table) CSV() []byte {
	rows := [][]string{t.Titles()}
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if !t.Columns[i].Right && wouldChange(cell) {
				cell = "'" + cell
			}
			cells[i] = cell
		}
		rows = append(rows, cells)
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // a buffer takes anything
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\uFEFF"), out.Bytes()...) // without which Excel does not take it for UTF-8
	}
	return out.Bytes()
}

const (
	// figures is any run of what numbers, dates, times, fractions and prices are written with.
	figures = `[\p{Nd}\p{Sc}\s.,:/%()+-]`
	month   = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
)

var (
	// An apostrophe is guarded too, so that a reader can always drop the first.
	notText = regexp.MustCompile(`(?i)^(?:[=+@'-]|(?:true|false|#[a-z/0]+[!?]?)$)`)
	// The letters are those of 1e5, 3 PM and 2024-03-01T12:30Z.
	numberOrDate = regexp.MustCompile(`(?i)^(?:` + figures + `|` + month + `)(?:` + figures + `|` + month + `|[etz]|[ap]m?)*$`)
	// Excel shows a longer number with an exponent, and saves it so.
	wholeNumber = regexp.MustCompile(`^(?:0|[1-9]\d{0,10})$`)
)

// wouldChange reports whether a spreadsheet would take text for a formula or a value, and show something else.
func wouldChange(text string) bool {
	trimmed := strings.TrimSpace(text)
	return notText.MatchString(trimmed) ||
		strings.ContainsFunc(text, unicode.IsDigit) && numberOrDate.MatchString(trimmed) && !wholeNumber.MatchString(text)
}
