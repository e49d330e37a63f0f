package results

import "github.com/plybench/plybench/bench/catalog"

// PerftDifference is a position on which a program's count is wrong.
type PerftDifference struct {
	Position string `json:"position"`
	// Line is the moves that reach it, and Moves the legal moves from it.
	Line   []string `json:"line"`
	Moves  []string `json:"moves"`
	Depth  int      `json:"depth"`
	Ours   uint64   `json:"ours"`
	Theirs uint64   `json:"theirs"`

	State catalog.State `json:"-"`
}
