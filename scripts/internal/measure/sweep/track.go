package sweep

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/results"
)

// track is one series of the sweep, and what is known of it so far.
type track struct {
	plan.Entry
	forecast.Evidence
	suffix string

	announced, checked      bool
	surveyed, gamesSurveyed bool
	unrepeatable            map[int]bool
	// secondsToStop is the expected cost of the depths not yet tried, or negative if stale.
	secondsToStop float64
}

func newTrack(entry plan.Entry, memory int64) *track {
	return &track{Entry: entry, Evidence: forecast.Evidence{Memory: float64(memory)}, suffix: results.Suffix(), unrepeatable: map[int]bool{}, secondsToStop: -1}
}

func (s *track) open() bool { return s.Stop == nil }

func (s *track) has(depth int) bool {
	return slices.ContainsFunc(s.Measured, func(m forecast.Measurement) bool { return m.Depth == depth })
}

// nextDepth does not go on from the deepest measured, which may be that of a trial.
func (s *track) nextDepth(settings results.Settings) int {
	depth := settings.From
	for s.has(depth) {
		depth = depthAfter(settings, depth)
	}
	return depth
}

// depthAfter takes a shorter step where the usual one would pass the last depth.
func depthAfter(settings results.Settings, depth int) int {
	if depth < settings.To {
		return min(depth+settings.Step, settings.To)
	}
	return depth + settings.Step
}

func (s *track) take(depth int, o sampler.Outcome) {
	if o.Metrics != nil {
		s.Add(forecast.MeasurementOf(depth, []float64{o.Seconds()}, o.Value))
	}
	if o.Stop != nil {
		s.Stop = o.Stop
	}
	s.secondsToStop = -1
}

// recall takes up what an earlier run recorded, and returns how many samples that is.
func (s *track) recall(recorded *results.Series) (samples int) {
	memory := s.Memory
	s.Evidence = forecast.EvidenceOf(recorded)
	s.Memory, s.announced, s.surveyed = memory, recorded.Start != nil, recorded.Estimates != nil
	s.gamesSurveyed, s.checked = recorded.Game != nil, recorded.PlayCheck != nil && recorded.PlayCheck.Checked > 0
	if len(recorded.Points) > 0 {
		s.suffix = recorded.Points[0].Suffix // a requeued job may be given more or fewer cores
	}
	for _, stop := range recorded.Unrepeatable {
		s.unrepeatable[stop.Depth] = stop.Reason != results.Failed // a failure is tried again
	}
	for _, m := range s.Measured {
		samples += len(m.Seconds)
	}
	return samples
}
