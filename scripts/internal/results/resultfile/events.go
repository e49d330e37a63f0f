package resultfile

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// outerLine takes a line of the file. It unwraps the output of "go test -json", which splits
// a result line across events, and passes any other line through.
func (p *parser) outerLine(line files.Line) error {
	p.Line = line.Number
	start := bytes.IndexByte(line.Text, '{')
	if start < 0 || line.TooLong || !bytes.Contains(line.Text, []byte(`"Action"`)) {
		return p.line(line)
	}
	var event struct{ Action, Package, Output string }
	if err := json.Unmarshal(line.Text[start:], &event); err != nil {
		p.warn("a broken JSON event was left out")
		clear(p.partial) // what follows would be joined to the wrong name
		return nil
	}
	if (event.Action == "fail" || event.Action == "build-fail") && p.set.Crash == "" {
		p.failed(excerpt([]byte("FAIL " + event.Package)))
	}
	text := p.partial[event.Package]
	text = append(text, event.Output...)
	for {
		whole, rest, found := bytes.Cut(text, []byte("\n"))
		if !found && len(text) <= files.MaxLine {
			break
		}
		inner := files.Line{Text: []byte(ansi.Strip(string(whole))), TooLong: len(whole) > files.MaxLine}
		if err := p.line(inner); err != nil {
			return err
		}
		text = rest
	}
	p.partial[event.Package] = text
	if len(text) == 0 {
		delete(p.partial, event.Package)
	}
	return nil
}

// flushEvents passes on the output that the file left unfinished.
func (p *parser) flushEvents() error {
	for _, pkg := range slices.Sorted(maps.Keys(p.partial)) {
		if err := p.line(files.Line{Text: p.partial[pkg], Unfinished: true}); err != nil {
			return err
		}
	}
	return nil
}
