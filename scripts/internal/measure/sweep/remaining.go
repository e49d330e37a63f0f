package sweep

import (
	"cmp"
	"fmt"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
)

// showSearch updates the meter with a search that is about to begin. Over sets, only the time left at this depth is known.
func (s *sweeper) showSearch(t *track, depth, i int, leftAtDepth time.Duration) {
	if t.Set == nil {
		s.show(fmt.Sprintf("%s, depth %d", t.Label(), depth))
		return
	}
	s.meter.Update(fmt.Sprintf("this depth; %s, depth %d, position %d of %d", t.Label(), depth, i+1, len(t.positions)), leftAtDepth)
}

// show updates the meter with what is being done and the time left.
func (s *sweeper) show(doing string) {
	var seconds float64
	for _, t := range s.tracks {
		d := t.positions[0]
		for _, m := range d.Measured {
			seconds += float64(t.missing(s.Settings, d, m.Depth)) * sampleCost(m.Seconds[0])
		}
		if d.Open() {
			if t.secondsToStop < 0 {
				t.secondsToStop = s.secondsToStop(d)
			}
			seconds += t.secondsToStop
		}
		if s.wantsEstimates(t) {
			seconds += s.Survey.Spend.Seconds()
		}
		if s.wantsGames(t) {
			seconds += s.surveyOfMany(t).Spend.Seconds()
		}
	}
	const century = 3e9
	s.meter.Update(doing, time.Duration(min(seconds, century)*float64(time.Second)))
}

// sampleCost is about how long one sample of a search takes, with its process.
func sampleCost(seconds float64) float64 {
	const startUp = 0.015
	return max(seconds, 2*sampleTime.Seconds()) + startUp
}

// secondsToStop guesses the time that the depths not yet tried will take.
func (s *sweeper) secondsToStop(one *series.Deepening) float64 {
	settings := s.Settings
	limit, total := settings.Limit.Seconds(), 0.0
	for depth := settings.From; depth <= cmp.Or(settings.To, search.MaxDepth); depth = s.policy.After(depth) {
		if !s.isDue(one, depth) {
			continue
		}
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
