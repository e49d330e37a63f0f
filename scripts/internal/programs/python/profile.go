package python

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// stack is the calls that were running at some of the moments when a search was looked at.
type stack struct {
	Count int64 `json:"count"`
	// Calls has the innermost first.
	Calls []call `json:"calls"`
}

// call is a function, which starts on the line Start, and the line of it that was running.
type call struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Start    int64  `json:"start"`
	Line     int64  `json:"line"`
}

// Profile samples the player's stack. Its allocations cannot be seen.
func (p *player) Profile(ctx context.Context, requests []runner.Request, spend time.Duration) (found runner.Profile, err error) {
	var stacks []stack
	var searched time.Duration
	// Quick searches are far outlasted by what goes on between them.
	for start := time.Now(); searched < spend && time.Since(start) < 2*spend; found.Searches++ {
		r := requests[found.Searches%len(requests)]
		r.Limit = spend - searched
		s, got, err := p.search(ctx, r, request{Profile: true})
		switch {
		case err != nil:
			return found, err
		case s.Fault == runner.Crashed:
			return found, errors.New("the player failed: " + s.Detail)
		case s.Fault == runner.OutOfMemory:
			return found, fmt.Errorf("the player passed the limit on memory at depth %d", r.Depth)
		}
		stacks, searched = append(stacks, got.stacks...), searched+s.Took()
		if !s.Finished() {
			break
		}
	}
	found.CPU = profileOf(stacks, searched)
	return found, nil
}

// profileOf shares a time evenly among the samples.
func profileOf(stacks []stack, searched time.Duration) *profile.Profile {
	var samples int64
	for _, seen := range stacks {
		samples += seen.Count
	}
	cpu := &profile.ValueType{Type: "cpu", Unit: "nanoseconds"}
	p := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, cpu},
		PeriodType: cpu, Period: int64(searched) / max(samples, 1), DurationNanos: int64(searched),
		Mapping: []*profile.Mapping{{ID: 1, File: "python", HasFunctions: true, HasFilenames: true, HasLineNumbers: true}},
	}
	functions, locations := map[call]*profile.Function{}, map[call]*profile.Location{}
	for _, seen := range stacks {
		sample := &profile.Sample{Value: []int64{seen.Count, seen.Count * p.Period}}
		for _, at := range seen.Calls {
			function := at
			function.Line = 0
			if functions[function] == nil {
				// A profile gets shared, so it has no paths. pprof finds the source in the current folder.
				functions[function] = &profile.Function{ID: uint64(len(functions) + 1), Name: at.Function, Filename: filepath.Base(at.File), StartLine: at.Start}
				p.Function = append(p.Function, functions[function])
			}
			if locations[at] == nil {
				locations[at] = &profile.Location{ID: uint64(len(locations) + 1), Mapping: p.Mapping[0], Line: []profile.Line{{Function: functions[function], Line: at.Line}}}
				p.Location = append(p.Location, locations[at])
			}
			sample.Location = append(sample.Location, locations[at])
		}
		p.Sample = append(p.Sample, sample)
	}
	return p.Compact()
}
