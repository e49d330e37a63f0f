package contest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func configure(t *testing.T, games int, names ...string) Tournament {
	t.Helper()
	start, err := catalog.Setup{Game: "connect4", Size: "5x4"}.Open()
	assert.NilError(t, err)
	entries, _, err := (&Field{Names: names}).Read(t.Context())
	assert.NilError(t, err)
	return Tournament{Start: start, Customary: start, Entries: entries, Games: games, Terms: Terms{Seed: 1, OpeningPlies: positions.AutomaticPlies}}
}

func tryPlaying(t *testing.T, c Tournament, path string) (int, error) {
	t.Helper()
	meter := progress.Start(io.Discard)
	defer meter.Stop()
	file, earlier, err := resultfile.OpenJournal(path)
	assert.NilError(t, err)
	defer file.Close()
	return c.Run(t.Context(), file, earlier, meter)
}

func play(t *testing.T, c Tournament, path string) int {
	t.Helper()
	played, err := tryPlaying(t, c, path)
	assert.NilError(t, err)
	return played
}

func rank(t *testing.T, paths ...string) *Standings {
	t.Helper()
	set, err := resultfile.ReadFiles(nil, paths...)
	assert.NilError(t, err)
	assert.Assert(t, len(set.Warnings) == 0, set.Warnings)
	r, err := Rank(set)
	assert.NilError(t, err)
	return r
}

// record is all of a result that does not go by the clock.
func record(r *Standings) map[string]string {
	all := map[string]string{}
	for _, s := range r.Standings {
		all[s.Name] = fmt.Sprint(s.Rank, s.Points, s.Elo, s.Against)
	}
	for _, b := range r.Bouts {
		all[fmt.Sprint(b.Players, b.Round)] = fmt.Sprint(b.Moves, b.Score)
	}
	return all
}

var four = []string{"first", "random", "alphabeta:depth=6", "mcts:nodes=9,hash=64KiB"}

func TestEveryPairPlaysEachOpeningWithBothColours(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.txt")
	play(t, configure(t, 4, four...), path)
	r := rank(t, path)
	assert.Assert(t, r.Games == 24 && r.Missing == 0 && r.Standings[0].Name == "alphabeta:depth=6" && r.Standings[0].Points >= 9, "%v", record(r))
	for i := 0; i < len(r.Bouts); i += 2 {
		a, b := r.Bouts[i], r.Bouts[i+1]
		assert.Equal(t, a.Players, [2]string{b.Players[1], b.Players[0]})
		assert.DeepEqual(t, strings.Fields(a.Moves)[:a.Opening], strings.Fields(b.Moves)[:b.Opening])
	}
	for _, s := range r.Standings {
		assert.Assert(t, s.Games == 12 && s.Points == float64(s.Wins)+float64(s.Draws)/2 && s.EloLow < s.Elo && s.Elo < s.EloHigh, "%+v", s)
	}
}

func TestTheGamesAreTheSameHoweverTheyAreSplitOverRunsShardsAndCores(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	play(t, configure(t, 4, four...), in("whole"))
	want := record(rank(t, in("whole")))

	assert.Equal(t, play(t, configure(t, 2, four[2], four[1], four[0]), in("grown")), 6)
	assert.Equal(t, play(t, configure(t, 2, four...), in("grown")), 6)
	assert.Equal(t, play(t, configure(t, 4, four...), in("grown")), 12)
	assert.Equal(t, play(t, configure(t, 4, four...), in("grown")), 0)
	assert.DeepEqual(t, record(rank(t, in("grown"))), want)

	played, c := 0, configure(t, 4, four...)
	for i, name := range []string{"a", "b", "c"} {
		c.Shard, c.Cores = Shard{i + 1, 3}, i+1
		played += play(t, c, in(name))
	}
	assert.Equal(t, played, 24)
	assert.Assert(t, rank(t, in("a"), in("c")).Missing > 0)
	assert.DeepEqual(t, record(rank(t, in("c"), in("a"), in("b"), in("grown"))), want)

	text, err := os.ReadFile(in("whole"))
	assert.NilError(t, err)
	for _, cut := range []int{len(text) / 3, len(text) / 2, strings.LastIndex(string(text), "}}") + 1} {
		assert.NilError(t, os.WriteFile(in("cut"), text[:cut], 0o666))
		assert.Assert(t, play(t, configure(t, 4, four...), in("cut")) > 0)
		assert.DeepEqual(t, record(rank(t, in("cut"))), want)
	}
}

func TestAChangedEntrantPlaysAgainAndChangedConditionsAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.txt")
	play(t, configure(t, 2, "first", "random", "minimax:depth=1,name=mine"), path)
	c := configure(t, 2, "first", "random", "minimax:depth=2,name=mine")
	assert.Equal(t, play(t, c, path), 4)
	assert.Equal(t, rank(t, path).Games, 6)
	c.Time = time.Hour
	_, err := tryPlaying(t, c, path)
	assert.ErrorContains(t, err, "with --time 0s, not 1h")
}

func TestInAGauntletOnlyTheChallengerMeetsEveryone(t *testing.T) {
	path, c := filepath.Join(t.TempDir(), "t.txt"), configure(t, 2, four...)
	c.Entries[1].Challenger = true
	assert.Equal(t, play(t, c, path), 6)
	for _, s := range rank(t, path).Standings {
		assert.Equal(t, len(s.Against) == 3, s.Name == "random")
	}
}
