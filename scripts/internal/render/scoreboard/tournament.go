package scoreboard

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/plybench/plybench/scripts/internal/arena/tournament"
	"github.com/plybench/plybench/scripts/internal/render/table"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// widestCross is the most entrants whose cross table suits a terminal.
const widestCross = 16

// Tournament returns the standings, the cross table and what went wrong, for a terminal.
func Tournament(r *tournament.Result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\n%s", caption(r), standings(r))
	if len(r.Standings) <= widestCross {
		fmt.Fprintf(&text, "\nPoints against each, by row:\n%s", cross(r))
	}
	text.WriteString(Forfeits(r.Forfeited))
	if len(r.NotLoaded) > 0 {
		text.WriteString("\nDid not load:\n")
	}
	for _, e := range r.NotLoaded {
		fmt.Fprintf(&text, "  %s: %s\n", e.Name, e.Error)
	}
	return text.String()
}

func caption(r *tournament.Result) string {
	t := r.Tournament
	text := fmt.Sprintf("%s: %s among %s, %d a pairing, with %s for a move.", prose.Printable(results.Label("/"+t.Start.KeyPath())),
		prose.Plural(r.Games, "game"), prose.Plural(len(r.Standings), "entrant"), t.Games, units.Seconds(t.Time.Seconds()))
	if r.Missing > 0 {
		text += fmt.Sprintf(" Still to play: %d.", r.Missing)
	}
	return text
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// moveTime is empty for a player that never made a timed move.
func moveTime(seconds float64) string {
	if seconds == 0 {
		return ""
	}
	return units.Seconds(seconds)
}

func standings(r *tournament.Result) *table.Table {
	t := table.New(">rank", "name", ">points", ">games", ">Elo", ">95% interval", ">forfeits", ">mean move", ">longest")
	for _, s := range r.Standings {
		t.Add(strconv.Itoa(s.Rank), s.Name, number(s.Points), strconv.Itoa(s.Games), units.Signed(s.Elo), units.Signed(s.EloLow)+" to "+units.Signed(s.EloHigh),
			strconv.Itoa(s.Forfeits), moveTime(s.Seconds), moveTime(s.LongestSeconds))
	}
	return t
}

// cross numbers its rows and its columns alike.
func cross(r *tournament.Result) *table.Table {
	titles := []string{">", ""}
	for i := range r.Standings {
		titles = append(titles, ">"+strconv.Itoa(i+1))
	}
	t := table.New(titles...)
	for i, s := range r.Standings {
		row := []string{strconv.Itoa(i + 1), s.Name}
		for _, opponent := range r.Standings {
			cell := "."
			if points, met := s.Against[opponent.Name]; met {
				cell = number(points)
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	return t
}
