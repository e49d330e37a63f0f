package scoreboard

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// widestCross is the most entrants whose cross table suits a terminal.
const widestCross = 16

// Tournament returns the standings, the cross table and what went wrong, for a terminal.
func Tournament(r *contest.Standings) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\n%s", caption(r), standings(r))
	if len(r.Standings) <= widestCross {
		fmt.Fprintf(&text, "\nPoints against each, by row:\n%s", crossTable(cross(r)))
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

func caption(r *contest.Standings) string {
	t := r.Tournament
	control := human.Seconds(t.Time.Seconds()) + " for a move"
	if t.Clock.Base > 0 {
		control = fmt.Sprint("a clock of ", t.Clock)
	}
	text := fmt.Sprintf("%s: %s among %s, %d a pairing, with %s.", human.Printable(results.Label("/"+t.Start.KeyPath())),
		human.Plural(r.Games, "game"), human.Plural(len(r.Standings), "entrant"), t.Games, control)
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
	return human.Seconds(seconds)
}

func standings(r *contest.Standings) *document.Table {
	t := document.NewTable(">rank", "name", ">points", ">games", ">Elo", ">95% interval", ">forfeits", ">mean move", ">longest")
	for _, s := range r.Standings {
		t.Add(strconv.Itoa(s.Rank), s.Name, number(s.Points), strconv.Itoa(s.Games), human.Signed(s.Elo), human.Signed(s.EloLow)+" to "+human.Signed(s.EloHigh),
			strconv.Itoa(s.Forfeits), moveTime(s.Seconds), moveTime(s.LongestSeconds))
	}
	return t
}

// crossRow is what an entrant made against each of the others. Rows and columns have the same Place.
type crossRow struct {
	Place int
	Name  string
	Cells []crossCell
}

// crossCell is empty for a pairing that has not played.
type crossCell struct {
	// Game is the address of the pairing's first.
	Game          template.URL
	Points, Title string
	// Shade is "won", "lost" or "level".
	Shade string
}

func cross(r *contest.Standings) (rows []crossRow) {
	first := map[[2]string]template.URL{}
	for _, b := range slices.Backward(r.Bouts) {
		first[b.Players], first[[2]string{b.Players[1], b.Players[0]}] = addressOf(b), addressOf(b)
	}
	for i, own := range r.Standings {
		cells := make([]crossCell, len(r.Standings))
		for j, other := range r.Standings {
			if game, met := first[[2]string{own.Name, other.Name}]; met {
				made, gave := own.Against[other.Name], other.Against[own.Name]
				shade := []string{"lost", "level", "won"}[1+cmp.Compare(made, gave)]
				cells[j] = crossCell{game, number(made), fmt.Sprintf("%s %g, %s %g", own.Name, made, other.Name, gave), shade}
			}
		}
		rows = append(rows, crossRow{i + 1, own.Name, cells})
	}
	return rows
}

func crossTable(rows []crossRow) *document.Table {
	t := document.NewTable(">", "")
	for _, row := range rows {
		cells := []string{strconv.Itoa(row.Place), row.Name}
		for _, cell := range row.Cells {
			cells = append(cells, cmp.Or(cell.Points, "."))
		}
		t.AddGroup("", ">"+cells[0])
		t.Add(cells...)
	}
	return t
}
