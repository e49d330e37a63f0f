package resultfile

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// parser picks the results out of one file's lines, whatever a terminal, a CI
// service or the benchmark's own logging has put around them.
type parser struct {
	set *results.Set
	// Origin is that of the current line.
	results.Origin
	inHeader bool
	labelled map[string]*results.Run // the latest run with each label
	configs  map[string]string       // other "key: value" lines, only to notice a change
	partial  map[string][]byte       // by package, what JSON events have given since its last newline

	ending
	waiting   waiting
	kept      bool   // any result
	lastUnits []byte // of the last result, to tell a line that was cut short

	benchfmt *benchfmt.Reader
	feed     bytes.Buffer
	fields   [][]byte
	metrics  []bench.Metric
}

// waiting is a name whose numbers have not come yet.
type waiting struct {
	name     string
	at       results.Origin
	expected bool // more than the bare name that "go test -v" prints first
}

func newParser(set *results.Set, file string) *parser {
	p := &parser{
		set: set, Origin: results.Origin{File: file}, inHeader: true,
		labelled: map[string]*results.Run{}, configs: map[string]string{}, partial: map[string][]byte{},
	}
	p.benchfmt = benchfmt.NewReader(&p.feed, file)
	return p
}

func (p *parser) warn(format string, args ...any) { p.set.Warn(p.Where(), format, args...) }

var configLine = regexp.MustCompile(`^([a-z][^\sA-Z:]*):\s+(.*)`)

func (p *parser) line(line files.Line) error {
	text := line.Text
	if line.TooLong {
		p.warn("a line of more than %d bytes was left out", files.MaxLine)
		return nil
	}
	if bytes.IndexByte(text, 0) >= 0 { // UTF-16 appended to UTF-8, or a hole left by a crash
		text = bytes.ReplaceAll(text, []byte{0}, nil)
	}
	if note, found := cutNote(text); found {
		return p.readNote(note)
	}
	p.fields = appendFields(p.fields[:0], text)
	if p.changeRun() {
		return nil
	}
	name, numbers := locateResult(p.fields)
	if numbers >= 0 {
		return p.result(name, numbers, line.Unfinished)
	}
	switch {
	case p.status(text):
	case name >= 0:
		p.await(name, line.Unfinished || bytes.HasSuffix(text, []byte("\t")))
	case !p.header() && !p.unitLine():
		p.other(text)
	}
	return nil
}

// appendFields is [bytes.Fields] with no allocation, and quicker over plain ASCII. Most of
// the time that a long log takes is spent here.
func appendFields(fields [][]byte, text []byte) [][]byte {
	start := 0
	for i, c := range text {
		if '!' <= c && c <= '~' {
			continue
		}
		if c != ' ' && c != '\t' {
			return slices.AppendSeq(fields, bytes.FieldsSeq(text[start:]))
		}
		if start < i {
			fields = append(fields, text[start:i])
		}
		start = i + 1
	}
	if start < len(text) {
		fields = append(fields, text[start:])
	}
	return fields
}

// await remembers a name, as the benchmark's own output may push its numbers
// onto a later line.
func (p *parser) await(name int, expected bool) {
	if slices.ContainsFunc(p.fields[:name], func(f []byte) bool { return string(f) == "---" || string(f) == "===" }) {
		return // "--- BENCH: BenchmarkX" heads a log, and "=== RUN BenchmarkX" a start
	}
	if bytes.HasSuffix(p.fields[name], []byte(":")) {
		return // "BenchmarkX: x_test.go:12: ..." is a log line
	}
	p.giveUpWaiting()
	p.waiting = waiting{string(nameIn(p.fields[name])), p.Origin, expected || name < len(p.fields)-1}
}

func (p *parser) giveUpWaiting() {
	if w := p.waiting; w.expected {
		p.set.Warn(w.at.Where(), "%s has no result: the line is broken or the run was cut short", excerpt([]byte(w.name)))
	}
	p.waiting = waiting{}
}

// header reads the lines with which "go test" starts. Each holds until its key comes again.
// No other "key: value" line counts as configuration: in real files it is nearly always a log line.
func (p *parser) header() bool {
	for i, field := range p.fields[:max(0, len(p.fields)-1)] {
		if field[len(field)-1] != ':' {
			continue
		}
		key := string(field)
		value := func() string { return human.Printable(string(bytes.Join(p.fields[i+1:], []byte(" ")))) }
		oneWord := i == len(p.fields)-2
		switch {
		case key == "goos:" && oneWord:
			if p.open {
				p.endRun()
			}
			p.Machine.OS, p.Run = value(), nil
			p.inHeader, p.headed, p.indent = true, true, i
		case key == "goarch:" && oneWord:
			p.Machine.Arch, p.inHeader = value(), true
		case key == "pkg:" && oneWord && (p.inHeader || i == 0):
			p.Package, p.inHeader = value(), true
		case key == "cpu:" && (p.inHeader || i == 0) && !strings.Contains(value(), "%"):
			p.Machine.CPU = value()
		case key == "commit:" && oneWord && i == 0:
			p.Commit = value()
		default:
			continue
		}
		return true
	}
	return false
}

func (p *parser) unitLine() bool {
	i := slices.IndexFunc(p.fields, func(f []byte) bool { return string(f) == "Unit" })
	if i < 0 || len(p.fields) < i+3 || !bytes.Contains(p.fields[i+2], []byte("=")) {
		return false
	}
	for r := benchfmt.NewReader(bytes.NewReader(bytes.Join(p.fields[i:], []byte(" "))), p.File); r.Scan(); {
		meta, ok := r.Result().(*benchfmt.UnitMetadata)
		if !ok || len(p.set.Units) > results.MaxBenchmarks {
			p.warn("part of a Unit line was left out")
			continue
		}
		name, _ := canonicalUnit(meta.OrigUnit)
		unit := p.set.Units[name]
		switch meta.Key {
		case "assume":
			unit.Exact = meta.Value == "exact"
		case "better":
			unit.Better = bench.Direction(meta.Value)
		}
		p.set.Units[name] = unit
	}
	return true
}

// other looks over a line that is taken for noise, in case it is not.
func (p *parser) other(text []byte) {
	for i := 1; i < len(p.fields); i++ {
		if isPerOp(p.fields[i]) && isNumber(p.fields[i-1]) {
			p.warn("part of a result was left out: %s", excerpt(text))
			return
		}
	}
	if len(p.fields) < 2 || !bytes.HasSuffix(p.fields[0], []byte(":")) || len(p.configs) > results.MaxUnits {
		return
	}
	if m := configLine.FindSubmatch(text); m != nil {
		key, value := string(m[1]), string(m[2])
		if old, seen := p.configs[key]; seen && old != value && old != "" && p.kept {
			p.warn("%s changes here, but results before and after are pooled", excerpt(m[1]))
			value = "" // say so once
		} else if seen && old == "" {
			return
		}
		p.configs[key] = value
	}
}

func excerpt(text []byte) string {
	const longest = 80
	runes := []rune(strings.Join(strings.Fields(string(text[:min(len(text), 8*longest)])), " "))
	if len(runes) > longest {
		runes = append(runes[:longest], []rune("...")...)
	}
	return human.Printable(string(runes))
}
