package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Checked says that someone's program was compared with ours at one depth.
type Checked struct {
	Depth int `json:"depth"`
	// Position is its number, in a set.
	Position int `json:"position,omitempty"`
	// Compared names the figures that the program printed and that could be judged.
	Compared []string `json:"compared"`
	// Difference is empty unless the program is wrong.
	Difference string `json:"difference,omitempty"`
	// OwnEvaluation says that no evaluation of ours gives the program's figures.
	OwnEvaluation bool `json:"own_evaluation,omitempty"`
	// Suspect is a difference that is a fault only if the program's evaluation is ours.
	Suspect string `json:"suspect,omitempty"`
}

// Fault says where the program differs, and how.
func (c Checked) Fault() string {
	if c.Position > 0 {
		return fmt.Sprintf("differs at depth %d on position %d: %s", c.Depth, c.Position, c.Difference)
	}
	return fmt.Sprintf("differs at depth %d: %s", c.Depth, c.Difference)
}

// NodesBounded is compared where pruning leaves the count itself open.
const NodesBounded = "having no more nodes than the whole tree"

// CheckVerdict is what the checks of a series came to.
type CheckVerdict int

// The verdicts.
const (
	Agrees CheckVerdict = iota
	Faulty
	// Unsure is for a series in which nothing could be judged, or a fault cannot be told
	// from an evaluation of its own.
	Unsure
)

// convincing is how many depths must have had our values for that to be no chance.
const convincing = 3

// settleChecks turns what was suspect into a difference, if the values have shown that the
// program's evaluation is ours.
func (n *Notes) settleChecks() {
	if agreed, own := n.valuesAgreed(); agreed >= convincing && own == nil {
		for i, c := range n.Checks {
			n.Checks[i].Difference = cmp.Or(c.Difference, c.Suspect)
		}
	}
}

// valuesAgreed counts the depths that had our value, and returns the first that did not.
func (n *Notes) valuesAgreed() (agreed int, own *Checked) {
	for i, c := range n.Checks {
		if c.OwnEvaluation {
			return agreed, &n.Checks[i]
		}
		if slices.Contains(c.Compared, "value") {
			agreed++
		}
	}
	return agreed, nil
}

// CheckVerdict also returns the words for it, which follow the label of the series.
func (n *Notes) CheckVerdict() (CheckVerdict, string) {
	verdict, words := n.checkVerdict()
	return verdict, human.Printable(words)
}

func (n *Notes) checkVerdict() (CheckVerdict, string) {
	const advice = "if it is meant to be one of ours, name it with --eval, and otherwise give --eval a name of your own"
	var compared []string
	deepest, suspect := 0, ""
	for _, c := range n.Checks {
		if c.Difference != "" {
			return Faulty, c.Fault()
		}
		for _, figure := range c.Compared {
			deepest = c.Depth
			if !slices.Contains(compared, figure) {
				compared = append(compared, figure)
			}
		}
		if suspect == "" && c.Suspect != "" {
			suspect = fmt.Sprintf("at depth %d %s", c.Depth, c.Suspect)
		}
	}
	failed := n.Stop != nil && n.Stop.Reason == Failed
	agreed, own := n.valuesAgreed()
	switch {
	case len(compared) == 0 && failed:
		return Unsure, "could not be checked, as it " + n.Stop.String()
	case len(compared) == 0:
		return Unsure, `could not be checked: it printed no "value:" that ours can match, nor a count that the rules fix`
	case failed:
		return Faulty, n.Stop.String()
	case own != nil && agreed >= convincing:
		return Unsure, fmt.Sprintf("has our values only short of depth %d, which may be a fault or its evaluation: %s", own.Depth, advice)
	case own == nil && suspect != "":
		return Unsure, fmt.Sprintf("may be at fault, as %s, unless that comes of its evaluation: %s", suspect, advice)
	case own != nil:
		compared = slices.DeleteFunc(compared, func(figure string) bool { return !holdsForAnyEvaluation(figure, n.Checks[len(n.Checks)-1]) })
		if len(compared) == 0 {
			return Unsure, "could not be checked: it has an evaluation of its own, and printed no count that the rules fix"
		}
		return Agrees, fmt.Sprintf("has an evaluation of its own, so was checked only for %s", human.List(compared))
	}
	return Agrees, fmt.Sprintf("agrees with the built-in search in %s up to depth %d", strings.Join(compared, ", "), deepest)
}

// holdsForAnyEvaluation leaves out what agreed with an evaluation of ours only at first, by chance.
func holdsForAnyEvaluation(figure string, last Checked) bool {
	return figure == NodesBounded || slices.Contains(last.Compared, figure)
}
