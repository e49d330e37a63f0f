package summary

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// PerftDifference shows the board and the legal moves, and says where to look.
func PerftDifference(d *results.PerftDifference) string {
	where := "on the given position"
	if len(d.Line) > 0 {
		where = "after " + strings.Join(d.Line, " ")
	}
	text := fmt.Sprintf("The counts differ %s:\n\n%s\n%s\n\nAt depth %d the program counts %d and the rules give %d.\n%s has %s:\n%s\n",
		where, d.State.Draw(false), d.Position, d.Depth, d.Theirs, d.Ours,
		human.Capital(d.State.Mover().String()), human.Plural(len(d.Moves), "legal move"), human.Wrap(d.Moves, "  "))
	if d.Depth > 1 {
		text += "It agrees on every position one whole turn later, so look at how it makes these moves, and at how a turn goes on.\n"
	}
	return text
}
