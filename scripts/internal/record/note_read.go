package record

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
)

// noteStart is [noteMark] with whatever spaces pasting has left in it.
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
	var n Note
	if err := json.Unmarshal(text, &n); err != nil {
		p.warn("a plybench note was left out: %v", err)
		return nil
	}
	if n.Run != nil {
		if n.Run.Format > Format {
			return fmt.Errorf("%s: written in format %d by a later plybench; this one reads up to format %d", p.where(), n.Run.Format, Format)
		}
		n.Run.Machine, n.Run.Commit, n.Run.Go, n.Run.Remark = p.machine, Printable(n.Run.Commit), Printable(n.Run.Go), Printable(n.Run.Remark)
		p.run, p.set.Runs = n.Run, append(p.set.Runs, *n.Run)
		return p.checkCount(len(p.set.Runs))
	}
	if n.Series == "" {
		p.warn("a plybench note of an unknown kind was left out")
		return nil
	}
	id := identity{Printable(n.Series), p.pkg, p.machine.CPU}
	notes := p.set.noteIndex[id]
	if notes == nil {
		notes = &seriesNotes{name: id.name, pkg: p.pkg, machine: p.machine}
		p.set.noteIndex[id], p.set.notes = notes, append(p.set.notes, notes)
	}
	notes.take(n, p.run)
	return p.checkCount(len(p.set.notes))
}

func (s *Notes) take(n Note, run *Run) {
	if n.Confirmed != nil {
		s.Confirmations = append(s.Confirmations, *n.Confirmed)
	} else if run != nil {
		s.Run = run
	}
	if n.Start != nil {
		s.Start = n.Start
	}
	// Of two sweeps of one series, the one that got further tells more.
	if n.Stop != nil && (s.Stop == nil || n.Stop.Depth >= s.Stop.Depth || n.Stop.Reason == Complete) {
		s.Stop = n.Stop
	}
	if n.Estimates != nil {
		s.Estimates = n.Estimates
	}
	if n.Unrepeatable != nil {
		s.Unrepeatable = append(s.Unrepeatable, *n.Unrepeatable)
	}
	if n.Checked != nil {
		s.Checks = append(s.Checks, *n.Checked)
	}
}
