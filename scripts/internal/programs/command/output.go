package command

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/plybench/plybench/scripts/internal/sys/textfile"
)

// The figures that a program may print, each on a line such as "nodes: 1234".
const (
	Nodes    = "nodes"
	Expanded = "expanded"
	Peak     = "peak"
	Value    = "value"
	Seconds  = "seconds"
	Leaves   = "leaves"
)

// Output is the figures in what a program printed. Of two lines with one name, the later counts.
type Output struct {
	figures map[string]string
	last    string // the last line that is not blank
}

var figureLine = regexp.MustCompile(`(?i)^(nodes|expanded|peak|value|seconds|leaves)(?:[ _-](?:nodes|searched|visited))?\s*[:=]\s*(.*)$`)

// Scan reads a program's output to its end.
func (o *Output) Scan(r io.Reader) {
	o.figures = map[string]string{}
	for line, err := range textfile.Lines(textfile.Decode(r)) {
		if err != nil { // a descendant held the pipe open, and was not waited for
			return
		}
		text := strings.TrimSpace(string(line.Text))
		o.last = cmp.Or(text, o.last)
		if m := figureLine.FindStringSubmatch(text); m != nil {
			o.figures[strings.ToLower(m[1])] = m[2]
		}
	}
}

// Figures returns the figures that were printed, by name.
func (o *Output) Figures() (map[string]float64, error) {
	figures := map[string]float64{}
	for _, name := range []string{Nodes, Expanded, Peak, Value, Seconds} {
		text, printed := o.figures[name]
		if !printed {
			continue
		}
		x, err := strconv.ParseFloat(withoutGrouping(text), 64)
		if err != nil || math.IsNaN(x) || name != Value && (x < 0 || x > 1e30) {
			return nil, fmt.Errorf("it printed %.60q for %s, which is not a possible number", text, name)
		}
		figures[name] = x
	}
	return figures, nil
}

// LeafCount returns the count on a "leaves:" or "nodes:" line, or else the number
// with which the output ends.
func (o *Output) LeafCount() (uint64, error) {
	text, printed := o.figures[Leaves]
	if !printed {
		text, printed = o.figures[Nodes]
	}
	if words := strings.Fields(o.last); !printed && len(words) > 0 {
		text = words[len(words)-1]
	}
	n, err := strconv.ParseUint(withoutGrouping(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("its output must end with a leaf count, not %.60q", o.last)
	}
	return n, nil
}

var grouped = regexp.MustCompile(`^[1-9]\d{0,2}([,_]\d{3})+$`)

// withoutGrouping turns 1,234,567 into plain digits, and leaves 0,5 to be refused.
func withoutGrouping(text string) string {
	if grouped.MatchString(text) {
		return strings.NewReplacer(",", "", "_", "").Replace(text)
	}
	return text
}
