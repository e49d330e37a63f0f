package scoreboard

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// kindsIn lists the kinds of fault and of note in any of a submission's players.
func kindsIn(mark results.Mark) (faults, notes string) {
	var kinds [2][]string
	for _, p := range mark.Players {
		kinds[0] = append(kinds[0], lo.Map(p.Faults, func(f results.Fault, _ int) string { return string(f.Kind) })...)
		kinds[1] = append(kinds[1], lo.Map(p.Notes, func(n results.Advice, _ int) string { return string(n.Kind) })...)
	}
	return strings.Join(lo.Uniq(kinds[0]), " "), strings.Join(lo.Uniq(kinds[1]), " ")
}

// Verdict sums up a mark in a word or two.
func Verdict(mark results.Mark) string {
	switch faults, _ := kindsIn(mark); {
	case !mark.Loaded:
		return "does not load"
	case faults != "":
		return "faulty"
	case lo.SomeBy(mark.Players, results.CheckedPlayer.Inconclusive):
		return "not checked enough"
	}
	return "no fault"
}

// entered returns the player that stands for a submission, and its cost. Both are empty if it has none.
func entered(mark results.Mark) (name string, cost results.SearchCost) {
	first := lo.FirstOrEmpty(mark.Players)
	return first.Name, lo.FromPtr(first.Cost)
}

// countCell is empty for a count that could not be seen.
func countCell(n float64) string { return lo.Ternary(n > 0, number(n), "") }

// Marks returns those of a class, for a terminal.
func Marks(marks []results.Mark) string {
	t, after := document.NewTable("name", "verdict", "faults", "notes", ">nodes", ">minimax", ">time"), ""
	for _, mark := range marks {
		faults, notes := kindsIn(mark)
		_, cost := entered(mark)
		t.Add(mark.Name, Verdict(mark), faults, notes, countCell(cost.Nodes), countCell(cost.Minimax.Nodes), moveTime(cost.Seconds))
		for _, text := range lo.Compact(append([]string{mark.Error}, mark.Remarks...)) {
			after += fmt.Sprintf("\n%s: %s", mark.Name, text)
		}
	}
	return t.String() + lo.Ternary(after == "", "", after+"\n")
}

// MarksCSV returns a row for each student, with the path of their page.
func MarksCSV(marks []results.Mark, pages []string) []byte {
	t := document.NewTable("name", "id", "loaded", "verdict", "faults", "notes", "player", ">depth", ">nodes", ">expanded", ">peak_nodes",
		">minimax_nodes", ">minimax_expanded", ">minimax_peak_nodes", ">seconds", "error", "remarks", "page")
	for i, mark := range marks {
		faults, notes := kindsIn(mark)
		player, c := entered(mark)
		t.Add(mark.Name, mark.ID, lo.Ternary(mark.Loaded, "yes", "no"), Verdict(mark), faults, notes, player, countCell(float64(c.Depth)), countCell(c.Nodes), countCell(c.Expanded), countCell(c.Peak),
			countCell(c.Minimax.Nodes), countCell(c.Minimax.Expanded), countCell(c.Minimax.Peak), secondsCell(c.Seconds), mark.Error, strings.Join(mark.Remarks, "; "), pages[i])
	}
	return t.CSV()
}

var notInFileName = regexp.MustCompile(`[^\pL\pM\pN]+`)

// PageNames returns a file name for each student, no two of which differ only in case.
func PageNames(marks []results.Mark) (names []string) {
	taken := map[string]bool{}
	for _, mark := range marks {
		stem := cmp.Or(strings.Trim(fmt.Sprintf("%.60s", notInFileName.ReplaceAllString(mark.Name, "-")), "-"), "student")
		name := stem
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = stem + "_" + strconv.Itoa(n)
		}
		taken[strings.ToLower(name)], names = true, append(names, name+".html")
	}
	return names
}

// Feedback returns a student's own page, which has nothing of anyone else.
func Feedback(mark results.Mark) *document.Document {
	opening := document.Section{Title: human.Capital(Verdict(mark)), Blocks: []document.Block{{Warning: mark.Error}, {Items: mark.Remarks}}}
	d := &document.Document{Title: "The check of your search", Author: mark.Name}
	for _, p := range mark.Players {
		opening.Blocks = append(opening.Blocks, document.Block{Text: p.Name + " " + p.Verdict() + "."})
		d.Sections = append(d.Sections, document.Section{Title: p.Name, Blocks: append(summary.CheckBlocks(p.PlayCheck), costBlocks(p)...)})
	}
	d.Sections = append([]document.Section{opening}, d.Sections...)
	return d
}

func costBlocks(p results.CheckedPlayer) []document.Block {
	c := lo.FromPtr(p.Cost)
	if c.Seconds == 0 {
		return nil
	}
	t := document.NewTable("search", ">nodes", ">expanded", ">peak nodes", ">time")
	t.Add(p.Name, countCell(c.Nodes), countCell(c.Expanded), countCell(c.Peak), moveTime(c.Seconds))
	t.Add("plain minimax", countCell(c.Minimax.Nodes), countCell(c.Minimax.Expanded), countCell(c.Minimax.Peak), "")
	return []document.Block{{Heading: fmt.Sprintf("One search at depth %d", c.Depth)}, {Table: t}, {Note: "The position is " + c.Position + "."}}
}
