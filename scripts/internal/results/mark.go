package results

import (
	"crypto/sha256"
	"fmt"
)

// Mark is what came of checking one student's submission.
type Mark struct {
	Name string `json:"name"`
	// ID is the student's number in the export, if it gives one.
	ID string `json:"id,omitempty"`
	// Edit changes with the submission's files, and with how it is checked.
	Edit   string `json:"edit"`
	Loaded bool   `json:"loaded"`
	// Error is why it did not load, and Remarks tell of what was chosen or left out.
	Error   string   `json:"error,omitempty"`
	Remarks []string `json:"remarks,omitempty"`
	// Players has first the one that a tournament would enter.
	Players []CheckedPlayer `json:"players"`
}

// CheckedPlayer is the check of one search of a program.
type CheckedPlayer struct {
	Name string `json:"name"`
	*PlayCheck
	Cost *SearchCost `json:"cost,omitempty"`
}

// SearchCost sets one search by a program beside the same by plain minimax.
type SearchCost struct {
	Position string `json:"position"`
	Depth    int    `json:"depth"`
	Counts
	Minimax Counts `json:"minimax"`
}

// Counts are those of one search. One that could not be seen is 0.
type Counts struct {
	Nodes    float64 `json:"nodes,omitempty"`
	Expanded float64 `json:"expanded,omitempty"`
	Peak     float64 `json:"peak_nodes,omitempty"`
	Seconds  float64 `json:"seconds,omitempty"`
}

// Digest returns a short text that changes with any of some values.
func Digest(values ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, values...)))
}
