package sweep

import (
	"testing"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
)

func TestASweepResumesPastTheSamplesOfTrials(t *testing.T) {
	settings := results.Settings{From: 2, Step: 2, Count: 6, Limit: time.Second}
	var s track
	for _, depth := range []int{2, 4, 9, 10} {
		s.Add(forecast.Measurement{Depth: depth})
	}
	for _, want := range []int{6, 8, 12} {
		if got := s.nextDepth(settings); got != want {
			t.Fatalf("the next depth is %d, want %d", got, want)
		}
		s.Add(forecast.Measurement{Depth: want})
	}
	if got := samplesFor(settings, 1.2); got != 1 {
		t.Errorf("a search that is over the limit gets %d samples", got)
	}
}
