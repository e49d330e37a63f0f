package resultfile

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// seriesIn reads text as a command would, and lists each series with its seconds and other figures by depth.
func seriesIn(text, depthKey string) (listed string, warnings []string, err error) {
	set, err := ReadFilesBy(depthKey, strings.NewReader(text), "-")
	if err != nil {
		return "", nil, err
	}
	all, err := set.Series(depthKey)
	var lines []string
	for _, s := range all {
		line := s.Name + ":"
		for _, p := range s.Points {
			line += fmt.Sprintf(" %d=%.6g", p.Depth, p.Seconds())
			for _, unit := range p.Units()[1:] {
				line += fmt.Sprintf(" %.0f %s", p.Median(unit), unit)
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), set.Warnings, err
}

func tableForms() map[string][]string {
	return map[string][]string{
		"Search: 4=[0.25] 5=[1234.5]": {
			"depth,seconds\n4,0.25\n5,1234.5",
			"Depth, time and more,\n,\nDepth,Time (s)\n\n4,0.25\n,\n5,\"1,234.5\"\n\nTimed on a laptop, twice.",
			"sep=;\nPly;Time [s]\n4;0,25\n5;1.234,5", "cutoff;time/s\n4,0;0.25\n5,0;1 234.5",
			"Search depth\ttime_ms\n4\t250\n5\t1,234,500", "maxDepth,elapsedMs,\n4,2.5e2,\n5,1234500,",
			"\"Depth\",\"Time\n(ms)\",\"Notes\"\n\"4\",\"250\",\"quick,\nvery\"\n\"5\", \"1234500\",a 5\" fan",
			"# Times\n\n| **Depth** | Time |\n|:-:|--:|\n| 4 | 250 ms |\n| 5 | **20m34.5s** |",
			"depth | time\n--- | ---\n4 | 250000 µs\n5 | 0:20:34.5", "  | depth | time |\n  | 4 | 0.25 ± 0.01 s |\n  | 5 | 20 min 34.5 s |",
			"┌───────┬──────┐\n│ depth │ time │\n├───────┼──────┤\n│ 4 │ 0.25s │\n│ 5 │ 1234.5s │\n└───────┴──────┘",
			"Search depth   Time taken\n------------   ----------\n           4       250 ms\n           5    1 234.5 s",
			"# depth time (s)\n4 0.25\n5 1234.5", "depth seconds\n4 0.25\n5 1234.5", "depth ns/op\n4 250000000\n5 1234500000000",
			"Time in seconds\ndepth,time\n4,0.25\n5,1234.5", "depth,time\n,s\n4,0.25\n5,1234.5",
			"depth,time (s)\n-,s\n4,0.25\n5,1234.5", "depth,time（s）\n４,０．２５\n5,1234.5",
			",run,depth,time (s),stdev (s),nodes/s,time per node (ns),best move\n0,1,4,0.25,0.1,9,9,a1\n1,1,5,1234.5,0.2,9,9,b2",
			"depth,time (s)\n4,0.25\ndepth,time (ms)\n5,1234500", "depth,mean time (s),min (s),max (s)\n4,0.25,0.2,0.3\n5,1234.5,1,2000",
			"Depth,Win(s),Loss(es),Time per move (s)\n4,10.5,9.5,0.25\n5,11,9,1234.5", "depth,cell(s),time(s)\n4,9,0.25\n5,12,1234.5",
			"depth,Millisecond(s)\n4,250.0\n5,1234500.0", "depth,mean (s),min,max\n4,0.25,0.2,0.3\n5,1234.5,1,2000", "depth,ms/move\n4,250\n5,1234500",
			"| Depth | 4 | 5 |\n|-|-|-|\n| Time (s) | 0.25 | 1234.5 |", "Depth 4,Depth 5\n250 ms,1234.5 s", "Time (s),d=4,d=5\n,0.25,1234.5",
			"depth,time (s)\n```\n4,0.25\n5,1234.5", "4 ply (ms);5 ply (s)\n250;1234,5", "```\ndepth  time\n4  0.25 s\n5  1234.5 s\n```\n7 columns are searched.",
			"depth,measured,seconds,cutoff\n4,true,0.25,4\n5,true,1234.5,4\n6,false,9999,4",
		},
		"Search: 4=[1.234] 5=[2.5]":     {"depth;time (s)\n4;1,234\n5;2,5", "depth\ttime (s)\n4\t1,234\n5\t2,5", "depth;time (s)\n4;1.234\n5;2.5", "depth,time (s)\n4,1.234\n5,2.500"},
		"Search: 4=[1.234] 5=[1234.57]": {"depth|time (ms)\n4|1,234\n5|1,234,567", "depth;time (ms)\n4;1.234\n5;1.234.567"},
		"Search: 4=[0.25] 5=[1.234]":    {"depth|time (ms)\n4|250\n5|1,234", "depth;time (ms)\n5;1.234\n4;250", "depth|time\n4|250.0 ms\n5|1,234 ms"},
		"Search: 4=[0.25 0.5]":          {"depth,time (s)\n4,0.25\n4,0.5", "depth,Run 1 (s),Run 2 (s),Average (s)\n4,0.25,0.5,0.375", "depth,time 1 (s),time 2 (s)\n4,0.25,0.5"},
		"Search: 4=[0.25] 2560 nodes/op 2000000 peak-rss-bytes": {
			"depth,nodes visited,time (s),peak memory (MB)\n4,\"2,560\",0.25,2", "Depth;Nodes;Time (s);Memory\n4;2.560;0,25;2 MB", "depth  nodes  time  RAM\n4 2.56k 250 ms 2000 kB",
		},
		"Search/algo=minimax: 4=[1] 5=[9]\nSearch/algo=alpha-beta: 4=[0.5]": {
			"Algorithm,Depth,Time (s)\nminimax,4,1\n,5,9\nalpha-beta,4,0.5", "depth,minimax time (s),alpha-beta time (ms),speedup\n4,1,500,2\n5,9",
			"| ply | minimax | alpha-beta |\n|-|-|-|\n| 4 | 1 s | 500 ms |\n| 5 | 9 s | — |", "Timings (s)\ndepth  minimax  alpha-beta\n4  1  0.5\n5  9  -",
		},
		"Search/algo=Minimax: 4=[1] 5=[9]\nSearch/algo=w_ pruning: 4=[0.5]": {
			"| Algorithm | Depth 4 | Depth 5 |\n|-|-|-|\n| Minimax | 1 s | 9 s |\n| w/ pruning | 0.5 s | - |\n\nPruning helps.",
			"Seconds (s)\nAlgorithm \\ Depth,4,5\nMinimax,1,9\nw/ pruning,0.5,", "Time (ms)  Depth 4  Depth 5\nMinimax  1000  9000\nw/ pruning  500  -",
			"depth,Minimax(s),w/ pruning(s)\n4,1.0,0.5\n5,9.0,", "Depth,Algorithm,Time (s)\n4,Minimax,1\n,w/ pruning,0.5\n5,MINIMAX,9",
			"algo,depth,time (s)\nMinimax,4,1\nw/  pruning,4,0.5\nminimax,5,9",
		},
		"Search/algo=\u00e9lagage: 4=[1] 5=[2]": {
			"algo,depth,time (s)\ne\u0301lagage,4,1\n\u00c9lagage,5,2", "depth,\u00e9lagage (s)\n4,1\ndepth,E\u0301LAGAGE (s)\n5,2",
		},
		"Search/position=early: 4=[1] 5=[2]\nSearch/position=late: 9=[3]":        {"Position,Depth,Time (s)\nearly,4,1\n,5,2\nlate,9,3", "Depth,Test board,Time (s)\n4,early,1\n9,late,3\n5,Early,2"},
		"Search/algo=Low memory search: 4=[1] 5=[2]":                             {"Method|Depth 4|Depth 5\nLow memory search|1 s|2 s", "in seconds\nMethod / Depth,4,5\nLow memory search,1,2\nSpeed-up,2x,3x"},
		"Search/algo=Threads 1: 4=[2] 5=[4]\nSearch/algo=Threads 2: 4=[1] 5=[3]": {"Threads,Depth 4,Depth 5\n1,2 s,4 s\n2,1 s,3 s"},
		"Search/threads=1: 4=[2]\nSearch/threads=2: 4=[1]":                       {"Depth,Threads,Time (s)\n4,1,2\n,2,1"},
		"Search/book=A: 4=[1] 5=[2]\nSearch/book=B: 5=[3]\nSearch/book=C: 5=[4]": {"Book,Depth,Time (s)\nA,4,1\n,5,2\nB,5,3\nC,5,4"},
		"Search/algo=a: 4=[1] 5=[2]\nSearch/algo=b: 4=[3] 5=[4]":                 {"algo,depth,wins,time (s)\na,4,20,1\na,5,0,2\nb,4,0,3\nb,5,20,4"},
		"Search: 4=[1 2] 90 nodes/op":                                            {"run,depth,nodes,time (s)\n1,4,120,1\n2,4,60,2", "depth,node(s),time (s)\n4,90,1\n4,90,2"},
		"Search/algo=a: 4=[1] 70 nodes/op\nSearch/algo=ab: 4=[2] 30 nodes/op":    {"depth,a nodes,a time (s),ab nodes,ab time (s)\n4,70,1,30,2", "algo,figure,d=4,d=5\na,time (s),1\n,nodes,70\nab,time (s),2\n,nodes,30"},
		"Search/size=6x6: 4=[1]\nSearch/size=8x8: 4=[2]":                         {"Board size,depth,time (s)\n6x6,4,1\n8x8,4,2"},
		"Search/pruning=on: 4=[1] 5=[2]\nSearch/pruning=off: 4=[3] 5=[4]":        {"Pruning,depth,time (s)\non,4,1\non,5,2\noff,4,3\noff,5,4"},
		"Search/Minimax: 4=[1]\nSearch/With pruning: 4=[2]":                      {"## Minimax\n|depth|time|\n|4|1 s|\n\n## With pruning\n|depth|time|\n|4|2 s|", "Minimax\nin seconds\ndepth,time\n4,1\nWith pruning\nin seconds\ndepth,time\n4,2"},
	}
}

func TestATableReadsAlikeHoweverItWasSaved(t *testing.T) {
	for want, forms := range tableForms() {
		for _, text := range forms {
			if got, warnings, err := seriesIn(text, results.DepthKey); err != nil || got != want || len(warnings) > 0 {
				t.Errorf("%q: read as %q, %q, %v; want %q", text, got, warnings, err, want)
			}
		}
	}
	if got, _, err := seriesIn("level,time (s)\n4,1", "level"); got != "Search: 4=[1]" {
		t.Errorf("with its own depth key: %q, %v", got, err)
	}
}

func TestADoubtfulTableIsRefusedWithItsLineAndValue(t *testing.T) {
	for text, want := range map[string]string{
		"depth,time\n4,0.25":                                           `:2: "0.25" under "time" has no unit; give it in the cells, or in the heading, as in "time (ms)"`,
		"depth,minimax,alphabeta\n4,1,2":                               `:2: "1" under "minimax" has no unit`,
		"depth,time\n4,1 s\n5,9":                                       `:3: "9" under "time" has no unit`,
		"depth|time (ms)\n4|0.5\n5|1,234":                              `:3: "1,234" under "time (ms)" could be 1234 or a fraction`,
		"depth;time (ms)\n4;1\n5;1.234":                                `:3: "1.234" under "time (ms)" could be 1234 or a fraction`,
		"depth|time\n4|250 ms\n5|1,234 s":                              `:3: "1,234 s" under "time" could be 1234`,
		"depth,time (s),nodes\n4,1,1.234":                              `:2: "1.234" under "nodes" could be 1234`,
		"depth;time (s);nodes\n4;1;1,234":                              `:2: "1,234" under "nodes" could be 1234`,
		"depth,time (s)\n4,0,25":                                       `:2: 3 cells under 2 headings`,
		"depth  a (s)  b (s)\n4  1  2\n5         3":                    `:3: 2 cells under 3 headings`,
		"depth,time\n4,1:30":                                           `:2: "1:30" under "time" could be minutes and seconds`,
		"depth,time\n4,3 ticks":                                        `:2: "3 ticks" under "time" has the unit "ticks"`,
		"depth,time (s)\n4,1.2.3":                                      `:2: "1.2.3" under "time (s)" is not a number`,
		"depth,nodes,time (s)\n4,120,1\n4,60,2":                        `:3: depth 4 has 60 nodes here and 120 on line 2`,
		"run,depth,nodes,time (s)\n1,4,120,1\n1,4,60,2":                `:3: depth 4 has 60 nodes here and 120 on line 2`,
		"depth,nodes,time (s)\n4,120,1\ndepth,nodes,time (s)\n4,60,2":  `:4: depth 4 has 60 nodes here and 120 on line 2`,
		"depth,nodes\n4,9":                                             `:1: the table has no column of times`,
		"ply,cutoff,time (s)\n1,4,1":                                   `:1: "ply" and "cutoff" could each be the depth`,
		"depth,time (s),time (ms)\n4,1,1000":                           `:1: "time (s)" and "time (ms)" are both times`,
		"depth,time (s)\n4,1\n5,2\nAlpha-beta,\n4,1":                   `:4: the depths start again`,
		"depth,time (s)" + strings.Repeat(",", 300) + "\n4,1":          `:1: the table has more than 256 columns`,
		"depth,time (s)\n" + strings.Repeat("4,1\n", 5_000_000):        `larger than the limit of 16 MiB for a table`,
		"goos: linux\nBenchmarkX\ndepth,time (s)\n4,1\nsignal: killed": `no benchmark results`,
	} {
		if got, _, err := seriesIn(text, results.DepthKey); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: read as %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestARowWithNoMeasurementIsLeftOutWithAWarning(t *testing.T) {
	for _, row := range []string{"5,timeout", "5,> 30", "5,~9", "5,-1", "5,NaN", "5,", "Total,1", "4.5,1", ",1"} {
		got, warnings, err := seriesIn("depth,time (s)\n4,1\n"+row, results.DepthKey)
		if err != nil || got != "Search: 4=[1]" || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "<stdin>:3: ") {
			t.Errorf("%s: read as %q, %q, %v", row, got, warnings, err)
		}
	}
}

func TestOnlyTheTablesOfDepthAndTimeInAReadmeAreRead(t *testing.T) {
	const speed = "## Speed\n\nBenchmarkSearch gave:\n\n| Depth | Time |\n|-|-|\n| 4 | 1 s |\n| 5 | 2 s |\n\n"
	for text, line := range map[string]int{
		speed + "## Strength\n\n| Depth | Games | Won |\n|-|-|-|\n| 4 | 50 | 38 |":               12,
		speed + "By player(s):\n\n| Depth | Games | Won |\n|-|-|-|\n| 4 | 50 | 38 |":             12,
		speed + "| Threads | Wait |\n|-|-|\n| 8 | 9 s |":                                         10,
		"| Depth | Nodes |\n|-|-|\n| 4 | 50 |\n\n" + speed:                                       1,
		"depth,time (s)\n4,1\n5,2\n\nsize,time (s)\n6,1\n8,3":                                    5,
		"Depth 4|Depth 5\n1 s|2 s\n\n| Option | Default |\n|-|-|\n| a | 5 s |\n\ndepth,won\n4,1": 8,
	} {
		got, warnings, err := seriesIn(text, results.DepthKey)
		if err != nil || got != "Search: 4=[1] 5=[2]" || len(warnings) != 1 || !strings.HasPrefix(warnings[0], fmt.Sprintf("<stdin>:%d: a table was left out", line)) {
			t.Errorf("%q: read as %q, %q, %v", text, got, warnings, err)
		}
	}
}

func TestAReportsOwnTableReadsBackWithItsNamesAsTheyWere(t *testing.T) {
	const text = "\uFEFFseries,algo,depth,measured,seconds\n'1-2,'1-2,4,true,1\nS/algo=AB,AB,4,true,2\nS/algo=ab,ab,4,true,3\n"
	if got, _, err := seriesIn(text, results.DepthKey); got != "1-2: 4=[1]\nS/algo=AB: 4=[2]\nS/algo=ab: 4=[3]" {
		t.Errorf("read as %q, %v", got, err)
	}
}

func TestAReportsOwnTableReadsBackItsOtherUnits(t *testing.T) {
	for _, text := range []string{
		"series,depth,measured,seconds,metric/setup_ms,metric/score\nS,4,true,1,7,-3\nS,5,true,2,,1.875",
		"series;depth;measured;seconds;metric/setup_ms;metric/score\nS;4;TRUE;1;7;-3\nS;5;TRUE;2;;1,875",
	} {
		if got, warnings, err := seriesIn(text, results.DepthKey); got != "S: 4=[1] 7 setup_ms -3 score 5=[2] 2 score" || len(warnings) > 0 {
			t.Errorf("%q: read as %q, %q, %v", text, got, warnings, err)
		}
	}
}

func TestATableInTheLoggingOfARunIsNotTakenForResults(t *testing.T) {
	const table, result = "depth,time (s)\n9,1\n", "BenchmarkX/depth=2 1 5000000000 ns/op\n"
	for _, text := range []string{table + result, result + table} {
		if got, _, err := seriesIn(text, results.DepthKey); got != "X: 2=[5]" {
			t.Errorf("%q: read as %q, %v", text, got, err)
		}
	}
}

func TestTablesInTwoFilesAreNotPooled(t *testing.T) {
	paths := []string{filepath.Join(t.TempDir(), "t.csv"), filepath.Join(t.TempDir(), "t.csv")}
	for _, path := range paths {
		if err := os.WriteFile(path, []byte("depth,time (s)\n4,1\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if set, err := ReadFiles(nil, paths...); err != nil || len(set.Benchmarks) != 2 {
		t.Errorf("%s%v", describe(set), err)
	}
}

func TestDepthIsFoundHoweverANameSpellsIt(t *testing.T) {
	run := func(format string) string {
		return fmt.Sprintf("Benchmark"+format+" 1 1000000000 ns/op\nBenchmark"+format+" 1 2000000000 ns/op\n", 4, 10)
	}
	for format, want := range map[string]string{
		"AB/depth_%d-8": "AB", "ABDepth%d-8": "AB", "AB_depth%d": "AB", "AB/Depth=%d": "AB", "AB/depth-%d-8": "AB", "AB/depth-%d": "AB", "AB/depth:_%d-2": "AB",
		"AB/ply=%d-8": "AB", "AB/cutoff=%d": "AB", "AB/%d_plies": "AB", "AB%dPly": "AB", "AB/maxDepth=%d": "AB", "AB/d=%d": "AB", "AB/depth/%d-8": "AB", "Depth%d": "Search",
		"AB/table=on,depth=%d-8": "AB/table=on", "AB/depth=%d,table=on": "AB/table=on", "AB/depth%02d/8x8": "AB/8x8", "ABDepth%dSorted": "ABSorted",
		"AB/ply=step/depth=%d": "AB/ply=step", "AB/cutoff=3/depth_%d": "AB/cutoff=3", "AB/ply=step/cutoff=%d": "AB/ply=step",
	} {
		if got, warnings, err := seriesIn(run(format), results.DepthKey); got != want+": 4=[1] 10=[2]" || len(warnings) > 0 {
			t.Errorf("%s: read as %q, %q, %v", format, got, warnings, err)
		}
	}
	for _, format := range []string{"AB/level=%d", "AB/level_%d-8", "ABLevel%d"} {
		if got, _, err := seriesIn(run(format), "level"); got != "AB: 4=[1] 10=[2]" {
			t.Errorf("%s by its own key: read as %q, %v", format, got, err)
		}
	}
	for _, text := range []string{
		run("Multiply%d"), run("AB/d%d"), run("AB/depth%d.5"), run("AB/ply=1/cutoff=%d"), "BenchmarkMaxDepth-8 1 1 ns/op\n",
		"BenchmarkDepth 1 1 ns/op\n" + run("Depth-%d"), "pkg: " + results.Package + "\n" + run("Match/cutoff=%d"),
	} {
		if got, _, err := seriesIn(text, results.DepthKey); !strings.Contains(fmt.Sprint(err), "--depth-key") {
			t.Errorf("%q: read as %q, %v", text, got, err)
		}
	}
}

func TestADepthKeyThatIsNoTextIsRefused(t *testing.T) {
	if got, _, err := seriesIn(clean, "tiefe\xe4"); !strings.Contains(fmt.Sprint(err), "--depth-key") {
		t.Errorf("read as %q, %v", got, err)
	}
}

func FuzzReadATable(f *testing.F) {
	for _, forms := range tableForms() {
		for _, text := range forms {
			f.Add(text)
		}
	}
	for _, c := range foreignForms() {
		f.Add(c.text)
	}
	f.Add("BenchmarkAB/table=on,Depth_4-8 1 1 ns/op\nBenchmarkAB/ply-4 1 1 ns/op\n")
	f.Fuzz(func(t *testing.T, text string) {
		set, err := ReadFiles(strings.NewReader(text), "-")
		if err != nil {
			if !strings.HasPrefix(err.Error(), "<stdin>") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		all, _ := set.Series(results.DepthKey)
		for _, s := range all {
			for _, p := range s.Points {
				if times := p.Values(bench.UnitTime); len(times) == 0 || slices.ContainsFunc(times, func(x float64) bool { return !(x >= 0) || math.IsInf(x, 0) }) {
					t.Errorf("%s has the times %v at depth %d", s.Name, times, p.Depth)
				}
			}
		}
	})
}

func BenchmarkReadALargeTable(b *testing.B) {
	text := "depth,nodes,time (s)\n" + strings.Repeat("4,2560,0.000252\n10,10485760,1.048576\n", 100_000)
	for b.Loop() {
		if _, err := ReadFiles(strings.NewReader(text), "-"); err != nil {
			b.Fatal(err)
		}
	}
}

func TestARowOfTotalsIsNoSeries(t *testing.T) {
	for _, label := range []string{"Total", "TOTALS:", "Grand total"} {
		got, warnings, err := seriesIn("algorithm,depth,time (s)\nmine,2,1\nmine,4,3\n"+label+",6,4", results.DepthKey)
		if err != nil || got != "Search/algo=mine: 2=[1] 4=[3]" || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "<stdin>:4: ") {
			t.Errorf("%s: read as %q, %q, %v", label, got, warnings, err)
		}
	}
}
