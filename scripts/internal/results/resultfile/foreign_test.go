package resultfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plybench/plybench/scripts/internal/results"
)

type foreignForm struct {
	name, text, want string
	// warning is part of the only one, or empty if there is none.
	warning string
}

// hyperfineCSV has a row for each command, which is followed by its parameters. The median of row i is i seconds.
func hyperfineCSV(parameters string, commands ...string) string {
	text := "command,mean,stddev,median,user,system,min,max" + parameters
	for i, command := range commands {
		command, values, _ := strings.Cut(command, ",")
		text += fmt.Sprintf("\n%s,9,0.1,%d,0,0,0,9,%s", command, i+1, values)
	}
	return text
}

const (
	googleHeading = "Running ./b\nRun on (2 X 2596.12 MHz CPU s)\n-----\nBenchmark      Time      CPU   Iterations UserCounters...\n-----\n"
	twoDepths     = "info depth 1 score cp 5 nodes 20 time 1000 pv a1\ninfo depth 2 score cp 5 nodes 90 time 2000 pv a1\n"
	twoDepthsRead = "Search: 1=[1] 20 nodes/op 2=[2] 90 nodes/op"
)

func foreignForms() []foreignForm {
	return []foreignForm{
		{"hyperfine's JSON", `{"results": [
			{"command": "./s 6 6", "mean": 9, "stddev": null, "times": [1, 1.5], "exit_codes": [0, 0], "parameters": {"depth": "6", "tt": "on"}},
			{"command": "./s 6 7", "times": [2, 2.5e-7], "exit_codes": [0, null], "parameters": {"depth": "7", "tt": "on"}}]}`,
			"s 6 tt=on: 6=[1 1.5] 7=[2]", "failed"},
		{"two exports in one file", `{"results":[{"times":[1],"exit_codes":[0],"command":"s -d4"}]}` + "\n" + `{"results":[{"times":[2],"command":"s -d5"}]}`, "s: 4=[1] 5=[2]", ""},
		{"a parameter of another name", hyperfineCSV(",parameter_n", "python3 src/s.py 4,4", "python3 src/s.py 5,5"), "python3 src_s.py: 4=[1] 5=[2]", ""},
		{"a flag that names the depth", hyperfineCSV(",parameter_k", "s --max-depth=4 -j 2,4", "s --max-depth=5 -j 2,5"), "s -j 2: 4=[1] 5=[2]", ""},
		{"two parameters", hyperfineCSV(",parameter_algo,parameter_ply", "s a 4,a,4", "s b 4,b,4", "s a 5,a,5"), "s a: 4=[1] 5=[3]\ns b: 4=[2]", ""},
		{"named commands", hyperfineCSV(",parameter_d,parameter_size", "mine,4,6", "mine,4,8", "mine,5,6"), "mine size=6: 4=[1] 5=[3]\nmine size=8: 4=[2]", ""},
		{"a command with no depth", hyperfineCSV("", "s 4", "s 5", "s --help"), "s: 4=[1] 5=[2]", "cannot be told"},
		{"CSV from a spreadsheet", "command;mean;stddev;median;user\ns 4;9;0;0,25;0\ns 5;9;0;1,234;0", "s: 4=[0.25] 5=[1.234]", ""},
		{"CSV that was rearranged", `"Parameter_depth", "Median", "Stddev", "Mean", "Command"` + "\n4.0, 1, 0, 9, s 4\n5.0, 2, 0, 9, s 5\n9.0, 3, 0, 18, Total", "s: 4=[1] 5=[2]", ""},
		{"hyperfine's Markdown", "| Command | Mean [ms] | Min [ms] | Max [ms] | Relative |\n|:---|---:|---:|---:|---:|\n" +
			"| `s (depth = 4)` | 23.2 ± 1.6 | 22.1 | 24.3 | 1.00 |\n| `s (depth = 5)` | 260.3 | 23.7 | 28.9 | 2.22 ± 0.34 |\n\n| Option | Default |\n|-|-|\n| --depth 4 | 5 s |", "s: 4=[0.0232] 5=[0.2603]", ""},
		{"hyperfine's printing", "Benchmark 1: ./s 4\n  Time (mean ± σ):      23.2 ms ±   1.6 ms    [User: 3.0 ms, System: 0.0 ms]\n  Range (min … max):    22.1 ms …  24.3 ms    2 runs\n" +
			"Benchmark 2: ./s 5\n  Time (abs ≡):         1.234 s\nBenchmark 3: ./s 6\n  Time (abs ≡):   1.0 ms\n  Warning: Ignoring non-zero exit code.", "s: 4=[0.0232] 5=[1.234]", ":7: a run of \"s 6\" was left out"},

		{"Google Benchmark's JSON", `{"context": {}, "benchmarks": [
			{"name": "BM/4/repeats:2", "real_time": 1.0e+03, "cpu_time": 9, "time_unit": "us", "nodes": 1.2e+02},
			{"name": "BM/4/repeats:2", "real_time": 2.0e+03, "time_unit": "us", "nodes": 6.0e+01},
			{"name": "BM/4/repeats:2_cv", "real_time": 0.1, "time_unit": "us", "nodes": NaN},
			{"name": "BM/4/repeats:2_worst", "real_time": 2.0e+03, "time_unit": "us"},
			{"name": "BM/5/iterations:1", "real_time": 3, "time_unit": "s"}, {"name": "BM_RMS", "rms": 0.4},
			{"name": "BM/6", "error_occurred": true, "real_time": 0, "time_unit": "ns"}]}`, "BM: 4=[0.001 0.002] 90 nodes/op 5=[3]", "failed"},
		{"Google Benchmark's CSV", "Run on (2 X 2596 MHz CPU s)\nname,iterations,real_time,cpu_time,time_unit,label,error_occurred,\"nodes\"\n" +
			"\"BM/size:6/depth:4/real_time\",9,1.5,1,ms,,,341\n\"BM/size:8/depth:4/real_time\",9,2,1,s,,,1.2e+06\n\"BM_BigO\",,118.7,65.6,N^3,,,",
			"BM/size:6: 4=[0.0015] 341 nodes/op\nBM/size:8: 4=[2] 1200000 nodes/op", ""},
		{"Google Benchmark's printing", googleHeading + "BM<A, B>/4/threads:2   2.37 us   1.11 us   12710 nodes=1.365k\nBM<A, B>/4/threads:2_mean   9 us   9 us   2\n" +
			"BM<A, B>/5/threads:2   1.2345e+10 ns   4 ns   1\nBM<A, B>/6/threads:2   ERROR OCCURRED: 'no book'", "BM<A, B>/threads:2: 4=[2.37e-06] 5=[12.345]", ":9: "},

		{"bounds and progress", twoDepths + "info depth 3 currmove a1 currmovenumber 1\ninfo depth 3 nodes 95 time 2100\ninfo string depth 3 time 5 pv a\n" +
			"info depth 3 score cp 9 upperbound nodes 99 time 2500 pv a1\ninfo depth 2 score cp 5 nodes 300 time 3000 pv a1\nbestmove a1", twoDepthsRead, ""},
		{"MultiPV", "info depth 1 multipv 1 score cp 5 nodes 9 time 500 pv a1\ninfo depth 1 multipv 2 score cp 1 nodes 20 time 1000 pv b1\n" +
			"info depth 2 multipv 1 score cp 5 nodes 50 time 1500 pv a1\ninfo depth 1 multipv 2 score cp 1 nodes 50 time 1500 pv b1\n" +
			"info depth 2 multipv 1 score cp 5 nodes 90 time 2000 pv a1\ninfo depth 2 multipv 2 score cp 1 nodes 90 time 2000 pv b1", twoDepthsRead, ""},
		{"another order, and a logger", "17 <Toy(0): info score mate -2 time 1000 nodes 20 depth 1 pv a1\n18 <Toy(0): info time 2000 depth 2 nodes 90 pv a1", twoDepthsRead, ""},
		{"no scores", "info depth 1 nodes 20 time 1000\ninfo depth 2 nodes 90 time 2000", twoDepthsRead, ""},
		{"a limit on time", "go movetime 3000\n" + twoDepths + "info depth 3 score cp 5 nodes 99 time 3001 pv a1\nbestmove a1", twoDepthsRead, ""},
		{"a limit on nodes", "go nodes 99\n" + twoDepths + "info depth 3 score cp 5 nodes 99 time 3001 pv a1\nbestmove a1", twoDepthsRead, ""},
		{"a stop", "go infinite\n" + twoDepths + "stop\ninfo depth 2 score cp 5 nodes 99 time 3001 pv a1\nbestmove a1", twoDepthsRead, ""},
		{"one search twice", twoDepths + "bestmove a1\n" + twoDepths, "Search: 1=[1 1] 20 nodes/op 2=[2 2] 90 nodes/op", ""},
		{"two positions", twoDepths + "info depth 1 score cp 5 nodes 30 time 3000 pv a1",
			"Search/search=1: 1=[1] 20 nodes/op 2=[2] 90 nodes/op\nSearch/search=2: 1=[3] 30 nodes/op", ""},
		{"a README that quotes a log", "depth,time (s)\n4,1\n\n" + twoDepths, "Search: 4=[1]", "the log of a UCI engine"},
	}
}

func TestWhatOtherToolsWriteIsRead(t *testing.T) {
	for _, c := range foreignForms() {
		got, warnings, err := seriesIn(c.text, results.DepthKey)
		if err != nil || got != c.want || len(warnings) != min(1, len(c.warning)) || !strings.Contains(strings.Join(warnings, ""), c.warning) {
			t.Errorf("%s: read as %q, %q, %v; want %q", c.name, got, warnings, err, c.want)
		}
	}
	if got, _, err := seriesIn(hyperfineCSV(",parameter_level", "s 4,4", "s 5,5"), "level"); got != "s: 4=[1] 5=[2]" {
		t.Errorf("with its own depth key: %q, %v", got, err)
	}
}

func TestANumberThatMayNotBeTheDepthIsNotTakenForIt(t *testing.T) {
	for _, text := range []string{
		hyperfineCSV(",parameter_size", "s 4,4", "s 5,5"), hyperfineCSV("", "s -j 1", "s -j 2"), hyperfineCSV("", "s 6x6", "s 8x8"),
		hyperfineCSV("", "s 6 4", "s 8 5"), hyperfineCSV("", "s 6 --level 4", "s 6 --level 5"), hyperfineCSV("", "go nodes 10", "go nodes 20"),
		googleHeading + "BM_sort/64 1 ns 1 ns 9\nBM_sort/512 2 ns 2 ns 9",
	} {
		if got, _, err := seriesIn(text, results.DepthKey); !strings.Contains(fmt.Sprint(err), "--depth-key") {
			t.Errorf("%q: read as %q, %v", text, got, err)
		}
	}
}

func TestAFormatThatIsNotReadIsRefusedByName(t *testing.T) {
	for text, name := range map[string]string{
		"Benchmark  (depth)  Mode  Cnt  Score  Error  Units\nB.search  4  avgt  5  1.641 ±  0.034  ms/op":   "JMH",
		"\"Benchmark\",\"Mode\",\"Score\",\"Score Error (99.9%)\",\"Param: depth\"\n\"B.s\",\"avgt\",1,0,4": "JMH",
		`[{"jmhVersion" : "1.37", "params" : {"depth" : "4"}}]`:                                             "JMH",
		"search/depth/3\n     time:   [165.34 µs 166.51 µs 167.84 µs]":                                      "criterion",
		"test depth_4 ... bench:   1,234 ns/iter (+/- 56)":                                                  "cargo bench",
		"goos: linux\n   │  a.txt  │\n   │   sec/op    │\nSearch/depth=4-8   924.6µ ± 2%":                   "benchstat",
		"name  time/op\nSearch/depth=4-8  925µs ± 2%":                                                       "benchstat",
		",a.txt,\n,sec/op,CI\nSearch/depth=4-8,0.0009,2%":                                                   "benchstat",
		`{"machine_info": {}, "benchmarks": [{"name": "test[4]"}]}`:                                         "pytest-benchmark",
		"Name (time in ms)  Min  Max\ntest_search[4]  1.2 (1.0)  1.3 (1.0)":                                 "pytest-benchmark",
		"PK\x03\x04\x14\x00\xff":                                                    ".xlsx",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":                                          ".xls ",
		"\x1f\x8b\x08\x00":                                                          "gzip",
		"<table><tr><th>Depth</th></tr></table>":                                    "HTML",
		`[{"depth": 4, "seconds": 1}]`:                                              "JSON",
		`{"benchmarks": [{"name": "BM/4", "real_time": 1, "time_unit": "s"},`:       "Google Benchmark, but its JSON cannot be read",
		`{"benchmarks": [{"name": "BM/4_mean", "real_time": 1, "time_unit": "s"}]}`: "Google Benchmark, but it has no time",
		"info depth 4 score cp 5 pv a1":                                             "UCI engine, but it has no time",
	} {
		if got, _, err := seriesIn(text, results.DepthKey); !strings.Contains(fmt.Sprint(err), name) {
			t.Errorf("%q: read as %q, %v; want %s", text, got, err, name)
		}
	}
}
