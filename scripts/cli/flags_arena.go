package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
	"github.com/plybench/plybench/scripts/internal/programs"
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
	referee.Limits
	seed         uint64
	plies, cores int
}

// addArenaFlags takes the default of --time, and says how long openings are by default.
func addArenaFlags(cmd *cobra.Command, limit time.Duration, usualPlies string) *arenaFlags {
	f := &arenaFlags{Limits: referee.Limits{Time: limit, Stall: referee.UsualStall, Memory: referee.UsualMemory}}
	durationFlag(cmd, &f.Time, "time", "the time for a move, past which the game is forfeited")
	bytesFlag(cmd, &f.Memory, "memory", "the resident memory past which a program forfeits the game")
	intFlag(cmd, &f.cores, "cores", 1, maxCores, "cores to play on (default all)")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the `SEED` of the openings and of random players")
	intFlag(cmd, &f.plies, "random-plies", 0, 100, "random plies in each opening (default "+usualPlies+")")
	f.plies = positions.AutomaticPlies
	f.positionFlags = addPositionFlags(cmd)
	return f
}

// bestTime keeps "best" well within --time.
func (f *arenaFlags) bestTime() time.Duration {
	if f.Time > 0 {
		return min(matchTime, max(f.Time/4, 1))
	}
	return matchTime
}
