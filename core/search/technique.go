package search

import (
	"fmt"
	"slices"
	"strings"
)

// Technique is a set of the refinements in "pvs" and "mtdf". None of them
// changes a value, so switching one off shows what it saves.
type Technique uint8

// The techniques.
const (
	// Table remembers values and best moves in a transposition table.
	Table Technique = 1 << iota
	// ETC, named "peek", is enhanced transposition cutoffs: probing the table for each move before searching any.
	ETC
	// Ordering tries first the moves that the evaluation and the game like best.
	Ordering
	// History tries first the moves that have caused beta cutoffs elsewhere.
	History
	// Scout tests each move after the first with a null window, and the root with an aspiration window.
	Scout
	// Deepening searches shallower depths first.
	Deepening
	// Stride takes only every second one of those, where the depth is known beforehand.
	Stride
	// GamePruning, named "knowledge", skips mirror images and last plies that cannot matter,
	// and shares bounds between the paths to a board.
	GamePruning
)

var techniqueNames = []string{"table", "peek", "ordering", "history", "scout", "deepening", "stride", "knowledge"}

// ParseTechnique reads names joined by "+", such as "table+scout", or "none".
func ParseTechnique(text string) (Technique, error) {
	var set Technique
	if text == "none" {
		return set, nil
	}
	for name := range strings.SplitSeq(text, "+") {
		i := slices.Index(techniqueNames, name)
		if i < 0 {
			return 0, fmt.Errorf("unknown technique %q: choose from none, %s", name, strings.Join(techniqueNames, ", "))
		}
		set |= 1 << i
	}
	return set, nil
}

// String returns what [ParseTechnique] reads.
func (t Technique) String() string {
	var names []string
	for i, name := range techniqueNames {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, "+")
}
