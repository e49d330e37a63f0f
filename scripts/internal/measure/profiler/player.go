package profiler

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// OfPlayer is [Take] for a player in Python, whose allocations cannot be seen.
func OfPlayer(ctx context.Context, player *python.Player, entry plan.Entry, depth int, spend time.Duration) (c Capture, err error) {
	order := turns(entry.Set)
	var stacks []python.Stack
	var searched time.Duration
	runs := 0
	// Quick searches are far outlasted by what goes on between them.
	for start := time.Now(); searched < spend && time.Since(start) < 2*spend; runs++ {
		one := entry
		if entry.Set != nil {
			one, err = entry.At(order[runs%len(order)])
			if err != nil {
				return c, err
			}
		}
		answer, seen, err := player.Profile(ctx, one.Request(depth, spend-searched))
		switch {
		case err != nil:
			return c, err
		case answer.Failure != "":
			return c, errors.New("the player failed: " + answer.Failure)
		case answer.Breach == process.Memory:
			return c, fmt.Errorf("the player passed the limit on memory at depth %d", depth)
		}
		stacks, searched = append(stacks, seen...), searched+time.Duration(answer.Seconds()*float64(time.Second))
		if !answer.Finished() {
			break
		}
	}
	c.CPU = profileOf(stacks, searched)
	c.CPU.Comments = title(entry.Name, depth, runs, len(order), spend)
	return c, nil
}

// profileOf shares a time evenly among the samples.
func profileOf(stacks []python.Stack, searched time.Duration) *profile.Profile {
	var samples int64
	for _, stack := range stacks {
		samples += stack.Count
	}
	cpu := &profile.ValueType{Type: "cpu", Unit: "nanoseconds"}
	p := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, cpu},
		PeriodType: cpu, Period: int64(searched) / max(samples, 1), DurationNanos: int64(searched),
		Mapping: []*profile.Mapping{{ID: 1, File: "python", HasFunctions: true, HasFilenames: true, HasLineNumbers: true}},
	}
	functions, locations := map[python.Call]*profile.Function{}, map[python.Call]*profile.Location{}
	for _, stack := range stacks {
		sample := &profile.Sample{Value: []int64{stack.Count, stack.Count * p.Period}}
		for _, call := range stack.Calls {
			function := call
			function.Line = 0
			if functions[function] == nil {
				// A profile gets shared, so it has no paths. pprof finds the source in the current folder.
				functions[function] = &profile.Function{ID: uint64(len(functions) + 1), Name: call.Function, Filename: filepath.Base(call.File), StartLine: call.Start}
				p.Function = append(p.Function, functions[function])
			}
			if locations[call] == nil {
				locations[call] = &profile.Location{ID: uint64(len(locations) + 1), Mapping: p.Mapping[0], Line: []profile.Line{{Function: functions[function], Line: call.Line}}}
				p.Location = append(p.Location, locations[call])
			}
			sample.Location = append(sample.Location, locations[call])
		}
		p.Sample = append(p.Sample, sample)
	}
	return p.Compact()
}
