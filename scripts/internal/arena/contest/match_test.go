package contest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/analyse/elo"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/results"
)

func matchOf(t *testing.T, setup catalog.Setup, games int, names ...string) Match {
	t.Helper()
	start, err := setup.Open()
	c := Match{Start: start, Games: games, Record: true, Terms: Terms{Seed: 1, OpeningPlies: positions.AutomaticPlies}}
	for i := 0; i < len(names) && err == nil; i++ {
		c.Entrants[i], err = programs.ParsePlayer(names[i], time.Millisecond)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func mustPlay(t *testing.T, c Match) *MatchResult {
	t.Helper()
	r, err := Play(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAMatchThatHasHadEnoughEndsWithAWholePair(t *testing.T) {
	c := matchOf(t, catalog.Setup{Size: "6"}, 20, "greedy", "random")
	c.Enough = func() bool { return true }
	r := mustPlay(t, c)
	assert.Equal(t, r.Wins+r.Draws+r.Losses, 2)
}

func TestASeedGivesTheSameGamesOnAnyNumberOfCores(t *testing.T) {
	c := matchOf(t, catalog.Setup{Game: "fanorona", Size: "5x5"}, 20, "pvs:nodes=300,hash=64KiB", "mcts:nodes=20,hash=64KiB")
	var transcripts []string
	for _, c.Cores = range []int{1, 3} {
		transcripts = append(transcripts, mustPlay(t, c).Transcript)
	}
	c.Seed++
	if transcripts[0] != transcripts[1] || transcripts[0] == mustPlay(t, c).Transcript {
		t.Errorf("the games must depend on the seed, and on nothing else:\n%s\n%s", transcripts[0], transcripts[1])
	}
}

func TestSavedGamesReplayToTheirResults(t *testing.T) {
	for _, setup := range []catalog.Setup{{Size: "6"}, {Game: "fanorona"}, {Game: "fanorona", Size: "5", Switches: map[string]string{"ply": "step"}}} {
		transcript := mustPlay(t, matchOf(t, setup, 10, "random", "greedy")).Transcript
		for pair := range slices.Chunk(strings.Split(strings.TrimSpace(transcript), "\n"), 2) {
			setup.Moves = pair[1]
			end, err := setup.Open()
			if err != nil {
				t.Fatal(err)
			}
			verdict := map[game.Outcome]string{game.Draw: ": draw", game.Loss: fmt.Sprintf(": %s wins", end.Mover().Other())}[end.Outcome()]
			if verdict == "" || !strings.HasSuffix(pair[0], verdict) {
				t.Errorf("%s replays to %q", pair[0], verdict)
			}
		}
	}
}

func TestSwappingColoursEvensOutEqualPlayers(t *testing.T) {
	r := mustPlay(t, matchOf(t, catalog.Setup{}, 40, "alphabeta:depth=2", "minimax:depth=2"))
	if r.Wins != 20 || r.Losses != 20 || r.Elo != 0 || r.Openings != 20 || r.Players[0].Depth != 2 {
		t.Error(r)
	}
}

func TestSearchingBeatsTheSimplePlayers(t *testing.T) {
	for _, g := range catalog.Games() {
		for _, opponent := range []string{"first", "random", "greedy"} {
			if r := mustPlay(t, matchOf(t, catalog.Setup{Game: g.Name}, 30, "alphabeta:depth=4", opponent)); r.EloLow <= 0 {
				t.Error(g.Name, r)
			}
		}
	}
}

func TestAPlayerThatFailsForfeitsAndIsReported(t *testing.T) {
	c := matchOf(t, catalog.Setup{}, 4, "tree:depth=6", "first")
	c.Entrants[0].TreeBytes = 1000
	if r := mustPlay(t, c); r.Losses != 4 || r.Players[0].Failures != 4 || r.Forfeited[3].Reason != results.OverMemory || !strings.Contains(strings.Join(r.Warnings, ""), "forfeited game 1") {
		t.Error(r, r.Warnings)
	}
}

func TestASearchIsStoppedAtTheTimeForAMove(t *testing.T) {
	c := matchOf(t, catalog.Setup{}, 2, "first", "minimax:depth=200")
	c.Time = 300 * time.Millisecond
	r := mustPlay(t, c)
	assert.Assert(t, r.Wins == 2 && r.Forfeits == 2 && r.Players[1].Failures == 2 && r.Forfeited[1].Reason == results.OverTime, "%+v", r)
	assert.Equal(t, r.Pentanomial, elo.Pentanomial{4: 1})
}

func TestASequentialTestStopsAtItsFirstVerdictOnAnyNumberOfCores(t *testing.T) {
	test := elo.SPRT{Elo0: 0, Elo1: 50, Alpha: 0.05, Beta: 0.05}
	for want, players := range map[elo.Verdict][]string{elo.H1: {"alphabeta:depth=2", "random"}, elo.H0: {"random", "alphabeta:depth=2"}} {
		c := matchOf(t, catalog.Setup{Size: "6"}, 0, players...)
		c.Test, c.Cores = &test, 1
		alone := mustPlay(t, c)
		assert.Equal(t, alone.SPRT.Result, want)
		assert.Equal(t, *alone.SPRT, test.Judge(alone.Pentanomial))
		c.Cores = 4
		assert.Equal(t, mustPlay(t, c).Transcript, alone.Transcript)
		c.Games = alone.Wins + alone.Losses - 1 // half a pair is no evidence
		assert.Equal(t, mustPlay(t, c).SPRT.Result, elo.Undecided)
	}
}

func TestRepeatedGamesDecideNoTest(t *testing.T) {
	c := matchOf(t, catalog.Setup{Size: "6"}, 0, "alphabeta:depth=4", "first")
	c.Test, c.OpeningPlies = &elo.SPRT{Elo0: 0, Elo1: 10, Alpha: 0.05, Beta: 0.05}, 0
	r := mustPlay(t, c)
	assert.Assert(t, r.SPRT.Result == elo.Undecided && r.Wins+r.Losses == 2 && strings.Contains(r.Warnings[0], "the openings ran out"), "%+v", r)
}

// Nobody can make a line of four on so small a board.
func TestADrawIsHalfAPoint(t *testing.T) {
	r := mustPlay(t, matchOf(t, catalog.Setup{Game: "connect4", Size: "3x3"}, 4, "first", "random"))
	assert.Assert(t, r.Draws == 4 && r.Score == 0.5 && r.Elo == 0, "%+v", r)
}
