package cutoffs

import (
	"fmt"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

func TestHowDeepASeriesWentAndWhy(t *testing.T) {
	stop := func(reason results.Reason, depth int, seconds float64, detail string) results.Note {
		return results.Note{Series: "X", Stop: &results.Stop{Reason: reason, Depth: depth, Seconds: seconds, Detail: detail}}
	}
	overrun := results.Note{Series: "X", Confirmed: &results.Confirmed{Trials: []results.Trial{{Depth: 5, Seconds: 60}}}}
	for want, notes := range map[string][]results.Note{
		"4: time 6 over 1 h after 390 billion nodes":            {stop(results.OutOfTime, 6, 3600, "over 1 h after 390 billion nodes"), overrun},
		"4: time 5 over 60 s":                                   {stop(results.Skipped, 5, 0, "skipped"), overrun},
		"4: forecast 6 about 9 s, against a limit of 1.5 min":   {stop(results.Skipped, 6, 0, "about 9 s, against a limit of 1.5 min")},
		"4: to 4 no deeper one was tried":                       {stop(results.OutOfTime, 4, 1, "over 1s")},
		"4: memory 6 over 1 GiB after 2 s and 20 million nodes": {stop(results.OutOfMemory, 6, 2, "over 1 GiB after 2 s and 20 million nodes"), overrun},
		"2: complete 2 done":                                    {stop(results.Complete, 2, 0, "done")},
	} {
		set, err := resultfile.Read(strings.NewReader("BenchmarkX/depth=2 1 5 ns/op\nBenchmarkX/depth=4 1 50 ns/op\n"+results.Lines(notes...)), "f")
		assert.NilError(t, err)
		o, err := Find(set, results.DepthKey, 30)
		assert.NilError(t, err)
		deepest, _ := o.Lines()[0].Deepest()
		end := o.Lines()[0].Ending()
		assert.Equal(t, fmt.Sprintf("%d: %s %d %s", deepest.Depth, end.Reason, end.Depth, end.Detail), want)
	}
}
