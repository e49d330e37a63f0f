package audit

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/scripts/internal/human"
	"github.com/plybench/plybench/scripts/internal/picture"
)

// Difference is a position on which a program's count is wrong.
type Difference struct {
	Position string `json:"position"`
	// Line is the moves that reach it, and Moves the legal moves from it.
	Line   []string `json:"line"`
	Moves  []string `json:"moves"`
	Depth  int      `json:"depth"`
	Ours   uint64   `json:"ours"`
	Theirs uint64   `json:"theirs"`

	place
}

// String shows the board and the legal moves, and says where to look.
func (d *Difference) String() string {
	where := "on the given position"
	if len(d.Line) > 0 {
		where = "after " + strings.Join(d.Line, " ")
	}
	text := fmt.Sprintf("The counts differ %s:\n\n%s\n%s\n\nAt depth %d the program counts %d and the rules give %d.\n%s has %s:\n%s\n",
		where, picture.Draw(d.state, false), d.Position, d.Depth, d.Theirs, d.Ours,
		human.Capital(d.state.Mover().String()), human.Plural(len(d.Moves), "legal move"), human.Wrap(d.Moves, "  "))
	if d.Depth > 1 {
		text += "It agrees on every position one whole turn later, so look at how it makes these moves, and at how a turn goes on.\n"
	}
	return text
}
