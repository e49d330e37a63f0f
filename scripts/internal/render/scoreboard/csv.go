package scoreboard

import (
	"strconv"

	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/render/document"
)

// CSV returns a row for each entrant, those that did not load included, for a grade book.
func CSV(r *contest.Standings) []byte {
	t := document.NewTable(">rank", "name", ">points", ">games", ">wins", ">draws", ">losses", ">elo", ">elo_low", ">elo_high", ">forfeits", ">seconds_per_move", ">longest_seconds", "error")
	whole := strconv.Itoa
	for _, s := range r.Standings {
		t.Add(whole(s.Rank), s.Name, number(s.Points), whole(s.Games), whole(s.Wins), whole(s.Draws), whole(s.Losses),
			number(s.Elo), number(s.EloLow), number(s.EloHigh), whole(s.Forfeits), secondsCell(s.Seconds), secondsCell(s.LongestSeconds), "")
	}
	for _, e := range r.NotLoaded {
		t.Add("", e.Name, "0", "0", "0", "0", "0", "", "", "", "0", "", "", e.Error)
	}
	return t.CSV()
}

// secondsCell is empty for a player that never made a timed move, which would otherwise sort as the quickest.
func secondsCell(seconds float64) string {
	if seconds == 0 {
		return ""
	}
	return strconv.FormatFloat(seconds, 'f', 6, 64)
}
