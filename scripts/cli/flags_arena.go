package cli

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/arena/contest"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

const (
	maxGames = 100_000
	maxCores = 1024
	// matchTime is how long "best" thinks in a match, unless it is told.
	matchTime = 10 * time.Millisecond
)

var playersHelp = "A player is one of:\n" + programs.PlayersHelp() + `
A search takes depth, time, nodes, eval, threads, hash and without. Every player takes
name=. cmd= comes last, and takes the rest. A program that you name runs with your rights.`

// arenaFlags are shared by match and tournament.
type arenaFlags struct {
	*positionFlags
	contest.Terms
	book string
}

// addArenaFlags takes the default of --time, and says how long openings are by default.
func addArenaFlags(cmd *cobra.Command, limit time.Duration, usualPlies string) *arenaFlags {
	f := new(arenaFlags)
	f.Limits = referee.Limits{Time: limit, Stall: referee.UsualStall, Memory: referee.UsualMemory}
	durationFlag(cmd, &f.Time, "time", "the time for a move, past which the game is forfeited")
	cmd.Flags().Var(value[results.TimeControl]{&f.Clock, "TIME+TIME", parseClock, results.TimeControl.String}, "clock", "each side's time for a game, and what each move adds, such as 10s+100ms")
	bytesFlag(cmd, &f.Memory, "memory", "the resident memory past which a program forfeits the game")
	intFlag(cmd, &f.Cores, "cores", 1, maxCores, "cores to play on (default all)")
	cmd.Flags().Uint64Var(&f.Seed, "seed", 1, "the `SEED` of the openings and of random players")
	intFlag(cmd, &f.OpeningPlies, "random-plies", 0, 100, "random plies in each opening (default "+usualPlies+")")
	f.OpeningPlies = positions.AutomaticPlies
	cmd.Flags().StringVar(&f.book, "book", "", "take the openings from this set `FILE`, in order; without --games, each is played once with each colour")
	f.positionFlags = addPositionFlags(cmd)
	return f
}

func parseClock(text string) (c results.TimeControl, err error) {
	base, increment, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "+")
	if c.Base, err = human.ParseDuration(base); err == nil && strings.Trim(increment, "0.ms") != "" {
		c.Increment, err = human.ParseDuration(increment)
	}
	if err != nil {
		return c, errors.New("must be a time above zero, and perhaps an increment, such as 10s+100ms")
	}
	return c, nil
}

// settle reads any book, and changes the defaults that it or a clock takes the place of.
func (f *arenaFlags) settle(cmd *cobra.Command, games *int) (err error) {
	given := cmd.Flags().Changed
	if given("clock") && !given("time") {
		f.Time = 0
	}
	if !given("book") {
		return nil
	}
	f.Book, err = positions.ReadLines(f.book, cmd.InOrStdin())
	if err := cmp.Or(refuseFlags(cmd, "does not go with --book, which has the openings", "random-plies"), err); err != nil {
		return err
	}
	if !given("games") {
		*games = min(2*len(f.Book.Lines), maxGames)
	}
	if !given("position") && !given("position-file") {
		f.setup.Size = cmp.Or(append([]string{f.setup.Size}, f.Book.SizeShown()...)...)
	}
	return nil
}

// bestTime keeps "best" well within --time. On a clock it has no time of its own.
func (f *arenaFlags) bestTime() time.Duration {
	switch {
	case f.Clock.Base > 0:
		return 0
	case f.Time > 0:
		return min(matchTime, max(f.Time/4, 1))
	}
	return matchTime
}
