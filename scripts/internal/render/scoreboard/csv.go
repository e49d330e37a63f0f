package scoreboard

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"unicode"

	"github.com/plybench/plybench/scripts/internal/arena/tournament"
	"github.com/plybench/plybench/scripts/internal/render/table"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// CSV returns a row for each entrant, those that did not load included, for a grade book.
func CSV(r *tournament.Result) ([]byte, error) {
	rows := [][]string{{"rank", "name", "points", "games", "wins", "draws", "losses", "elo", "elo_low", "elo_high", "forfeits", "seconds_per_move", "longest_seconds", "error"}}
	whole := strconv.Itoa
	for _, s := range r.Standings {
		rows = append(rows, []string{
			whole(s.Rank), nameCell(s.Name), number(s.Points), whole(s.Games), whole(s.Wins), whole(s.Draws), whole(s.Losses),
			number(s.Elo), number(s.EloLow), number(s.EloHigh), whole(s.Forfeits), secondsCell(s.Seconds), secondsCell(s.LongestSeconds), "",
		})
	}
	for _, e := range r.NotLoaded {
		rows = append(rows, []string{"", nameCell(prose.Printable(e.Name)), "0", "0", "0", "0", "0", "", "", "", "0", "", "", table.AsText(prose.Printable(e.Error))})
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(rows)
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\uFEFF"), out.Bytes()...), err // without which Excel garbles an accent
	}
	return out.Bytes(), err
}

// nameCell also guards a student's number that a spreadsheet would change, such as 007.
func nameCell(name string) string {
	const digitsKept = 15
	if x, err := strconv.ParseFloat(name, 64); err == nil && unicode.IsDigit(rune(name[0])) && (number(x) != name || len(name) > digitsKept) {
		return "'" + name
	}
	return table.AsText(name)
}

// secondsCell is empty for a player that never made a timed move, which would otherwise sort as the quickest.
func secondsCell(seconds float64) string {
	if seconds == 0 {
		return ""
	}
	return strconv.FormatFloat(seconds, 'f', 6, 64)
}
