package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// GameKey explains the game cutoff and its bases.
const GameKey = "At the game cutoff, we are 95% sure that no move passes the budget in 19 games out of 20.\n" +
	"It was forecast, or verified by a real search of the hardest position found, or played in real games."

// GameCutoffs returns the table that answers the study, which is empty if no games were surveyed.
func GameCutoffs(o *cutoffs.Findings) *document.Table {
	t := document.NewTable("board", "search", ">"+string(cutoffs.GameCutoff), ">longest move", ">one deeper", "basis")
	for _, line := range o.Lines() {
		if g, cutoff := line.Game, line.Answer(); g != nil {
			t.Add(line.Board, line.Label, cutoff.Figure(), longestMove(g, g.Cutoff), lo.Ternary(g.Complete, "", longestMove(g, g.Cutoff+1)), cutoff.Grounds())
		}
	}
	return t
}

// longestMove writes the longest move of a game at some depth. It is empty for a depth that has no forecast.
func longestMove(g *forecast.Game, depth int) string {
	switch d, known := g.At(depth); {
	case !known:
		return ""
	case d.Games > 0:
		return human.SecondsAgainst(d.Seconds, g.Budget)
	default:
		return document.Predicted + human.Seconds(d.Seconds)
	}
}

// Game returns the details of one series' game cutoff, for a terminal.
func Game(g *forecast.Game) string {
	t := document.NewTable(">depth", ">longest move", ">90% interval", "")
	for _, d := range g.Depths {
		if d.Depth >= g.Cutoff-2 && d.Depth <= g.Cutoff+1 {
			t.Add(strconv.Itoa(d.Depth), longestMove(g, d.Depth), human.Seconds(d.Low)+" to "+human.Seconds(d.High), cutoffMark(d.Depth == g.Cutoff, cutoffs.GameCutoff))
		}
	}
	return fmt.Sprintf("%sThe hardest position of %s: --moves %q\n", t, human.Plural(g.Costs.Games, "quick game"), g.Hardest)
}

// HardestSearched returns the real searches of the hardest positions, which is empty if there were none.
func HardestSearched(o *cutoffs.Findings) *document.Table {
	t := document.NewTable("board", "search", ">depth", ">time", ">at ply", "")
	for _, line := range o.Lines() {
		for _, searched := range line.Verified {
			t.Add(append([]string{line.Board, line.Label, strconv.Itoa(searched.Depth)}, worstOf([]results.PlayedGame{searched})...)...)
		}
	}
	return t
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
