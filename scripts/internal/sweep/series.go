package sweep

import (
	"encoding/json"
	"slices"

	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/internal/metric"
	"github.com/plybench/plybench/scripts/internal/forecast"
	"github.com/plybench/plybench/scripts/internal/record"
)

// series is one series of the sweep, and what is known of it so far.
type series struct {
	name, suffix string
	spec         catalog.Series
	state        catalog.State
	forecast.Evidence

	announced    bool
	surveyed     bool
	differs      bool // from the built-in search, by --check
	unrepeatable map[int]bool
	// secondsToStop is the expected cost of the depths not yet tried, or negative if stale.
	secondsToStop float64
}

func newSeries(plan catalog.Plan, spec catalog.Series) (s *series, err error) {
	s = &series{spec: spec, suffix: record.Suffix(), unrepeatable: map[int]bool{}, secondsToStop: -1}
	if s.name, err = plan.Name(spec); err == nil {
		s.state, err = spec.Setup.Open()
	}
	return s, err
}

func (s *series) open() bool { return s.Stop == nil }

func (s *series) label() string { return record.Label(s.name) }

func (s *series) has(depth int) bool {
	return slices.ContainsFunc(s.Measured, func(m forecast.Measurement) bool { return m.Depth == depth })
}

// nextDepth does not go on from the deepest measured, which may be that of a trial.
func (s *series) nextDepth(settings record.Settings) int {
	depth := settings.From
	for s.has(depth) {
		depth += settings.Step
	}
	return depth
}

func (s *series) start() *record.Start {
	spec, _ := json.Marshal(s.spec) // plain strings and numbers
	return &record.Start{Position: s.state.Board().String(), Spec: spec}
}

func (s *series) take(depth int, o outcome) {
	if o.readings != nil {
		value := func(unit string) float64 {
			for _, r := range o.readings {
				if r.Unit == unit {
					return r.Value
				}
			}
			return 0
		}
		s.Add(forecast.MeasurementOf(depth, []float64{value(metric.Time) / 1e9}, value))
	}
	if o.stop != nil {
		s.Stop = o.stop
	}
	s.differs = s.differs || o.checked != nil && o.checked.Difference != ""
	s.secondsToStop = -1
}

// recall takes up what an earlier run recorded.
func (s *series) recall(recorded *record.Series) {
	memory := s.Memory
	s.Evidence = forecast.EvidenceOf(recorded)
	s.Memory, s.announced, s.surveyed = memory, recorded.Start != nil, recorded.Estimates != nil
	if len(recorded.Points) > 0 {
		s.suffix = recorded.Points[0].Suffix // a requeued job may be given more or fewer cores
	}
	for _, c := range recorded.Checks {
		s.differs = s.differs || c.Difference != ""
	}
	for _, stop := range recorded.Unrepeatable {
		s.unrepeatable[stop.Depth] = true
	}
}
