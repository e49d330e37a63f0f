package resultfile

import (
	"fmt"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

func TestTheFigureOfASetIsWhatNineteenPositionsInTwentyKeepWithin(t *testing.T) {
	var text strings.Builder
	text.WriteString("Unit hits better=higher\n")
	for n := 1; n <= 40; n++ {
		fmt.Fprintf(&text, "BenchmarkSearch/set=a/depth=2 1 %d ns/op %[1]d hits %[1]d position\n", n)
	}
	set, err := Read(strings.NewReader(text.String()), "f")
	assert.NilError(t, err)
	all, err := set.Series(results.DepthKey)
	assert.NilError(t, err)
	assert.Equal(t, all[0].Points[0].Median(bench.UnitTime), 38.0)
	assert.Equal(t, all[0].Points[0].Median("hits"), 3.0)
}
