package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// PerftCommand is a command that prints the leaf count for {position} and {depth}, and
// the limits on one run of it.
type PerftCommand struct {
	Command string
	process.Limits
}

// Perft returns a position below start on which p disagrees with the rules at the
// smallest depth that it can reach, or nil if they agree up to the given depth.
func Perft(ctx context.Context, p PerftCommand, start catalog.State, depth int) (*results.PerftDifference, error) {
	template, err := command.Parse(p.Command, "{position}", "{depth}")
	switch {
	case err != nil:
		return nil, fmt.Errorf("--against: %w", err)
	case start.InMidTurn():
		return nil, errors.New("--against: {position} cannot describe a captor in mid-turn")
	case depth < 1:
		return nil, errors.New("--against needs a depth of 1 or more")
	}
	c := perftChecker{p, template, new(process.Supervisor)}
	defer c.supervisor.Close()

	d, err := c.shallowest(ctx, place{state: start}, depth)
	for err == nil && d != nil {
		var deeper *results.PerftDifference
		deeper, err = c.below(ctx, d)
		if deeper == nil {
			break
		}
		d = deeper
	}
	return d, err
}

type perftChecker struct {
	PerftCommand
	template   command.Template
	supervisor *process.Supervisor
}

// place is a position, and the moves that reach it from the start.
type place struct {
	state catalog.State
	line  []string
}

// shallowest compares the depths from 1 in turn, so that it also meets two faults
// whose counts would cancel out deeper down.
func (c perftChecker) shallowest(ctx context.Context, at place, most int) (d *results.PerftDifference, err error) {
	for depth := 1; depth <= most && d == nil && err == nil; depth++ {
		d, err = c.compare(ctx, at, depth)
	}
	return d, err
}

// below looks one whole turn below d for a difference at a smaller depth.
func (c perftChecker) below(ctx context.Context, d *results.PerftDifference) (*results.PerftDifference, error) {
	for _, next := range afterTurns(place{d.State, d.Line}, d.Depth-1) {
		left := d.Depth - (len(next.line) - len(d.Line))
		found, err := c.compare(ctx, next, left)
		if err != nil {
			return nil, err
		}
		if found != nil {
			shallower, err := c.shallowest(ctx, next, left-1)
			if shallower != nil || err != nil {
				return shallower, err
			}
			return found, nil
		}
	}
	return nil, nil
}

// afterTurns lists the places, within the given plies, at which the mover's turn has ended.
func afterTurns(from place, plies int) (ends []place) {
	if plies < 1 {
		return nil
	}
	for i, move := range from.state.Moves() {
		next := place{from.state.After(i), append(slices.Clip(from.line), move)}
		if next.state.InMidTurn() {
			ends = append(ends, afterTurns(next, plies-1)...)
		} else {
			ends = append(ends, next)
		}
	}
	return ends
}

func (c perftChecker) compare(ctx context.Context, at place, depth int) (*results.PerftDifference, error) {
	theirs, err := c.ask(ctx, at.state, depth)
	if err != nil {
		return nil, fmt.Errorf("--against, at depth %d from %q: %w", depth, at.state.Position(), err)
	}
	ours, err := at.state.Perft(ctx, depth, 1)
	if err != nil || ours == theirs {
		return nil, err
	}
	return &results.PerftDifference{
		Position: at.state.Position(), Line: append([]string{}, at.line...), Moves: append([]string{}, at.state.Moves()...),
		Depth: depth, Ours: ours, Theirs: theirs, State: at.state,
	}, nil
}

func (c perftChecker) ask(ctx context.Context, state catalog.State, depth int) (uint64, error) {
	job, err := c.template.Job(command.ValuesAt(state, depth))
	if err != nil {
		return 0, err
	}
	var output command.Output
	job.Stdout, job.Stderr, job.Limits = output.Stdout.Scan, output.Stderr.Scan, c.Limits
	switch report, err := c.supervisor.Run(ctx, job); {
	case err != nil:
		return 0, err
	case report.Breach == process.Time:
		return 0, fmt.Errorf("it took over %v; lower --depth or raise --limit", c.Time)
	case report.Breach == process.Memory:
		return 0, fmt.Errorf("it filled over %s", human.Bytes(float64(c.Memory)))
	case report.Exit != nil:
		return 0, errors.New(output.Failure(report))
	}
	return output.LeafCount()
}
