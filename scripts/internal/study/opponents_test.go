package study

import (
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/analyse/cutoffs"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
)

func TestMatchesAreAtTheDeepestQuickDepthWithinTheGameCutoff(t *testing.T) {
	line := cutoffs.Line{Series: new(results.Series), Game: &forecast.Game{Cutoff: 3}}
	for i, seconds := range []float64{0.01, 0.05, 0.3, 1} {
		line.Game.Depths = append(line.Game.Depths, forecast.GameDepth{Depth: i + 1, Seconds: seconds})
	}
	for limit, want := range map[time.Duration]int{time.Millisecond: 1, 4 * time.Second: 2, time.Hour: 3} {
		var s Study
		s.Settings.Limit = limit
		assert.Equal(t, s.matchDepth(line), want, limit)
	}
}
