package sheet

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

var (
	hyperfineName = regexp.MustCompile(`Benchmark #?\d+: (.*)`)
	hyperfineTime = regexp.MustCompile(`Time \((?:mean ± σ|abs ≡)\): +([\d.]+ \S+)`)
)

// hyperfineRuns reads hyperfine's JSON, which has every run, or else the one time for each
// command that its CSV, its Markdown or its printing has.
func (f *File) hyperfineRuns() (runs []run, err error) {
	defer func() { dropFolders(runs) }()
	exports, err := jsonIn[struct {
		Results []struct {
			Command    string
			Parameters map[string]string
			Times      []float64
			ExitCodes  []any `json:"exit_codes"` // null after a signal
		}
	}](f.Lines)
	for _, export := range exports {
		for _, r := range export.Results {
			name := commandName(r.Command, r.Parameters)
			for i, seconds := range r.Times {
				runs = append(runs, run{name: name, time: fmt.Sprint(seconds, " s"), failed: i < len(r.ExitCodes) && r.ExitCodes[i] != 0.0})
			}
		}
	}
	if exports != nil || err != nil {
		return runs, err
	}
	for _, r := range f.records("command", "mean") {
		parameters, time := map[string]string{}, r.cells["median"]+" s"
		for heading, cell := range r.cells {
			if name, found := strings.CutPrefix(heading, "parameter_"); found {
				parameters[name] = strings.TrimSuffix(cell, ".0")
			} else if unit, found := strings.CutPrefix(heading, "mean ["); found {
				time = cell + " " + strings.TrimSuffix(unit, "]")
			}
		}
		runs = append(runs, run{line: r.line, name: commandName(r.cells["command"], parameters), time: time})
	}
	if runs != nil {
		return runs, nil
	}
	var command string
	for at, line := range f.Lines {
		if m := hyperfineName.FindStringSubmatch(line); m != nil {
			command = commandName(m[1], nil)
		} else if m := hyperfineTime.FindStringSubmatch(line); m != nil {
			runs = append(runs, run{line: at + 1, name: command, time: m[1]})
		} else if runs != nil && strings.Contains(line, "Ignoring non-zero exit code") {
			runs[len(runs)-1].failed = true
		}
	}
	return runs, nil
}

// commandName adds to a command the parameters that it does not show, or shows as a bare number.
func commandName(command string, parameters map[string]string) string {
	name := strings.TrimPrefix(command, "./")
	for _, key := range slices.Sorted(maps.Keys(parameters)) {
		if value := parameters[key]; startsWithNumber.MatchString(value) || !slices.Contains(strings.Fields(command), value) {
			name += " " + key + "=" + value
		}
	}
	return name
}

var shellWord = regexp.MustCompile(`'[^']*'|"[^"]*"|(?:\\ |\S)+`)

// dropFolders makes the commands of runs fit to be names in a report: with no absolute path, and no slash.
func dropFolders(runs []run) {
	seen := map[string]bool{}
	for _, r := range runs {
		for _, word := range shellWord.FindAllString(r.name, -1) {
			seen[word] = true
		}
	}
	words := slices.Sorted(maps.Keys(seen))
	aliases := human.Aliases(words)
	for i, r := range runs {
		runs[i].name = shellWord.ReplaceAllStringFunc(r.name, func(word string) string {
			at, _ := slices.BinarySearch(words, word)
			return strings.NewReplacer("/", "_", " #", "_x").Replace(aliases[at]) // or a digest could pass for a depth
		})
	}
}

var (
	googleLine = regexp.MustCompile(`^\s*(\S.*?) +(?:([\d.e+]+ [num]?s) +[\d.e+]+ [num]?s +\d|ERROR OCCURRED|SKIPPED)`)
	// googleOption is a part of a name that says how long to run or which clock to read.
	googleOption    = regexp.MustCompile(`/(?:(?:repeats|iterations|min_time|min_warmup_time):[\d.]+|(?:real|process|manual)_time)`)
	googleAggregate = regexp.MustCompile(`_(?:mean|median|stddev|cv|BigO|RMS)$`)
)

// googleRuns reads the real times in Google Benchmark's JSON, CSV or printing.
func (f *File) googleRuns() (runs []run, err error) {
	reports, err := jsonIn[struct {
		Benchmarks []struct {
			Name     string
			RealTime json.Number `json:"real_time"`
			TimeUnit string      `json:"time_unit"`
			Nodes    json.Number
			Failed   bool `json:"error_occurred"`
			Skipped  bool
		}
	}](f.Lines)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	add := func(r run) {
		// An aggregate has the name of its runs and then its own, which the user may have chosen.
		if !googleAggregate.MatchString(r.name) && !seen[r.name[:max(0, strings.LastIndex(r.name, "_"))]] {
			seen[r.name], r.name = true, googleOption.ReplaceAllString(r.name, "")
			runs = append(runs, r)
		}
	}
	for _, report := range reports {
		for _, b := range report.Benchmarks {
			add(run{name: b.Name, time: string(b.RealTime) + " " + b.TimeUnit, nodes: string(b.Nodes), failed: b.Failed || b.Skipped})
		}
	}
	for _, r := range f.records("name", "real_time") {
		add(run{r.line, r.cells["name"], r.cells["real_time"] + " " + r.cells["time_unit"], r.cells["nodes"], r.cells["real_time"] == ""})
	}
	if runs != nil {
		return runs, nil
	}
	for at, line := range f.Lines {
		if m := googleLine.FindStringSubmatch(line); m != nil {
			add(run{line: at + 1, name: m[1], time: m[2], failed: m[2] == ""})
		}
	}
	return runs, nil
}

// notFinite is how Google Benchmark writes such a figure, which JSON does not allow.
var notFinite = regexp.MustCompile(`": -?(?:NaN|Infinity)`)

// jsonIn decodes the JSON documents that start at the first line with a brace, if any does.
func jsonIn[T any](lines []string) (documents []T, err error) {
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "{") })
	if start < 0 {
		return nil, nil
	}
	text := notFinite.ReplaceAllString(strings.Join(lines[start:], "\n"), `": null`)
	for decoder := json.NewDecoder(strings.NewReader(text)); strings.HasPrefix(strings.TrimSpace(text[decoder.InputOffset():]), "{"); {
		var document T
		if err := decoder.Decode(&document); err != nil {
			return nil, fmt.Errorf("its JSON cannot be read: %w", err)
		}
		documents = append(documents, document)
	}
	return documents, nil
}

// record is a row of a harness's table, with its cells by their headings in lower case.
type record struct {
	line  int
	cells map[string]string
}

// records returns the rows under each heading that has a column of names and one that mentions time.
// A spreadsheet may have changed their order and their separator.
func (f *File) records(name, time string) (records []record) {
	var heading []string
	var form format
	for at, line := range f.Lines {
		if cells, found := recordHeading(strings.ToLower(line), name, time); cells != nil {
			heading, form = cells, found
			continue
		}
		if heading == nil || form.separator == '|' && !strings.Contains(line, "|") {
			heading = nil
			continue
		}
		cells, _ := form.rowAt(f.Lines, at, len(heading))
		r := record{at + 1, map[string]string{}}
		for i, cell := range cells[:min(len(cells), len(heading))] {
			r.cells[heading[i]] = cell
		}
		// A line of one cell is the program's own printing, or the text below.
		if len(cells) > 1 && !isRule(line) && !slices.ContainsFunc(cells, totalLabel.MatchString) {
			records = append(records, r)
		}
	}
	return records
}

func recordHeading(line, name, time string) ([]string, format) {
	for _, form := range formats {
		if form.separator == ' ' || !strings.Contains(line, time) {
			break
		}
		if cells, _ := form.headingAt([]string{line}, 0); slices.Contains(cells, name) {
			return cells, form
		}
	}
	return nil, format{}
}
