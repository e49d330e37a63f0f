package reader

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/plybench/plybench/scripts/internal/sys/textfile"
)

// jsonEvents unwraps the output of "go test -json", which splits a result line
// across events, and passes any other line through.
type jsonEvents struct {
	parser  *parser
	partial map[string][]byte // by package, the output since its last newline
	last    int
}

func (j *jsonEvents) line(line textfile.Line) error {
	j.last = line.Number
	start := bytes.IndexByte(line.Text, '{')
	if start < 0 || line.TooLong || !bytes.Contains(line.Text, []byte(`"Action"`)) {
		return j.parser.line(line)
	}
	var event struct{ Action, Package, Output string }
	if err := json.Unmarshal(line.Text[start:], &event); err != nil {
		j.parser.number = line.Number
		j.parser.warn("a broken JSON event was left out")
		clear(j.partial) // what follows would be joined to the wrong name
		return nil
	}
	if (event.Action == "fail" || event.Action == "build-fail") && j.parser.set.Crash == "" {
		j.parser.number = line.Number
		j.parser.failed(excerpt([]byte("FAIL " + event.Package)))
	}
	text := j.partial[event.Package]
	text = append(text, event.Output...)
	for {
		whole, rest, found := bytes.Cut(text, []byte("\n"))
		if !found && len(text) <= textfile.MaxLine {
			break
		}
		inner := textfile.Line{Number: line.Number, Text: []byte(ansi.Strip(string(whole))), TooLong: len(whole) > textfile.MaxLine}
		if err := j.parser.line(inner); err != nil {
			return err
		}
		text = rest
	}
	j.partial[event.Package] = text
	if len(text) == 0 {
		delete(j.partial, event.Package)
	}
	return nil
}

// flush passes on the output that the file left unfinished, and tells the parser that it has ended.
func (j *jsonEvents) flush() error {
	for _, pkg := range slices.Sorted(maps.Keys(j.partial)) {
		if err := j.parser.line(textfile.Line{Number: j.last, Text: j.partial[pkg], Unfinished: true}); err != nil {
			return err
		}
	}
	j.parser.finish()
	return nil
}
