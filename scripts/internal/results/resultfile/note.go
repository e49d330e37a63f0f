package resultfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// noteStart is [results.NoteMark] with whatever spaces pasting has left in it.
var noteStart = regexp.MustCompile(`#[\s\p{Zs}]*plybench[\s\p{Zs}]+\{`)

// cutNote returns the JSON of a line that holds a note.
func cutNote(line []byte) (note []byte, found bool) {
	if bytes.IndexByte(line, '{') < 0 { // spares most lines the regular expression
		return nil, false
	}
	if at := noteStart.FindIndex(line); at != nil {
		return line[at[1]-1:], true
	}
	return nil, false
}

func (p *parser) readNote(text []byte) error {
	var n results.Note
	if err := json.Unmarshal(results.Shareable(text), &n); err != nil {
		p.warn("a plybench note was left out: %v", err)
		return nil
	}
	if n.Run != nil {
		if n.Run.Format > results.Format {
			return fmt.Errorf("%s: written in format %d by a later plybench; this one reads up to format %d", p.Where(), n.Run.Format, results.Format)
		}
		n.Run.Machine, n.Run.Commit, n.Run.Go, n.Run.Remark = p.Machine, human.Printable(n.Run.Commit), human.Printable(n.Run.Go), human.Printable(n.Run.Remark)
		n.Run.Settings.Program, n.Run.Settings.Edit = human.Printable(n.Run.Settings.Program), human.Printable(n.Run.Settings.Edit)
		p.Run, p.labelled[n.Run.Label] = n.Run, n.Run
	}
	p.set.AddNote(n, p.Origin)
	return p.set.CheckSize(p.Origin)
}

// changeRun reads a line that says which of the runs so far wrote what follows.
func (p *parser) changeRun() bool {
	if p.Run == nil || len(p.fields) <= p.indent || string(p.fields[p.indent]) != results.ProgramKey {
		return false
	}
	run := p.labelled[string(bytes.Join(p.fields[p.indent+1:], []byte(" ")))]
	if run != nil {
		p.Run = run
	}
	return run != nil
}
