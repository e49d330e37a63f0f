package command

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// The figures of a search that a program may print.
const (
	nodesFigure    = "nodes"
	expandedFigure = "expanded"
	peakFigure     = "peak"
	valueFigure    = "value"
	secondsFigure  = "seconds"
)

// What a program may print besides the figures of a search, each as in "move: d5".
const (
	move   = "move"
	leaves = "leaves"
	// duration is a time under some other label, which counts only with its unit.
	duration = "duration"
)

// labels gives the ways in which people name each figure, with single spaces between the words.
var labels = []struct{ figure, pattern string }{
	{expandedFigure, `expanded(?: nodes)?|nodes expanded`},
	{peakFigure, `peak(?: nodes)?`},
	{nodesFigure, `(?:total |number of |num |explored |visited |searched )?(?:nodes|node count)(?: explored| visited| searched| examined| generated)?`},
	{valueFigure, `(?:best |minimax )?value`},
	{secondsFigure, `seconds`},
	{duration, `(?:search |total |elapsed )?time(?: taken| elapsed)?|elapsed`},
	{leaves, `leaves(?: searched| visited)?|leaf count`},
	{move, `(?:best )?move`},
}

// labelled finds a label at the start of a line, after punctuation, or after another figure.
// "max nodes: 100" is none of those.
var labelled = func() *regexp.Regexp {
	var choices []string
	for _, l := range labels {
		choices = append(choices, "("+strings.ReplaceAll(l.pattern, " ", "[ _-]")+")")
	}
	return regexp.MustCompile(`(?i)(?:^|[,;|:(\]] *|\d *(?:[mµun]?s|sec)? +)(?:` + strings.Join(choices, "|") + `) *[:=]`)
}()

// Stream is the figures in one of a program's outputs. Of two with one name, the later counts.
type Stream struct {
	figures map[string]string
	metrics map[string]string // by unit
	// bare holds the different counts that stood alone on a line, up to two.
	bare []string
	// counted is the count at the end of the last line that speaks of one.
	counted     string
	last        string // the last line that is not blank
	crash       string // the line with which a runtime announced a crash
	outOfMemory bool
}

// Output is what a program printed. A figure on stdout overrules one on stderr.
type Output struct{ Stdout, Stderr Stream }

var (
	bareCount   = regexp.MustCompile(`^\d[\d,_]*$`)
	countedLine = regexp.MustCompile(`(?i)\b(?:perft|leaves|leaf|nodes|total|count|positions|result)\b.*[:=\s](\d[\d,_]*)$`)
	otherFigure = regexp.MustCompile(`(?i)time|date|elapsed|took|second|nps|/s\b`)
	crashLine   = regexp.MustCompile(`^(?:panic: |fatal error: |Exception in thread |thread '.*' .*panicked)`)
	// As Python, Java, C++, Go, JavaScript and Rust say it.
	memoryError = regexp.MustCompile(`MemoryError|bad_alloc|(?i:out of memory|cannot allocate memory)|memory allocation of \d+ bytes failed`)
)

// Scan reads an output to its end, in place of any read before.
func (s *Stream) Scan(r io.Reader) {
	*s = Stream{figures: map[string]string{}, metrics: map[string]string{}}
	for line, err := range files.Lines(files.Decode(r)) {
		if text := strings.Join(strings.Fields(string(line.Text)), " "); err == nil && text != "" {
			s.take(text)
		}
	}
}

func (s *Stream) take(line string) {
	s.last = line
	if s.takeMetric(line) {
		return
	}
	if s.crash == "" && crashLine.MatchString(line) {
		s.crash = line
	}
	// The plain searches spare most lines the slower pattern.
	if lower := strings.ToLower(line); strings.Contains(lower, "alloc") || strings.Contains(lower, "memory") {
		s.outOfMemory = s.outOfMemory || memoryError.MatchString(line)
	}
	if bareCount.MatchString(line) && len(s.bare) < 2 && !slices.Contains(s.bare, line) {
		s.bare = append(s.bare, line)
	}
	if m := countedLine.FindStringSubmatch(line); m != nil && !otherFigure.MatchString(line) {
		s.counted = m[1]
	}
	if !strings.ContainsAny(line, ":=") {
		return
	}
	for _, m := range labelled.FindAllStringSubmatchIndex(line, -1) {
		text := strings.TrimSpace(line[m[1]:])
		number, _, _ := human.CutNumber(text)
		for i, l := range labels {
			// Only a line that starts with a label must go on with a figure.
			if start := m[2+2*i]; start == 0 || start > 0 && number != "" {
				s.figures[l.figure] = text
			}
		}
	}
}

func (o *Output) printed(figure string) (text string, found bool) {
	for _, s := range []*Stream{&o.Stdout, &o.Stderr} {
		if text, found := s.figures[figure]; found {
			return text, true
		}
	}
	return "", false
}

// clockSlack allows for a program's clock being coarser than ours.
const clockSlack = 20 * time.Millisecond

// Figures returns the figures that were printed by a process that ran for wall, by name.
// A metric of the program's own is under its unit.
func (o *Output) Figures(wall time.Duration) (map[string]float64, error) {
	figures, err := o.metrics()
	if err != nil {
		return nil, err
	}
	longest := (wall + wall/50 + clockSlack).Seconds()
	if text, found := o.printed(duration); found { // it may be a setting, so it is no fault if it will not do
		if seconds, err := parseSeconds(text, 0); err == nil && seconds <= longest {
			figures[secondsFigure] = seconds
		}
	}
	for _, name := range []string{nodesFigure, expandedFigure, peakFigure, valueFigure, secondsFigure} {
		text, found := o.printed(name)
		if !found {
			continue
		}
		x, err := parseFigure(name, text)
		if err != nil {
			return nil, fmt.Errorf("it printed %.60q for %s, which %w", text, name, err)
		}
		if name == secondsFigure && x > longest {
			return nil, fmt.Errorf("it printed %.60q for %s, but the whole process ran for only %s", text, name, human.Seconds(wall.Seconds()))
		}
		figures[name] = x
	}
	return figures, nil
}

// Move returns the move that was printed, or "".
func (o *Output) Move() string {
	text, _ := o.printed(move)
	return text
}

// LeafCount returns the count that is labelled as one, or else the only one that stands alone.
func (o *Output) LeafCount() (uint64, error) {
	text, found := o.printed(leaves)
	if !found {
		text, found = o.printed(nodesFigure)
	}
	switch out := o.Stdout; {
	case found:
	case out.counted != "" && len(out.bare) == 0:
		text = out.counted
	case len(out.bare) == 1:
		text = out.bare[0]
	case len(out.bare) > 1:
		return 0, fmt.Errorf("it printed both %s and %s; put \"leaves:\" before the leaf count", out.bare[0], out.bare[1])
	default:
		return 0, fmt.Errorf("it printed no leaf count, alone on a line or after \"leaves:\"; its last line is %.60q", out.last)
	}
	n, err := parseCount(text)
	if err != nil {
		return 0, fmt.Errorf("it printed %.60q for the leaf count, which %w", text, err)
	}
	return uint64(n), nil
}

// RanOutOfMemory reports whether a failed program said that it had no memory left.
func (o *Output) RanOutOfMemory() bool { return o.Stderr.outOfMemory || o.Stdout.outOfMemory }

// Failure describes a run that ended badly. Python's last lines say why, but Go, Java and
// Rust say it first and then list their stacks.
func (o *Output) Failure(report process.Report) string {
	why := cmp.Or(o.Stderr.crash, runner.OneLine(report.Stderr))
	if why == "" {
		return report.Exit.Error()
	}
	return fmt.Sprintf("%v: %.2000s", report.Exit, why)
}
