package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// foreignFormat is what another tool writes.
type foreignFormat struct {
	name string
	// signs are patterns in lower case, any of which gives the format away. One that starts with plain text is quick to find.
	signs []string
	// runs reads the format. It is nil for one that is refused.
	runs func(*File) ([]run, error)
}

// foreignFormats are tried in this order, as the later signs are vaguer.
var foreignFormats = []foreignFormat{
	{name: "a zip file, such as an .xlsx or .ods workbook from Excel or LibreOffice", signs: []string{`^pk\x03\x04`}},
	{name: "an old Office file, such as an .xls workbook from Excel", signs: []string{`^..\x11\x{871}\x1a`}},
	{name: "a gzip file", signs: []string{`^\x1f.\x08`}},
	{name: "a PDF file", signs: []string{`^%pdf-`}},
	{name: "a Jupyter notebook", signs: []string{`"nbformat"`}},
	{name: "a summary by benchstat", signs: []string{`/op +│`, `/op,ci`, `old time/op`, `name +time/op`}},
	{name: "output of JMH", signs: []string{`mode +(cnt|samples) +score`, `# jmh version`, `"jmhversion"`, `score error \(`}},
	{name: "output of criterion", signs: []string{`time: +\[[\d.]+ \S+ [\d.]+`, `"benchmark-complete"`, `"point_estimate"`, `sample_measured_value`, ` r² +\(`}},
	{name: "output of cargo bench", signs: []string{`ns/iter \(\+/-`}},
	{name: "output of pytest-benchmark", signs: []string{`"machine_info"`, `name \(time in `}},
	{name: "output of pyperf", signs: []string{`mean \+- std dev`}},
	{name: "output of Catch2", signs: []string{`benchmark name +samples`}},
	{name: "output of BenchmarkDotNet", signs: []string{`"hostenvironmentinfo"`}},
	{name: "hyperfine's AsciiDoc export", signs: []string{`\|===\n\| command`}},
	{"output of Google Benchmark", []string{`"benchmarks": *\[`, `real_time.*time_unit`, `time_unit.*real_time`, `time +cpu +iterations`}, (*File).googleRuns},
	{"output of hyperfine", []string{`"results": *\[\s*\{\s*"command"`, `"exit_codes"`, `command\W.*stddev`, `stddev.*\Wcommand\b`, `command *\| *mean \[`, `time \((mean ± σ|abs ≡)\)`}, (*File).hyperfineRuns},
	{"the log of a UCI engine", []string{`info (?:\w+ -?\w+ )*depth \d`}, (*File).uciRuns},
	{name: "an HTML table", signs: []string{`<table`}},
	{name: "a LaTeX table", signs: []string{`\\begin\{tabular`}},
	{name: "JSON from neither hyperfine nor Google Benchmark", signs: []string{`^\s*(\[\s*)?\{\s*"`}},
}

// foreignFormat returns the format that f shows a sign of, if there is one.
func (f *File) foreignFormat() (foreignFormat, bool) {
	text := strings.ToLower(strings.Join(f.Lines, "\n"))
	for _, format := range foreignFormats {
		if slices.ContainsFunc(format.signs, func(sign string) bool { return regexp.MustCompile(sign).MatchString(text) }) {
			return format, true
		}
	}
	return foreignFormat{}, false
}

// Refusal returns an error that names the format of f, if that is known and is not read.
func (f *File) Refusal() error {
	if format, found := f.foreignFormat(); found && format.runs == nil {
		return fmt.Errorf("%s: this is %s, which plybench does not read; give the output of \"go test -bench\", or a CSV table of depth and time", f.Name, format.name)
	}
	return nil
}

// run is one timing by another tool. Its figures are as the cells of a table would give them.
type run struct {
	line int // 0 in JSON
	// name holds the depth, as in "./search --depth 4".
	name        string
	time, nodes string
	failed      bool
}

// foreignTable makes a table of what another tool wrote.
func (f *File) foreignTable(format foreignFormat) (*table, error) {
	if format.runs == nil {
		return nil, f.Refusal()
	}
	runs, err := format.runs(f)
	if err == nil && len(runs) == 0 {
		err = errors.New("it has no time of a finished run")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: this is %s, but %w", f.Name, format.name, err)
	}
	t := &table{File: f, heading: row{cells: []string{"depth", seriesKey, "run", "time", "nodes"}}}
	names := f.splitNames(runs)
	for i, r := range runs {
		switch name, at := names[r.name], (row{line: r.line}); {
		case r.failed:
			f.warnAt(at, "a run of %.80q was left out: it failed or was skipped", r.name)
		case name.depth == "":
			f.warnAt(at, "a run of %.80q was left out: which number is its depth cannot be told", r.name)
		default:
			t.rows = append(t.rows, t.newRow(r.line, []string{name.depth, cmp.Or(name.series, defaultSeries), strconv.Itoa(i), r.time, r.nodes}))
		}
	}
	if len(t.rows) == 0 {
		return nil, fmt.Errorf("%s: this is %s, but no finished run has a depth in its name; call that parameter \"depth\", or name it with --depth-key", f.Name, format.name)
	}
	return t, nil
}
