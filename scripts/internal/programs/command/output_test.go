package command

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/scripts/internal/sys/process"
)

func printing(stdout, stderr string) *Output {
	var o Output
	o.Stdout.Scan(strings.NewReader(stdout))
	o.Stderr.Scan(strings.NewReader(stderr))
	return &o
}

func TestClearFiguresAreRead(t *testing.T) {
	want := map[string]float64{nodesFigure: 1234, secondsFigure: 0.25}
	for _, c := range [][2]string{
		{"nodes: 1234\nseconds: 0.25\n"},
		{"Nodes explored: 1,234\r\nSeconds = 0.25 s\r\n"},
		{"\uFEFFnodes: 1 234\n\x1b[32mseconds:\x1b[0m 0,25\n"},
		{"", "total_nodes=1_234\nseconds: 250 ms"},
		{"nodes: 1234\n", "nodes: 99\nseconds: .25\n"},
		{"depth=4 nodes=1234 time=0.25s\n"},
		{"[info] Nodes: 1234, Elapsed: 250ms\n"},
		{"nodes: 1234 (4936 a second)\nnodes per second: 4936\nmax nodes: 5\nseconds: 2.5e-1\ntime: 30 s\n"},
		{"10%\r50%\rnodes: 1234.0\nseconds: 0.25 nodes: 1234\ntime: 12:30\n"},
	} {
		if got, err := printing(c[0], c[1]).Figures(time.Second); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q: %v, %v", c, got, err)
		}
	}
	if got, _ := printing("nodes: 1.234.567\nnodes expanded: 5\nvalue: -inf", "").Figures(0); got[nodesFigure] != 1234567 || got[expandedFigure] != 5 || !math.IsInf(got[valueFigure], -1) {
		t.Error(got)
	}
}

func TestATimeIsReadWithAllItsParts(t *testing.T) {
	for text, want := range map[string]float64{
		"2m": 120, "2 mins": 120, "2000ms": 2, "500000 µs": 0.5, "1h": 3600, "0:01:30.5": 90.5,
		"1m 30s": 90, "1 min 30 s": 90, "0m1.5s": 1.5, "1h2m3s": 3723, "1 minute and 30 seconds": 90, "1 s, 500 ms": 1.5,
		"2 min, 1234 nodes": 120, "2 min, 30 s per move": 120, "1 s (1000 ms)": 1, "1 s, 1000 ms": 1, "0.25 s 250 ms": 0.25, "2 s 17 cuts": 2,
	} {
		for _, label := range []string{"time: ", "seconds: "} {
			if got, err := printing(label+text, "").Figures(2 * time.Hour); err != nil || got[secondsFigure] != want {
				t.Errorf("%q: %v, %v; want %v", label+text, got, err, want)
			}
		}
	}
}

func TestUnclearFiguresAreRefused(t *testing.T) {
	for text, why := range map[string]string{
		"seconds: 1,234": "could be 1234 or a fraction", "nodes: 1.234": "could be 1234 or a fraction", "nodes: 1.000": "could be 1000",
		"nodes: 12.5": "not a whole count", "nodes: 12k": "not a whole count", "nodes: 3 million": "not a whole count", "nodes: 12k, time: 1 s": "not a whole count",
		"nodes: -3": "not a possible number", "nodes: lots": "not a possible number", "seconds: nan": "not a possible number",
		"seconds: 9000": "ran for only 2 s", "seconds: 1 fortnight": `has the unit "fortnight"`, "seconds: 5 n": `has the unit "n"`,
		"seconds: 0 min 1": "has no unit of time", "seconds: 0 min 1 sek": "has no unit of time",
	} {
		if got, err := printing(text, "").Figures(2 * time.Second); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%q: %v, %v; want %q", text, got, err, why)
		}
	}
}

func TestAProgramsOwnMetricsComeUnderTheirUnits(t *testing.T) {
	const logging = "metric: manhattan\nmetric: 3 of them\nbest metric: 4 x\n5 cuts/op\nMetric: 6 km\n"
	o := printing("metric: 1 tt-hits/op\nmetric: 1,234 tt-hits/op\nnodes: 9\n  metric:  -0.930 bias\r\nmetric: -nan hit-rate\n"+logging, "metric: 7 tt-hits/op\nmetric: 2e3 évals")
	want := map[string]float64{nodesFigure: 9, "tt-hits/op": 1234, "bias": -0.93, "évals": 2000}
	if got, err := o.Figures(time.Second); err != nil || !maps.Equal(got, want) {
		t.Error(got, err)
	}
	var many strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&many, "metric: 1 unit%d\n", i)
	}
	for text, why := range map[string]string{
		"metric: 5 nodes": "plybench's own", "metric: 5 ms/op": "plybench's own", "metric: 5 position": "plybench's own",
		"metric: 5k hits": "not a plain number", "metric: 1.2.3 hits": "not a plain number", many.String(): "more than 32",
	} {
		if got, err := printing(text, "").Figures(time.Second); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%.40q: %v, %v; want %q", text, got, err, why)
		}
	}
}

func TestTheLeafCountIsNeverSomeOtherNumber(t *testing.T) {
	for _, text := range []string{"892\n", "a8: 400\nh1: 492\n\n892\n", "leaves: 892\n17\n", "perft(5) = 892\nTotal time 12\n", "892\nFinished 26 Dec 2026\n", "Nodes searched: 892"} {
		if n, err := printing(text, "").LeafCount(); n != 892 || err != nil {
			t.Errorf("%q: %d, %v", text, n, err)
		}
	}
	for _, text := range []string{"", "Finished 26 Dec 2026\n", "892\n20261226\n", "leaves: 8.92\n"} {
		if n, err := printing(text, "").LeafCount(); err == nil {
			t.Errorf("%q was read as %d", text, n)
		}
	}
}

func TestTheCauseOfACrashIsFoundAboveItsStack(t *testing.T) {
	stack := strings.Repeat("\tat Search.value(Search.java:12)\n", 500)
	for first, memory := range map[string]bool{
		`Exception in thread "main" java.lang.OutOfMemoryError: Java heap space`: true,
		"fatal error: runtime: out of memory":                                    true,
		"panic: runtime error: index out of range":                               false,
	} {
		o := printing("", first+"\n"+stack)
		if why := o.Failure(process.Report{Exit: errors.New("exit status 2")}); o.RanOutOfMemory() != memory || why != "exit status 2: "+first {
			t.Errorf("%s: %s, out of memory: %t", first, why, o.RanOutOfMemory())
		}
	}
}
