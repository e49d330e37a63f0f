package resultfile

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

const clean = `goos: linux
goarch: amd64
pkg: example.com/toy
cpu: Toy CPU @ 3.00GHz
BenchmarkSearch/depth=2-8 	    1000	       100 ns/op	        17 nodes/op
BenchmarkSearch/depth=2-8 	    1000	       110 ns/op	        17 nodes/op
BenchmarkSearch/depth=4-8 	     100	      2500 ns/op	       217 nodes/op
PASS
ok  	example.com/toy	1.5s
`

// describe lists all that was read, to compare two readings.
func describe(set *results.Set) string {
	var text strings.Builder
	for _, b := range set.Benchmarks {
		var metrics []string
		for _, unit := range b.Units() {
			metrics = append(metrics, fmt.Sprintf("{%s %v}", unit, b.Values(unit)))
		}
		fmt.Fprintln(&text, b.Name, b.Suffix, b.Package, b.Machine, metrics)
	}
	return text.String()
}

func mustRead(t *testing.T, text string) *results.Set {
	t.Helper()
	set, err := Read(strings.NewReader(text), "f")
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func prefixed(prefix string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(clean, "\n"), "\n", "\n"+prefix) + "\n"
}

func utf16(order unicode.Endianness, mark unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	return text
}

// asEvents splits each line where "go test -json" does: after the name.
func asEvents(text string) string {
	var events strings.Builder
	for line := range strings.Lines(text) {
		for _, part := range strings.SplitAfterN(line, "\t", 2) {
			event, _ := json.Marshal(map[string]string{"Action": "output", "Package": "example.com/toy", "Output": part})
			events.WriteString(string(event) + "\n")
		}
	}
	return events.String()
}

func savedForms() map[string]string {
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	return map[string]string{
		"CRLF":                  replaced("\n", "\r\n"),
		"CR":                    replaced("\n", "\r"),
		"UTF-8 with a mark":     "\uFEFF" + clean,
		"UTF-16":                utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 with no mark":   utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"no last newline":       strings.Split(clean, "\nPASS")[0],
		"indented":              prefixed("    "),
		"quoted in a mail":      prefixed("> "),
		"timestamps":            prefixed("2026-01-02T03:04:05.678Z "),
		"job and step":          prefixed("test\tRun benchmarks\t2026-01-02T03:04:05Z "),
		"container":             prefixed("bench-1  | "),
		"colours":               replaced("Benchmark", "\x1b[32mBenchmark", "-8", "-8\x1b[0m"),
		"no-break spaces":       replaced("\t", "\u00a0"),
		"fenced":                "Here it is:\n```\n" + clean + "```\n",
		"go test -json":         asEvents(clean),
		"go test -v":            replaced("3.00GHz\n", "3.00GHz\nBenchmarkSearch\nBenchmarkSearch/depth=2\n"),
		"a log like a setting":  replaced("17 nodes/op\n", "17 nodes/op\nwarning: slow disk\n"),
		"a log inside a result": replaced("depth=4-8 \t", "depth=4-8 \t2026/01/02 03:04:05 opened 3 files\n"),
		"another unit of time":  replaced("2500 ns/op", "2.5 µs/op"),
	}
}

func TestEverySavedFormReadsAlike(t *testing.T) {
	const want = "Search/depth=2 -8 example.com/toy Toy CPU @ 3.00GHz (linux/amd64) [{ns/op [100 110]} {nodes/op [17 17]}]\n" +
		"Search/depth=4 -8 example.com/toy Toy CPU @ 3.00GHz (linux/amd64) [{ns/op [2500]} {nodes/op [217]}]\n"
	for name, text := range savedForms() {
		if set := mustRead(t, text); describe(set) != want || len(set.Warnings) > 0 {
			t.Errorf("%s: read as\n%s%q", name, describe(set), set.Warnings)
		}
	}
}

func TestWhatIsLeftOutIsNamedWithItsLine(t *testing.T) {
	whole := describe(mustRead(t, clean))
	for line, warning := range map[string]string{
		"BenchmarkSearch/depth=6-8 1 NaN ns/op\n":         "not a possible measurement",
		"BenchmarkSearch/depth=6-8 1 -5 ns/op\n":          "not a possible measurement",
		"BenchmarkSearch/depth=6-8 1 5 ns/op 7\n":         "broken result",
		"BenchmarkSearch/depth=6-8 1 5,5 ns/op\n":         "has no result",
		"BenchmarkSearch/depth=6-8 1 5 ns/op 7 nod":       "ends in the middle",
		"BenchmarkSearch/depth=6-8 \t":                    "has no result",
		"# BenchmarkSearch/depth=6-8 1 5 ns/op\n":         "commented out",
		"   1 5 ns/op\n":                                  "no name",
		"panic: runtime error: index out of range\n":      "the run failed",
		"# plybench {\"series\":\n":                       "note was left out",
		"{\"Action\":\"output\",\"Output\":\"Benchmark\n": "broken JSON",
		strings.Repeat("x", 70_000) + "\n":                "more than 60000 bytes",
	} {
		set := mustRead(t, clean+line)
		if describe(set) != whole || len(set.Warnings) != 1 || !strings.HasPrefix(set.Warnings[0], "f:10: ") || !strings.Contains(set.Warnings[0], warning) {
			t.Errorf("%.50q: want a warning %q, got %q and\n%s", line, warning, set.Warnings, describe(set))
		}
	}
}

func TestTimesFromTwoCPUsAreNotPooled(t *testing.T) {
	series, err := mustRead(t, clean+strings.ReplaceAll(clean, "Toy CPU", "Other CPU")+clean).Series(results.DepthKey)
	if err != nil || len(series) != 2 {
		t.Fatal(len(series), "series:", err)
	}
	if a, b := series[0], series[1]; a.Name == b.Name || len(a.Points[0].Seconds()) != 4 || len(b.Points[0].Seconds()) != 2 {
		t.Errorf("%s has %v, and %s has %v", a.Name, a.Points[0].Seconds(), b.Name, b.Points[0].Seconds())
	}
}

func TestFilesThatCannotBeUsedAreRefused(t *testing.T) {
	var many strings.Builder
	for i := range results.MaxBenchmarks + 1 {
		fmt.Fprintf(&many, "BenchmarkN%d 1 1 ns/op\n", i)
	}
	for text, cause := range map[string]string{
		"": "no benchmark results", "\x00\x01\x02PK": "no benchmark results",
		clean + `# plybench {"run":{"format":99}}`: "a later plybench", many.String(): "different benchmarks",
	} {
		if _, err := Read(strings.NewReader(text), "f"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.30q: %v, want %q", text, err, cause)
		}
	}
	huge := filepath.Join(t.TempDir(), "huge.txt")
	if err := os.WriteFile(huge, nil, 0o666); err != nil || os.Truncate(huge, MaxFileBytes+1) != nil {
		t.Fatal("cannot make a sparse file:", err)
	}
	if _, err := ReadFiles(nil, huge); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
		t.Error(err)
	}
}

// largeLog is a verbose log of about 100 MB, and the samples of its first benchmark.
func largeLog() (log io.Reader, samples int) {
	const blocks = 1000
	block := strings.Repeat(clean+strings.Repeat("a line of the benchmark's own logging, "+strings.Repeat("and_so_on_", 16)+"\n", 50), 10)
	readers := make([]io.Reader, blocks)
	for i := range readers {
		readers[i] = strings.NewReader(block)
	}
	return io.MultiReader(readers...), 2 * 10 * blocks
}

func TestALargeFileTakesLittleMemory(t *testing.T) {
	log, samples := largeLog()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	set, err := Read(log, "f")
	runtime.ReadMemStats(&after)
	if err != nil {
		t.Fatal(err)
	}
	if got, grown := len(set.Benchmarks[0].Values(bench.UnitTime)), after.HeapSys-min(after.HeapSys, before.HeapSys); got != samples || grown > 32<<20 {
		t.Errorf("%d samples, want %d; the heap grew by %d bytes", got, samples, grown)
	}
}

func BenchmarkReadALargeFile(b *testing.B) {
	for b.Loop() {
		log, _ := largeLog()
		if _, err := Read(log, "f"); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range savedForms() {
		f.Add(text)
	}
	f.Add(clean + results.Lines(results.Note{Run: &results.Run{Settings: results.Settings{Shard: 1, Shards: 2}}}, results.Note{Series: "Search", Stop: results.CompleteAt(4)}))
	f.Fuzz(func(t *testing.T, text string) {
		set, err := Read(strings.NewReader(text), "f")
		if err != nil {
			return
		}
		for _, b := range set.Benchmarks {
			if b.Name != human.Printable(b.Name) || slices.ContainsFunc(b.Values(bench.UnitTime), func(x float64) bool { return !(x >= 0) || math.IsInf(x, 0) }) {
				t.Errorf("%q was read with the times %v", b.Name, b.Values(bench.UnitTime))
			}
		}
		set.MissingShards()
		all, _ := set.Series(results.DepthKey)
		for _, s := range all {
			for i, p := range s.Points {
				if len(p.Seconds()) == 0 || i > 0 && s.Points[i-1].Depth >= p.Depth {
					t.Errorf("%s has a bad point at depth %d", s.Name, p.Depth)
				}
			}
		}
	})
}

func TestANoteSurvivesOtherSpaces(t *testing.T) {
	note := results.Lines(results.Note{Series: "X", Stop: results.CompleteAt(2)})
	for _, space := range []string{"\u00a0", "\t", "  "} {
		set, err := Read(strings.NewReader("BenchmarkX/depth=2 1 5 ns/op\n"+strings.Replace(note, " ", space, 2)), "f")
		if err != nil {
			t.Fatal(err)
		}
		if series, err := set.Series(results.DepthKey); err != nil || series[0].Stop == nil {
			t.Errorf("with %q the note is lost: %v", space, err)
		}
	}
}
