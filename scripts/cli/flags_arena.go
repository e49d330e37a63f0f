package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/plybench/plybench/scripts/internal/arena/openings"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
)

const (
	maxGames = 100_000
	maxCores = 1024
	// matchTime is how long "best" thinks in a match, unless it is told.
	matchTime = 10 * time.Millisecond
)

const playersHelp = `A player is one of:

  first (or simple), random, greedy
  best, or an algorithm      alphabeta:depth=4,eval=mobility  pvs:time=20ms  mcts:nodes=5000
  FILE.py[:Class][,depth=D]  a class written for konane.py
  exec:depth=D,cmd=COMMAND   run for each move, with {position} filled in; it prints "move: TEXT"
  engine:time=T,cmd=COMMAND  a UGI engine; depth= and nodes= will do too
  agent:cmd=COMMAND          a CMPT 355 agent

A search takes depth, time, nodes, eval, threads, hash and without. Every player takes
name=. cmd= comes last, and takes the rest. Programs run with your rights: this is no sandbox.`

// arenaFlags are shared by match and tournament.
type arenaFlags struct {
	*positionFlags
	referee.Limits
	seed         uint64
	plies, cores int
}

// addArenaFlags takes the default of --time, and says how long openings are by default.
func addArenaFlags(cmd *cobra.Command, limit time.Duration, usualPlies string) *arenaFlags {
	f := &arenaFlags{Limits: referee.Limits{Time: limit, Memory: referee.UsualMemory}}
	durationFlag(cmd, &f.Time, "time", "the time for a move, past which the game is forfeited")
	bytesFlag(cmd, &f.Memory, "memory", "the resident memory past which a program forfeits the game")
	intFlag(cmd, &f.cores, "cores", 1, maxCores, "cores to play on (default all)")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the `SEED` of the openings and of random players")
	intFlag(cmd, &f.plies, "random-plies", 0, 100, "random plies in each opening (default "+usualPlies+")")
	f.plies = openings.Automatic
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
