// Package report writes up a run. Every number in it is computed from the results.
package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Source is what a report is made from.
type Source struct {
	*cutoffs.Findings
	Figures  []*chart.Figure
	Profiles []*hotspots.Summary
	Fonts    *chart.Fonts
	Cover

	// pruning has that of each board, by its label.
	pruning map[string]cutoffs.Pruning
}

// Cover is what the user puts at the head of a report.
type Cover struct{ Title, Author string }

type block = document.Block

func text(format string, args ...any) block { return block{Text: fmt.Sprintf(format, args...)} }

// Document returns the report, to be set in any form.
func (s Source) Document() *document.Document {
	d := &document.Document{
		Title:  cmp.Or(human.Printable(s.Title), "How deep can the search go in "+human.Seconds(s.Budget)+"?"),
		Author: human.Printable(s.Author), Fonts: s.Fonts,
	}
	for _, run := range s.Set.Runs {
		if run.Started.After(d.Date) {
			d.Date = run.Started
		}
	}
	s.pruning = lo.SliceToMap(s.Boards, func(b cutoffs.Board) (string, cutoffs.Pruning) { return b.Label, b.Pruning() })
	// The findings come in the order in which a course asks for them, and then what they rest on.
	findings := []document.Section{
		{Title: "The cutoff for " + human.Seconds(s.Budget) + " a move", Blocks: s.answer()},
		{Title: "The cost of a search", Blocks: s.costs()},
		{Title: "How cost grows with the board", Blocks: s.sizes()},
		{Title: "Deeper until it stops", Blocks: s.limits()},
		{Title: "Against the simple, random and greedy players", Blocks: s.opponents()},
		{Title: "The evaluation", Blocks: s.evaluations()},
		{Title: "What an evaluation is worth", Blocks: s.strength()},
		{Title: "Is the search correct?", Blocks: s.faults()},
		{Title: "Where the time goes", Blocks: s.hotSpots()},
	}
	grounds := withContent([]document.Section{
		{Title: "The game", Blocks: s.rules()},
		{Title: "The searches", Blocks: s.searches()},
		{Title: "Time through a game", Blocks: s.throughAGame()},
		{Title: "Forecasts put to the test", Blocks: s.trials()},
		{Title: "Machine and method", Blocks: s.method()},
	})
	moved := moveLongTables(grounds)
	d.Sections = slices.Concat(findings, grounds)
	appendix := slices.Concat(s.allCutoffs(), s.savings(), moved, s.hardestPositions(), s.measurements(d.Figures()))
	d.Sections = withContent(append(d.Sections, document.Section{Title: "Appendix", NewPage: true, Blocks: appendix}))
	return d
}

// withContent drops empty blocks, and the sections that have no others, so that no section need test for them.
func withContent(sections []document.Section) []document.Section {
	for i := range sections {
		sections[i].Blocks = slices.DeleteFunc(sections[i].Blocks, block.IsEmpty)
	}
	return slices.DeleteFunc(sections, func(s document.Section) bool { return len(s.Blocks) == 0 })
}

// introduced returns some content after its introduction, or neither if the content is empty.
func introduced(introduction, content block) []block {
	if content.IsEmpty() {
		return nil
	}
	return []block{introduction, content}
}

// moveLongTables takes each long table out of the sections, with the note below it, and returns them for the appendix.
func moveLongTables(sections []document.Section) (moved []block) {
	const mostRows = 14
	for _, s := range sections {
		for i, b := range s.Blocks {
			if b.Table == nil || len(b.Table.Rows) <= mostRows {
				continue
			}
			moved = append(moved, block{Heading: s.Title}, b)
			s.Blocks[i] = block{Note: "The table is in the appendix."}
			if i+1 < len(s.Blocks) && s.Blocks[i+1].Note != "" {
				moved = append(moved, s.Blocks[i+1])
				s.Blocks[i+1] = block{}
			}
		}
	}
	return moved
}

// figures returns a block of the figures that are wanted.
func (s Source) figures(wanted func(*chart.Figure) bool) block {
	return block{Figures: lo.Filter(s.Figures, func(f *chart.Figure, _ int) bool { return wanted(f) })}
}

// tableBlock leaves out the columns that are empty throughout. It is empty for a table with no rows.
func tableBlock(t *document.Table) block {
	if len(t.Rows) == 0 {
		return block{}
	}
	for col := range slices.Backward(t.Columns) {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[col] != "" }) {
			t.Drop(col)
		}
	}
	return block{Table: t}
}
