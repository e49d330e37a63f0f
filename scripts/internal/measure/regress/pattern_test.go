package regress

import (
	"os"
	"os/exec"
	"regexp"
	"testing"

	"gotest.tools/v3/assert"
)

const asToy = "PLYBENCH_TEST_TOY_BENCHMARKS"

var toyBenchmarks = []testing.InternalBenchmark{
	{Name: "BenchmarkA", F: branches}, {Name: "BenchmarkB", F: branches}, {Name: "BenchmarkAB", F: leaf}, {Name: "BenchmarkC_D", F: leaf},
}

func leaf(*testing.B) {}

func branches(b *testing.B) {
	b.Run("x", leaf)
	b.Run("y", func(b *testing.B) { b.Run("1", leaf); b.Run("2", leaf) })
}

func TestMain(m *testing.M) {
	if os.Getenv(asToy) != "" {
		testing.Main(regexp.MatchString, nil, toyBenchmarks, nil)
	}
	m.Run()
}

// runBy returns the toy benchmarks that the testing package runs for a pattern.
func runBy(t *testing.T, pattern string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.bench="+pattern, "-test.benchtime=1x")
	cmd.Env = append(os.Environ(), asToy+"=1")
	out, err := cmd.Output()
	assert.NilError(t, err)
	return regexp.MustCompile(`(?m)^Benchmark\S+`).FindAllString(string(out), -1)
}

func TestAPatternRunsWhatGoTestRuns(t *testing.T) {
	for _, text := range []string{"A|kB/x", "kA/x|kB/y/2", "B/x|B", "B|B/x", "(A|B)/(x|y)/1", "k[A/|]$/x", `A\|B|C D`, "/y/[^/1]"} {
		pattern, err := parseBenchPattern(text)
		assert.NilError(t, err)
		var got []string
		for _, b := range toyBenchmarks {
			if narrowed := pattern.narrowedTo(b.Name); narrowed != "" {
				got = append(got, runBy(t, narrowed)...)
			}
		}
		assert.Assert(t, len(got) > 0, text)
		assert.DeepEqual(t, got, runBy(t, text))
	}
	_, err := parseBenchPattern("A/*")
	assert.ErrorContains(t, err, "--bench: ")
}
