package probe

import (
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/measure/sampler"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// programProbe is a probe of a user's program in progress.
type programProbe struct {
	plan.Entry
	estimate.Options
	theirs *given.Program
	memory int64
	meter  *progress.Meter
	lines  string
}

// OfProgram is [Run] for a user's program.
func OfProgram(ctx context.Context, entry plan.Entry, theirs *given.Program, options estimate.Options, memory int64, meter *progress.Meter) (string, error) {
	options.Spend = Spend(entry, theirs, options)
	p := &programProbe{entry, options, theirs, memory, meter, results.Lines(entry.Note())}
	note, err := p.run(ctx)
	if err != nil {
		return "", fmt.Errorf("%s: %w", entry.Label(), err)
	}
	return p.lines + results.Lines(note), nil
}

func (p *programProbe) sampler(limit time.Duration) sampler.Sampler {
	return sampler.For(sampler.BuiltIn{Limits: process.Limits{Time: max(limit, time.Millisecond), Memory: p.memory}}, p.theirs, false)
}

func (p *programProbe) run(ctx context.Context) (note results.Note, err error) {
	note.Series = p.Name
	if p.Set != nil && (p.State == nil || !p.theirs.TakesDepth(p.Method.Algo)) {
		return note, p.deepenSet(ctx)
	}
	forOne := p.Options
	if p.WholeGame {
		forOne.Spend /= 5
		p.Spend -= forOne.Spend
	}
	var known forecast.Evidence
	if p.Set == nil {
		start := time.Now()
		known, err = p.deepen(ctx, forOne.Spend*3/4)
		note.Stop, forOne.Spend = known.Stop, min(max(forOne.Spend-time.Since(start), forOne.Spend/8), forOne.Spend/3)
	}
	if err == nil && note.Stop != nil && note.Stop.Reason == results.Failed && len(known.Measured) == 0 {
		err = fmt.Errorf("it failed at depth %d: %s", note.Stop.Depth, note.Stop.Detail)
	}
	if err == nil && (note.Stop == nil || note.Stop.Reason != results.Complete) {
		note.Estimates, err = p.sampler(0).Estimate(ctx, p.Entry, known.Measured, forOne)
	}
	if err == nil && p.WholeGame {
		note.Game, err = p.sampler(0).EstimateGames(ctx, p.Entry, p.Options)
	}
	return note, err
}

// fewestDepths are measured if the budget allows at all, as there is no growth to be seen in fewer.
const fewestDepths = 3

// deepen searches the one position at rising depths for about the given time.
func (p *programProbe) deepen(ctx context.Context, spend time.Duration) (known forecast.Evidence, err error) {
	until := time.Now().Add(spend)
	for depth := 1; depth <= search.MaxDepth && known.Stop == nil; depth++ {
		next, predicted := forecast.Predict(known, depth)
		left := time.Until(until)
		limit := left + spend/2 // a search that runs a little over is worth finishing
		if (depth <= fewestDepths || !predicted) && left > -max(p.Budget, 5*time.Second) {
			limit = max(limit, p.Budget)
		} else if next.Seconds > left.Seconds() {
			break
		}
		o, err := p.sampler(limit).Sample(ctx, p.Entry, depth, known.Measured)
		if err != nil {
			return known, err
		}
		if o.Warning != "" {
			p.meter.Say("warning: %s: %s", p.Label(), o.Warning)
		}
		if o.Metrics != nil {
			p.lines += results.ResultLine(results.NameAt(p.Name, depth), o.Runs, o.Metrics)
			known.Add(forecast.MeasurementOf(depth, []float64{o.Seconds()}, o.Value))
		}
		known.Stop = o.Stop
	}
	return known, nil
}

// deepenSet is for a set that cannot be surveyed. It searches all of it at rising depths, and keeps those that it finishes.
func (p *programProbe) deepenSet(ctx context.Context) error {
	start := time.Now()
	for depth := 1; depth <= search.MaxDepth; depth++ {
		began, lines := time.Now(), ""
		for i := range p.Set.Lines {
			p.meter.Count(fmt.Sprintf("probing %s at depth %d", p.Label(), depth), i, len(p.Set.Lines))
			outcomes, err := p.sampler(p.Budget).SampleEach(ctx, p.Entry, depth, []int{i}, nil, 0)
			switch {
			case err != nil:
				return err
			case outcomes[0].Metrics == nil && (depth == 1 || outcomes[0].Stop.Reason == results.Failed):
				return fmt.Errorf("%s: it %s", p.Set.Where(i), outcomes[0].Stop)
			case outcomes[0].Metrics == nil || depth > fewestDepths && time.Since(start) > 2*p.Spend:
				return nil
			}
			lines += outcomes[0].LineAt(results.NameAt(p.Name, depth), i)
		}
		p.lines += lines
		if !p.theirs.TakesDepth(p.Method.Algo) {
			p.lines += results.Lines(results.Note{Series: p.Name, Stop: results.CompleteAt(depth)})
			break
		}
		if depth >= fewestDepths && time.Since(start)+2*time.Since(began) > p.Spend {
			break
		}
	}
	return nil
}
