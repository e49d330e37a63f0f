package results

import (
	"fmt"
	"strconv"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// FaultKind is a way in which a player goes wrong, whatever its evaluation.
type FaultKind string

// The kinds of fault.
const (
	Illegal    FaultKind = "illegal"
	Crash      FaultKind = "crash"
	MissedWin  FaultKind = "missed-win"
	WrongDepth FaultKind = "depth"
	Differs    FaultKind = "differs"
)

// FaultKinds lists them all, in the order in which they are reported.
var FaultKinds = []FaultKind{Crash, Illegal, MissedWin, WrongDepth, Differs}

// AdviceKind is something that the author of a player would want to know, and that is no fault.
type AdviceKind string

// The kinds of advice.
const (
	NoPruning AdviceKind = "no-pruning"
	OneColour AdviceKind = "one-colour"
	Weak      AdviceKind = "weak"
)

// Advice is what users know as a note of a check. Detail is in whole sentences.
type Advice struct {
	Kind   AdviceKind `json:"kind"`
	Detail string     `json:"detail"`
}

// PlayCheck is what came of looking for faults in the moves of a user's program.
type PlayCheck struct {
	Depths []int `json:"depths"`
	// Checked is how many searches were judged, on different positions or at different depths.
	Checked int `json:"checked"`
	// Faults and Notes have at most one of each kind.
	Faults []Fault  `json:"faults"`
	Notes  []Advice `json:"notes"`
	// TooFew says that no fault was found, in too few searches for that to mean much.
	TooFew bool `json:"too_few,omitempty"`
	// Passed are the kinds that were looked for and not found. NotChecked says what was left out, and why.
	Passed     []FaultKind `json:"passed"`
	NotChecked []string    `json:"not_checked"`
}

// Fault is the simplest position on which a kind of fault was seen.
type Fault struct {
	Kind  FaultKind `json:"kind"`
	Depth int       `json:"depth"`
	// Moves lead to Position, which Board draws.
	Position string `json:"position"`
	Moves    string `json:"moves"`
	Board    string `json:"board"`
	// Played is as the program gave it. Right are the moves that would have been no fault, if a move was at fault.
	Played string   `json:"played"`
	Right  []string `json:"right"`
	// Detail says what happened, and Cause what is likely to be behind it, if there is evidence of that.
	Detail string `json:"detail"`
	Cause  string `json:"cause"`
	// Command shows the fault again.
	Command string `json:"command"`
	// Seen is on how many positions there was a fault of this kind.
	Seen int `json:"seen"`
}

// Inconclusive reports whether the check can say neither that there is a fault nor that there is none.
func (c *PlayCheck) Inconclusive() bool { return c.Checked == 0 || c.TooFew }

// Verdict sums up the check, in words that follow the name of the program.
func (c *PlayCheck) Verdict() string {
	var kinds, depths []string
	for _, f := range c.Faults {
		kinds = append(kinds, string(f.Kind))
	}
	for _, depth := range c.Depths {
		depths = append(depths, strconv.Itoa(depth))
	}
	extent := fmt.Sprintf("%s at depth %s", human.Plural(c.Checked, "search"), human.List(depths))
	switch {
	case len(kinds) > 0:
		return human.Printable(fmt.Sprintf("has %s (%s) in %s", human.Plural(len(kinds), "fault"), human.List(kinds), extent))
	case c.Checked == 0 && len(c.NotChecked) > 0:
		return human.Printable("could not be checked: " + c.NotChecked[0])
	case c.TooFew:
		return "could not be checked well enough: only " + extent + " fitted in the time"
	}
	return "shows no fault in " + extent
}
