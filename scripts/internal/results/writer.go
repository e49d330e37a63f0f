package results

import (
	"cmp"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

// ProgramKey starts the line that says whose results follow: those of the latest run with that
// [Run.Label]. benchstat makes a table for each label, and pairs the same label across files.
const ProgramKey = "program:"

// Writer marks the lines of one run as its own. Several may take turns at one file.
type Writer struct {
	set    *Set
	run    Run
	headed bool
}

// Begin starts a run, here and now, that will add to the file from which s was read.
func (s *Set) Begin(settings Settings, remark string) *Writer {
	w := &Writer{set: s, run: Run{
		Format: Format, Commit: machine.Build(), Go: runtime.Version(), Started: time.Now().UTC().Truncate(time.Second),
		Cores: runtime.NumCPU(), Memory: machine.Memory(), Settings: settings, Remark: remark,
	}}
	runs := slices.Clone(s.Runs)
	for _, other := range s.writers {
		runs = append(runs, other.run)
	}
	w.run.Label = labelAmong(runs, w.run.program())
	s.writers = append(s.writers, w)
	return w
}

// Headed returns lines with what must come before them in the file: the run's header the first
// time, and after that one line if another run has written in between.
func (w *Writer) Headed(lines string) string {
	if w.set.writing != w {
		// With no label the line is still needed, to end the label before it.
		lines = strings.TrimSpace(ProgramKey+" "+w.run.Label) + "\n" + lines
	}
	if !w.headed {
		header := Header(machine.This())
		if w.run.Settings.Positions > 0 { // counts differ between positions, so benchstat must not take them as exact
			header = strings.TrimSuffix(header, bench.UnitLines())
		}
		lines = header + Lines(Note{Run: &w.run}) + lines
	}
	w.set.writing, w.headed = w, true
	return lines
}

// Preamble returns the first lines of a run in a file that holds no search of another program.
func Preamble(settings Settings, remark string) string {
	return NewSet().Begin(settings, remark).Headed("")
}

var engineOption = regexp.MustCompile(`--option( '[^']*'| \S+)`)

// labelAmong returns a label for p that no other program of the runs has. It is the one that p
// has already, or else the shortest, so that p is called the same in other files, edited or not.
// The built-in searches have none if they can, as under "go test".
func labelAmong(runs []Run, p Program) string {
	var labels []string
	taken, edited := map[string]bool{}, false
	for _, run := range runs {
		if other := run.program(); other == p {
			labels = append(labels, run.Label)
		} else {
			taken[run.Label] = true
			edited = edited || other.Command == p.Command && other.Name == p.Name
		}
	}
	name, version := p.Label(), " edit="+cmp.Or(p.Edit, "unknown")
	for _, option := range engineOption.FindAllStringSubmatch(p.Command, -1) {
		name += option[1]
	}
	if p.BuiltIn {
		labels, version = append(labels, ""), " commit="+p.Commit
	}
	if edited {
		labels = append(labels, name+version)
	}
	for _, label := range append(labels, name, name+" ("+p.Command+")") {
		if label = oneLine(label); !taken[label] {
			return label
		}
	}
	for name = oneLine(name); taken[name]; { // names that differ only in their spaces
		name += "'"
	}
	return name
}

func oneLine(text string) string { return human.Printable(strings.Join(strings.Fields(text), " ")) }
