package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/internal/metric"
	"github.com/plybench/plybench/scripts/internal/machine"
	"github.com/plybench/plybench/scripts/internal/progress"
	"github.com/plybench/plybench/scripts/internal/record"
)

// Strength says how to weigh the cost of each evaluation against the games it wins.
type Strength struct {
	Boards []catalog.State
	Games  int
	Seed   uint64
	// Time is for a move in the matches at equal time.
	Time time.Duration
	// Deepest is the last cutoff of the matches by depth.
	Deepest int
}

// referenceDepth is the cutoff of the opponent in the matches by depth.
const referenceDepth = 4

// job is one benchmark that a results file should hold.
type job struct {
	name    string
	measure func(ctx context.Context, name string) (lines string, err error)
}

// Run adds to the file at path whatever it does not yet hold.
func (s Strength) Run(ctx context.Context, path string, meter *progress.Meter) (set *record.Set, err error) {
	journal, set, err := record.OpenJournal(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	here := machine.This()
	jobs := slices.DeleteFunc(s.jobs(meter), func(j job) bool {
		return slices.ContainsFunc(set.Benchmarks, func(b *record.Benchmark) bool { return b.Name == j.name && b.Machine == here })
	})
	preamble := machine.Preamble(record.Settings{}, "")
	for i, j := range jobs {
		meter.Count(record.Label(j.name), i, len(jobs))
		lines, err := j.measure(ctx, j.name+record.Suffix())
		if err == nil {
			err = journal.Append(preamble + lines)
		}
		if err != nil {
			return nil, err
		}
		preamble = ""
	}
	return journal.Read()
}

func (s Strength) jobs(meter *progress.Meter) (jobs []job) {
	for _, board := range s.Boards {
		evaluations := board.Game().Evaluations
		for _, eval := range evaluations {
			keys := "/" + board.Setup().KeyPath() + "/eval=" + eval
			add := func(limits string, own, other player.Limit, table int64) {
				name := fmt.Sprintf("%s%s/%s/against=%s/games=%d/seed=%d", record.MatchBase, keys, limits, evaluations[0], s.Games, s.Seed)
				config := Config{Start: board, Games: s.Games, Seed: s.Seed, OpeningPlies: Automatic, Entrants: [2]Entrant{
					{eval, catalog.Style{Method: catalog.Method{Algo: "pvs", Eval: eval, TableBytes: table}, Limit: own}},
					{"the opponent", catalog.Style{Method: catalog.Method{Algo: "pvs", TableBytes: table}, Limit: other}},
				}}
				jobs = append(jobs, job{name, func(ctx context.Context, name string) (string, error) { return matchLine(ctx, name, config, meter) }})
			}
			jobs = append(jobs, job{record.EvaluateBase + keys, func(_ context.Context, name string) (string, error) { return costLines(name, board, eval) }})
			add(fmt.Sprintf("time=%v", s.Time), player.Limit{Time: s.Time}, player.Limit{Time: s.Time}, 0)
			for depth := 1; depth <= s.Deepest; depth++ {
				add(fmt.Sprintf("cutoff=%d/versus=%d", depth, referenceDepth), player.Limit{Depth: depth}, player.Limit{Depth: referenceDepth}, 4<<20)
			}
		}
	}
	return jobs
}

func costLines(name string, board catalog.State, eval string) (lines string, err error) {
	const samples, calls = 6, 1 << 20
	evaluate, err := board.Micro().Evaluator(eval)
	if err != nil {
		return "", err
	}
	for range samples {
		start := time.Now()
		evaluate(calls)
		lines += record.ResultLine(name, calls, []metric.Reading{{Value: float64(time.Since(start)) / calls, Unit: metric.Time}})
	}
	return lines, nil
}

func matchLine(ctx context.Context, name string, config Config, meter *progress.Meter) (string, error) {
	r, err := Play(ctx, config)
	if err != nil {
		return "", err
	}
	for _, warning := range r.Warnings {
		meter.Say("warning: %s: %s", record.Label(name), warning)
	}
	own := r.Players[0]
	return record.ResultLine(name, max(own.Moves, 1), []metric.Reading{
		{Value: own.Seconds * 1e9, Unit: metric.Time}, {Value: own.Depth, Unit: metric.Plies},
		{Value: r.Elo, Unit: metric.Elo}, {Value: r.EloLow, Unit: metric.EloLow}, {Value: r.EloHigh, Unit: metric.EloHigh},
		{Value: float64(r.Wins), Unit: metric.Wins}, {Value: float64(r.Draws), Unit: metric.Draws}, {Value: float64(r.Losses), Unit: metric.Losses},
		{Value: float64(own.Late + r.Players[1].Late), Unit: metric.Late},
	}), nil
}
