package main

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/estimate"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

// The back-test of forecasts of users' programs, on 8x8 Konane.

var (
	playerFiles  = flag.String("players", filepath.Join("scripts", "backtest", "players.py"), "the files of the konane.py players, with commas between")
	playerBudget = flag.Duration("player-budget", 30*time.Second, "their time for a move")
	playerSeed   = flag.Uint64("player-seed", 1, "the seed of their positions; their forecasts were fitted on 101")
	playerCases  = flag.Int("player-positions", 3, "positions for each of them, of which the first is the opening")
)

// playerOutcome is how the forecasts of one player from one position fared.
type playerOutcome struct {
	player           string
	forecast, actual int
	// nodes is the estimate of the true cutoff from the depths two plies and more before it, over the real count.
	nodes float64
}

func backtestPlayers(ctx context.Context, meter *progress.Meter) (string, error) {
	var all []playerOutcome
	err := eachPlayer(ctx, *playerSeed, meter, func(s series.Entry, name string) error {
		o, err := judgePlayer(ctx, s, name, meter)
		all = append(all, o)
		return err
	})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Players, with a budget of %v\n%s", *playerBudget, playerScores(all)), nil
}

// eachPlayer visits each class of each file, from each of its positions.
func eachPlayer(ctx context.Context, seed uint64, meter *progress.Meter, visit func(s series.Entry, name string) error) error {
	if err := os.Setenv("PYTHONPATH", filepath.Join("examples", "course")); err != nil { // for a player with no konane.py beside it
		return err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for path := range strings.SplitSeq(*playerFiles, ",") {
		if err := eachClass(ctx, path, random, meter, visit); err != nil {
			return err
		}
	}
	return nil
}

func eachClass(ctx context.Context, path string, random *rand.Rand, meter *progress.Meter, visit func(s series.Entry, name string) error) error {
	start, err := grounds[0].boards[0].Open()
	if err != nil {
		return err
	}
	theirs, err := host.Open(ctx, runner.Spec{Kind: python.Kind, Program: path})
	if err != nil {
		return err
	}
	defer theirs.Close()
	for _, class := range theirs.Traits().Searches {
		name := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path)) + ":" + class.Name
		for i := range *playerCases {
			meter.Count(name, i, *playerCases)
			share := lateShare * (float64(i) - random.Float64()) / float64(*playerCases)
			entry := series.Of(theirs, playUntil(start, share, random), catalog.Method{Algo: class.Name})
			if err := visit(entry, name); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

func judgePlayer(ctx context.Context, s series.Entry, name string, meter *progress.Meter) (o playerOutcome, err error) {
	measured, err := realSearches(ctx, s, name, *playerBudget)
	if err != nil {
		return o, err
	}
	lines, err := estimate.Probe(ctx, s, estimate.Options{Budget: *playerBudget}, meter)
	if err != nil {
		return o, err
	}
	series, err := seriesOf(lines)
	if err != nil {
		return o, err
	}
	o = playerOutcome{name, forecast.Make("", forecast.EvidenceOf(series), playerBudget.Seconds()).Cutoff, len(measured), math.Inf(1)}
	options := estimate.Options{Budget: *playerBudget, Spend: estimate.DefaultSpend(*playerBudget)}
	estimates, err := estimate.OfPosition(ctx, s, measured[:max(len(measured)-2, 0)], options)
	if i := slices.IndexFunc(estimates, func(e results.Estimate) bool { return e.Depth == o.actual }); i >= 0 {
		o.nodes = estimates[i].Nodes / measured[o.actual-1].Nodes
	}
	return o, err
}

// realSearches returns depths 1, 2 and so on, up to the deepest that fits the budget.
func realSearches(ctx context.Context, s series.Entry, name string, budget time.Duration) (measured []forecast.Measurement, err error) {
	stored := recordOf("%x within %v %s", crc32.ChecksumIEEE([]byte(s.State.Position())), budget, name)
	if err := stored.load(&measured); err != nil || measured != nil {
		return measured, err
	}
	d := s.Deepenings()[0]
	if err := (series.Policy{Allow: func(*series.Deepening, int) (time.Duration, *results.Stop) { return budget, nil }}).Deepen(ctx, d); err != nil {
		return nil, err
	}
	if d.Stop != nil && d.Stop.Reason == results.Failed {
		return nil, fmt.Errorf("it %v", d.Stop)
	}
	return d.Measured, stored.save(d.Measured)
}

func playerScores(all []playerOutcome) *document.Table {
	t := document.NewTable("player", ">cases", ">median node error", ">cutoff right", ">within a ply", "forecast (real), and nodes over the real ones")
	row := func(name string, some []playerOutcome) {
		var errors []float64
		var cases []string
		var exact, near float64
		for _, o := range some {
			errors, cases = append(errors, math.Abs(o.nodes-1)), append(cases, fmt.Sprintf("%d (%d) %.2f", o.forecast, o.actual, o.nodes))
			if o.forecast == o.actual {
				exact++
			}
			if max(o.forecast-o.actual, o.actual-o.forecast) <= 1 {
				near++
			}
		}
		if name == "all" {
			cases = nil
		}
		n := float64(len(some))
		t.Add(name, strconv.Itoa(len(some)), percent(results.Median(errors)), percent(exact/n), percent(near/n), strings.Join(cases, "; "))
	}
	for some := range slices.Chunk(all, *playerCases) {
		row(some[0].player, some)
	}
	row("all", all)
	return t
}

// lateShare is the share of the board that is empty in the late middle game.
const lateShare = 0.45

// playUntil plays at random until the given share of the board is empty, and
// starts again if the game ends first.
func playUntil(start catalog.State, share float64, random *rand.Rand) catalog.State {
	for s := start; ; s = s.After(random.IntN(s.MoveCount())) {
		if s.Outcome() != game.Ongoing {
			s = start
		}
		if board, _ := game.ParseBoard(s.Position()); float64(len(board.Find(game.Empty))) >= share*float64(board.Area()) {
			return s
		}
	}
}
