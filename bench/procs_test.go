package bench_test

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
)

// procsSearcher returns minus the GOMAXPROCS that it ran under, as its value.
type procsSearcher struct{}

func (procsSearcher) Search(context.Context, []board, int) (result search.Result, _ error) {
	for range runtime.GOMAXPROCS(0) {
		result.Value--
	}
	return result, nil
}

var procsCase = bench.Case[board]{Algo: "procs", Searcher: procsSearcher{}}

// BenchmarkProcs is for the test below, and is no part of a run of all the benchmarks.
func BenchmarkProcs(b *testing.B) {
	if flag.Lookup("test.bench").Value.String() == "^BenchmarkProcs$" {
		procsCase.Run(b, 1, 2)
	} else {
		b.SkipNow()
	}
}

func TestEachSampleRunsOnTheCoresThatItsNameGives(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkProcs$", "-test.benchtime=2x", "-test.cpu=1,2,4").Output()
	var got []string
	for _, m := range regexp.MustCompile(`depth=(\S+).*\s(-\d)\S* root-value`).FindAllStringSubmatch(string(output), -1) {
		got = append(got, m[1]+" "+m[2])
	}
	want := []string{"1 -1", "1-2 -2", "1-4 -4", "2 -1", "2-2 -2", "2-4 -4"}
	if err != nil || !slices.Equal(got, want) || !strings.Contains(string(output), "Unit root-value assume=exact\n") {
		t.Errorf("got %q, want %q: %v\n%s", got, want, err, output)
	}
}

func TestASampleRecordsItsValue(t *testing.T) {
	sample, err := procsCase.Measure(t.Context(), 1, 0)
	want := bench.Metric{Value: -float64(runtime.GOMAXPROCS(0)), Unit: bench.UnitValue}
	if err != nil || !slices.Contains(sample.Metrics(), want) {
		t.Errorf("%v lacks %v: %v", sample.Metrics(), want, err)
	}
}
