package promises

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
	"gotest.tools/v3/assert"
)

// calls draw every field from the program, even those that it leaves out when they are empty.
// Recording a release keeps what they write under runs.
var calls = []string{
	`search --depth 3`,
	`perft --depth 2 --divide --against 'agent perft {depth} {position}'`,
	`match first greedy --size 4 --games 4 --random-plies 0`,
	`compare old.txt new.txt`,
	`profile --algo minimax --depth 6 --time 200ms --out profile`,
	`profile --from stored.pprof --diff stored.pprof`,

	`sweep --out runs/konane/bench-1-of-2.txt --shard 1/2 ` + konane,
	`sweep --out runs/konane/bench-2-of-2.txt --shard 2/2 ` + konane,
	`sweep --out runs/fanorona/bench.txt --game fanorona --position 'BBBBB/BBBBB/BW.BW/WWWWW/WWWW. w' --moves c2-c3 --ply step --pass=false
		--same-direction --algo minimax,pvs --eval center --without history --hash 1MiB --from 7 --step 90 --count 1 --limit 20ms`,
	`sweep --out runs/checked/bench.txt --exec 'agent crash {depth} {algo}' --algo minimax --check --size 4 --count 1`,
	`sweep --out runs/stopped/bench.txt --exec 'agent hang {depth}' --from 4 --limit 300ms --count 2 --no-skip`,
	`sweep --out runs/confirmed/bench.txt --game fanorona --size 9x7 --algo tree --from 3 --step 1 --memory 64MiB --no-skip --count 1`,

	`forecast runs/confirmed/bench.txt --confirm --save`,
	`study --name study --game konane --size 6 --algo alphabeta --exec 'agent crash {depth}' --count 1`,
	`forecast results/study old.txt`,
	`sweep --out runs/estimated/bench.txt --algo alphabeta --step 30 --limit 20ms --count 1 --budget 3s`,
	`sweep --out runs/ending/bench.txt --size 5x4 --algo minimax --step 30 --limit 200us --count 1 --budget 3s`,
	`report runs/checked --out report`,
}

const konane = `--size 4 --opening any --moves 'b3 c3' --algo minimax,pvs --threads 1,2 --hash 1MiB --step 8 --count 1 --remark 'on mains power'`

func TestEveryFieldRemains(t *testing.T) {
	// A busy machine can leave a survey too little time to fill in all of its fields.
	const attempts = 3
	var offered []string
	for range attempts {
		offered = append(offered, current.fields(t, t.TempDir())...)
		if len(missing(t, fieldsFile, offered)) == 0 {
			return
		}
	}
	failOn(t, missing(t, fieldsFile, offered))
}

// fields makes the calls in dir, and lists the fields of all that they print and write.
func (p program) fields(t *testing.T, dir string) (lines []string) {
	t.Helper()
	write(t, filepath.Join(dir, "old.txt"), "cpu: A\n"+samples("Slower", "100 ns/op 5 nodes/op 1 B/op")+samples("Vanished", "1 ns/op"))
	write(t, filepath.Join(dir, "new.txt"), samples("Slower", "200 ns/op 6 nodes/op")+samples("Added", "1 ns/op"))
	write(t, filepath.Join(dir, "stored.pprof"), read(t, "../../profiles/reference/konane-8x8-pvs-cpu.pprof"))
	for _, call := range calls {
		args, err := shellquote.Split(call)
		assert.NilError(t, err)
		if args[0] == "report" { // it has no --json
			p.run(t, dir, args...)
			continue
		}
		out, _ := p.run(t, dir, append(args, "--json")...)
		lines = append(lines, fieldsOf(args[0]+" --json ", decode(t, out))...)
	}
	lines = append(lines, fieldsOf("forecast.json ", decode(t, read(t, filepath.Join(dir, "results", "study", "forecast.json"))))...)
	for _, path := range glob(t, dir, runsFolder, "*", "bench*.txt") {
		for _, note := range notesIn(t, read(t, path)) {
			lines = append(lines, fieldsOf("note ", note)...)
		}
	}
	for i, column := range readCSV(t, filepath.Join(dir, "report"))[0] {
		lines = append(lines, fmt.Sprintf("results.csv column %02d %s", i+1, column))
	}
	return lines
}

func samples(name, metrics string) string {
	return strings.Repeat("Benchmark"+name+"/depth=1 1 "+metrics+"\n", 6)
}

// fieldsOf lists the path to each string, number and truth value within a JSON value, and its type.
func fieldsOf(path string, value any) (lines []string) {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			lines = append(lines, fieldsOf(path+"."+name, field)...)
		}
	case []any:
		for _, item := range value {
			lines = append(lines, fieldsOf(path+"[]", item)...)
		}
	case string:
		return []string{path + " string"}
	case float64:
		return []string{path + " number"}
	case bool:
		return []string{path + " boolean"}
	}
	return lines
}

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	assert.NilError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

// notesIn reads the notes of a results file without the help of the reader that is under test.
func notesIn(t *testing.T, text string) (notes []map[string]any) {
	t.Helper()
	for line := range strings.Lines(text) {
		if note, ok := strings.CutPrefix(line, "# plybench "); ok {
			notes = append(notes, decode(t, note).(map[string]any))
		}
	}
	return notes
}

func readCSV(t *testing.T, report string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(read(t, filepath.Join(report, "results.csv")))).ReadAll()
	assert.NilError(t, err)
	return rows
}

// agent is someone's program, run as "agent HABIT DEPTH". Its counts are wrong, and from
// depth 6 on it crashes or hangs. One that hangs also does so when it is asked for a depth again.
func agent() {
	habit := os.Args[1]
	depth, _ := strconv.Atoi(os.Args[2])
	switch {
	case habit == "perft": // right only for the first ply of Konane
		fmt.Println("leaves: 4")
		return
	case habit == "hang" && (depth >= 6 || askedBefore(depth)):
		time.Sleep(time.Minute)
	case depth >= 6:
		os.Exit(3)
	}
	nodes := math.Pow(4, float64(depth))
	fmt.Printf("nodes: %.0f\nvalue: 0\nseconds: %g\n", nodes, nodes*1e-6)
}

// askedBefore leaves a mark in the working folder, and reports whether it was there already.
func askedBefore(depth int) bool { return os.Mkdir(fmt.Sprint("asked-", depth), 0o777) != nil }
