// Package report writes up a run. Every number in it is computed from the results.
package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/render/lettering"
	"github.com/plybench/plybench/scripts/internal/render/table"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// Source is what a report is made from.
type Source struct {
	*cutoffs.Findings
	Figures  []*chart.Figure
	Profiles []*hotspots.Summary
	Fonts    *lettering.Fonts
	Cover
}

// Cover is what the user puts at the head of a report.
type Cover struct{ Title, Author string }

type block = document.Block

func text(format string, args ...any) block { return block{Text: fmt.Sprintf(format, args...)} }

// Document returns the report, to be set in any form.
func (s Source) Document() *document.Document {
	d := &document.Document{
		Title:  cmp.Or(prose.Printable(s.Title), "How deep can the search go in "+units.Seconds(s.Budget)+"?"),
		Author: prose.Printable(s.Author), Fonts: s.Fonts,
	}
	for _, run := range s.Set.Runs {
		if run.Started.After(d.Date) {
			d.Date = run.Started
		}
	}
	answer := withContent([]document.Section{{Title: "The answer", Blocks: s.answer()}})
	body := withContent([]document.Section{
		{Title: "The game", Blocks: s.rules()},
		{Title: "The searches", Blocks: s.searches()},
		{Title: "Time through a game", Blocks: s.throughAGame()},
		{Title: "What pruning bought", Blocks: s.pruning()},
		{Title: "How cost grows with the board", Blocks: s.sizes()},
		{Title: "Forecasts put to the test", Blocks: s.trials()},
		{Title: "Is the search correct?", Blocks: s.faults()},
		{Title: "What an evaluation is worth", Blocks: s.strength()},
		{Title: "Where the time goes", Blocks: s.hotSpots()},
		{Title: "Machine and method", Blocks: s.method()},
	})
	if len(answer) > 0 && len(body) > 0 {
		body[0].NewPage = true
	}
	d.Sections = slices.Concat(answer, body)
	moved := moveLongTables(body)
	appendix := document.Section{Title: "Appendix", NewPage: true, Blocks: slices.Concat(s.allCutoffs(), s.stops(), moved, s.hardestPositions(), s.measurements(shownIn(d.Sections)))}
	d.Sections = withContent(append(d.Sections, appendix))
	return d
}

func withContent(sections []document.Section) []document.Section {
	return slices.DeleteFunc(sections, func(s document.Section) bool { return len(s.Blocks) == 0 })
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

func shownIn(sections []document.Section) (figures []*chart.Figure) {
	for _, s := range sections {
		for _, b := range s.Blocks {
			figures = append(figures, b.Figures...)
		}
	}
	return figures
}

// figures returns a block of the figures that are wanted, or nothing.
func (s Source) figures(wanted func(*chart.Figure) bool) []block {
	found := slices.DeleteFunc(slices.Clone(s.Figures), func(f *chart.Figure) bool { return !wanted(f) })
	if len(found) == 0 {
		return nil
	}
	return []block{{Figures: found}}
}

// tableBlock leaves out the columns that are empty throughout.
func tableBlock(t *table.Table) block {
	for col := len(t.Columns) - 1; col >= 0; col-- {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[col] != "" }) {
			t.Columns = slices.Delete(t.Columns, col, col+1)
			for i := range t.Rows {
				t.Rows[i] = slices.Delete(t.Rows[i], col, col+1)
			}
		}
	}
	return block{Table: t}
}
