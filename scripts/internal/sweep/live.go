package sweep

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/machine"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
	"github.com/plybench/plybench/scripts/internal/survey"
)

// Probe surveys each series of plan in this process, and returns what a sweep
// would have recorded. It is the quick way to a forecast.
func Probe(ctx context.Context, plan catalog.Plan, options survey.Options, memory int64, meter *progress.Meter) (*record.Set, error) {
	specs, err := plan.Series()
	if err != nil {
		return nil, err
	}
	text := machine.Preamble(record.Settings{Memory: memory}, "")
	for i, spec := range specs {
		one, err := newSeries(plan, spec)
		if err != nil {
			return nil, err
		}
		meter.Update("probing "+one.label(), time.Duration(len(specs)-i)*options.Spend)
		spec.Method.TreeBytes = memory
		findings, err := survey.Run(ctx, spec, options)
		if err != nil {
			return nil, err
		}
		text += record.Lines(record.Note{Series: one.name, Start: one.start()}) + findings.Lines(one.name)
	}
	return record.Read(strings.NewReader(text), "the probe")
}

// specOf returns how to run a recorded series again.
func specOf(s *record.Series) (spec catalog.Series, err error) {
	switch {
	case s.Start == nil || s.Run == nil:
		return spec, fmt.Errorf("%s was not measured by a sweep, so its file does not say how to run it", record.Label(s.Name))
	case s.Run.Settings.Exec != "":
		return spec, fmt.Errorf("%s is a program of its own, and a command is never run from a results file", record.Label(s.Name))
	}
	return spec, json.Unmarshal(s.Start.Spec, &spec)
}
