package study

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/internal/clock"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// Strength is the matches to play.
type Strength struct {
	Boards []catalog.State
	Games  int
	Seed   uint64
	// Time is for a move in the matches at equal time.
	Time time.Duration
	// Deepest is the last cutoff of the matches by depth.
	Deepest int
	// Players also meet the opponent of the matches at equal time. One that has no limit is given that time.
	Players []runner.Spec
}

// referenceDepth is the cutoff of the opponent in the matches by depth.
const referenceDepth = 4

// By default a match by the clock takes about 30 times as long as the usual other job.
const quick, timed = 1, 30

// job is one benchmark that a results file should hold.
type job struct {
	name string
	// work is about how long it takes beside the others, for the time left.
	work    int
	measure func(ctx context.Context, name string) (lines string, err error)
}

// Run adds to file the measurements that it lacks. set is what it already holds.
func (s Strength) Run(ctx context.Context, file *resultfile.Journal, set *results.Set, meter *progress.Meter) error {
	here := machine.This()
	jobs, err := s.playerJobs(ctx, meter)
	if err != nil {
		return err
	}
	jobs = slices.DeleteFunc(append(jobs, s.jobs(meter)...), func(j job) bool {
		return slices.ContainsFunc(set.Benchmarks, func(b *results.Benchmark) bool { return b.Name == j.name && b.Machine == here })
	})
	preamble := results.Preamble(results.Settings{}, "")
	var done, total int
	for _, j := range jobs {
		total += j.work
	}
	for i, j := range jobs {
		meter.Estimate(fmt.Sprintf("%s, %d of %d", results.Label(j.name), i, len(jobs)), done, total)
		done += j.work
		lines, err := j.measure(ctx, j.name+results.Suffix())
		if err == nil {
			err = file.Append(preamble + lines)
		}
		if err != nil {
			return err
		}
		preamble = ""
	}
	return nil
}

func (s Strength) jobs(meter *progress.Meter) (jobs []job) {
	for _, board := range s.Boards {
		evaluations := board.Game().Evaluations
		for _, evaluation := range evaluations {
			eval := evaluation.Name
			keys := "/" + board.Setup().KeyPath() + "/eval=" + eval
			add := func(limits string, work int, own, other player.Limit, table int64) {
				name := fmt.Sprintf("%s%s/%s/against=%s/games=%d/seed=%d", results.MatchBase, keys, limits, evaluations[0].Name, s.Games, s.Seed)
				config := contest.Match{Start: board, Games: s.Games, Terms: s.terms(), Entrants: [2]runner.Spec{
					ours(eval, catalog.Method{Algo: series.DeepeningAlgorithm(), Eval: eval, TableBytes: table}, own),
					ours("the opponent", catalog.Method{Algo: series.DeepeningAlgorithm(), TableBytes: table}, other),
				}}
				jobs = append(jobs, job{name, work, func(ctx context.Context, name string) (string, error) { return matchLine(ctx, name, config, meter) }})
			}
			jobs = append(jobs, job{results.EvaluateBase + keys, quick, func(_ context.Context, name string) (string, error) { return costLines(name, board, eval) }})
			add(fmt.Sprintf("time=%v", s.Time), timed, player.Limit{Time: s.Time}, player.Limit{Time: s.Time}, 0)
			for depth := 1; depth <= s.Deepest; depth++ {
				add(fmt.Sprintf("cutoff=%d/versus=%d", depth, referenceDepth), quick, player.Limit{Depth: depth}, player.Limit{Depth: referenceDepth}, 4<<20)
			}
		}
	}
	return jobs
}

func (s Strength) terms() contest.Terms {
	return contest.Terms{Seed: s.Seed, OpeningPlies: positions.AutomaticPlies, Limits: referee.Limits{Stall: referee.UsualStall, Memory: referee.UsualMemory}}
}

func costLines(name string, board catalog.State, eval string) (lines string, err error) {
	const samples, calls = 6, 1 << 20
	evaluate, err := board.Micro().Evaluator(eval)
	if err != nil {
		return "", err
	}
	for range samples {
		elapsed := clock.Stopwatch()
		evaluate(calls)
		lines += results.ResultLine(name, calls, []bench.Metric{{Value: float64(elapsed()) / calls, Unit: bench.UnitTime}})
	}
	return lines, nil
}

func matchLine(ctx context.Context, name string, config contest.Match, meter *progress.Meter) (string, error) {
	r, err := contest.Play(ctx, config)
	if err != nil {
		return "", err
	}
	for _, warning := range r.Warnings {
		meter.Say("warning: %s: %s", results.Label(name), warning)
	}
	own := r.Players[0]
	return results.ResultLine(name, max(own.Moves, 1), []bench.Metric{
		{Value: own.Seconds * 1e9, Unit: bench.UnitTime}, {Value: own.Depth, Unit: results.UnitPlies},
		{Value: r.Elo, Unit: results.UnitElo}, {Value: r.EloLow, Unit: results.UnitEloLow}, {Value: r.EloHigh, Unit: results.UnitEloHigh},
		{Value: float64(r.Wins), Unit: results.UnitWins}, {Value: float64(r.Draws), Unit: results.UnitDraws}, {Value: float64(r.Losses), Unit: results.UnitLosses},
		{Value: float64(own.Late + r.Players[1].Late), Unit: results.UnitLate},
	}), nil
}
