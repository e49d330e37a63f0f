package sweep

import (
	"cmp"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/results"
)

// show updates the meter with what is being done and the time left.
func (s *sweeper) show(doing string) {
	var seconds float64
	for _, one := range s.tracks {
		for _, m := range one.Measured {
			if missing := samplesFor(s.Settings, m.Seconds[0]) - len(m.Seconds); missing > 0 && !one.unrepeatable[m.Depth] {
				seconds += float64(missing) * sampleCost(m.Seconds[0])
			}
		}
		if one.open() && one.secondsToStop < 0 {
			one.secondsToStop = secondsToStop(one, s.Settings)
		}
		if one.open() {
			seconds += one.secondsToStop
		}
		if s.wantsEstimates(one) {
			seconds += s.Survey.Spend.Seconds()
		}
		if s.wantsGames(one) {
			seconds += s.surveyOfMany(one).Spend.Seconds()
		}
	}
	const century = 3e9
	s.meter.Update(doing, time.Duration(min(seconds, century)*float64(time.Second)))
}

// sampleCost is about how long one sample of a search takes, with its process.
func sampleCost(seconds float64) float64 {
	const startUp = 0.015
	return max(seconds, 2*sampler.SampleTime.Seconds()) + startUp
}

// secondsToStop guesses the time that the depths not yet tried will take.
func secondsToStop(one *track, settings results.Settings) float64 {
	limit, total := settings.Limit.Seconds(), 0.0
	for depth := one.nextDepth(settings); depth <= cmp.Or(settings.To, search.MaxDepth); depth = depthAfter(settings, depth) {
		d, ok := forecast.Predict(one.Evidence, depth)
		switch {
		case !ok:
			return 2 * limit
		case d.Seconds > limit && (settings.NoSkip || d.Low < limit):
			return total + limit
		case d.Seconds > limit:
			return total
		}
		total += float64(samplesFor(settings, d.Seconds)) * sampleCost(d.Seconds)
	}
	return total
}
