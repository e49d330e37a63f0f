package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// GameKey explains the table of game cutoffs.
const GameKey = "At the game cutoff, no move passes the budget in 19 games out of 20. The one-position cutoff fits only the position searched."

// GameCutoffs returns the table that answers the study, which is empty if no games were surveyed.
func GameCutoffs(o *cutoffs.Findings) *document.Table {
	t := document.NewTable("board", "search", ">game cutoff", ">how sure", ">safe", ">longest move", ">one deeper", ">one-position cutoff", "")
	for _, line := range o.Lines() {
		g := line.Game
		if g == nil {
			continue
		}
		deeper, remark := chart.LongestMove(g, g.Cutoff+1), ""
		switch {
		case g.Complete:
			deeper, remark = "", "complete"
		case g.LimitedBy == results.OutOfMemory:
			deeper, remark = "", "held by memory"
		}
		one := "?"
		if line.Forecast.Problem == "" {
			one = DepthOrNone(line.Forecast.Cutoff)
		}
		t.Add(line.Board, line.Label, DepthOrNone(g.Cutoff), fmt.Sprintf("%.0f%%", min(100*g.Confidence, 99)), DepthOrNone(g.SafeCutoff), chart.LongestMove(g, g.Cutoff), deeper, one, remark)
	}
	return t
}

// DepthOrNone writes a cutoff, which is 0 if no depth fits.
func DepthOrNone(depth int) string {
	if depth == 0 {
		return "none"
	}
	return strconv.Itoa(depth)
}

// Game returns the details of one series' game cutoff, for a terminal.
func Game(g *forecast.Game) string {
	t := document.NewTable(">depth", ">longest move", ">90% interval", "")
	for _, d := range g.Depths {
		if d.Depth < g.Cutoff-2 || d.Depth > g.Cutoff+1 {
			continue
		}
		mark := ""
		if d.Depth == g.Cutoff {
			mark = "<- game cutoff"
		}
		t.Add(strconv.Itoa(d.Depth), chart.LongestMove(g, d.Depth), human.Seconds(d.Low)+" to "+human.Seconds(d.High), mark)
	}
	return fmt.Sprintf("%sBy phase: %s.\nThe hardest position of %s: --moves %q\n", t, Phases(g), human.Plural(g.Costs.Games, "cheap game"), g.Hardest)
}

// Phases returns the cutoff of each phase of the game, in words.
func Phases(g *forecast.Game) string {
	var parts []string
	for _, p := range g.Phases {
		depth := DepthOrNone(p.Cutoff)
		if p.AtLeast && !g.Costs.Depths[len(g.Costs.Depths)-1].Complete {
			depth += " or more"
		}
		parts = append(parts, fmt.Sprintf("%s from ply %d", depth, p.Ply))
	}
	return strings.Join(parts, ", ")
}

// PlayedGames returns how the real games of each series went, which is empty if there were none.
func PlayedGames(o *cutoffs.Findings) *document.Table {
	t := document.NewTable("board", "search", ">depth", ">games", ">kept to the budget", ">longest move", ">at ply", "")
	for _, line := range o.Lines() {
		byDepth := lo.GroupBy(line.Played, func(g results.PlayedGame) int { return g.Depth })
		for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
			games := byDepth[depth]
			kept := lo.CountBy(games, func(g results.PlayedGame) bool { return g.Kept(o.Budget) })
			t.Add(slices.Concat([]string{line.Board, line.Label, strconv.Itoa(depth), strconv.Itoa(len(games)), strconv.Itoa(kept)}, worstOf(games))...)
		}
	}
	return t
}

// worstOf returns the cells for the longest move of some games, its ply, and the games that filled the memory.
func worstOf(games []results.PlayedGame) []string {
	cells := make([]string, 3)
	timed := slices.DeleteFunc(slices.Clone(games), func(g results.PlayedGame) bool { return g.OutOfMemory })
	if len(timed) < len(games) {
		cells[2] = fmt.Sprintf("%d ran out of memory", len(games)-len(timed))
	}
	if len(timed) > 0 {
		worst := slices.MaxFunc(timed, func(a, b results.PlayedGame) int { return cmp.Compare(a.Longest, b.Longest) })
		cells[0], cells[1] = human.Seconds(worst.Longest), strconv.Itoa(worst.Ply)
		if worst.Stopped {
			cells[0] = "over " + cells[0]
		}
	}
	return cells
}
