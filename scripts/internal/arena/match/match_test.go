package match

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/arena/entrant"
	"github.com/plybench/plybench/scripts/internal/arena/openings"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

func configure(t *testing.T, setup catalog.Setup, games int, names ...string) Config {
	t.Helper()
	start, err := setup.Open()
	c := Config{Start: start, Games: games, Seed: 1, OpeningPlies: openings.Automatic}
	for i := 0; i < len(names) && err == nil; i++ {
		c.Entrants[i], err = entrant.Parse(names[i], time.Millisecond)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func mustPlay(t *testing.T, c Config) *Result {
	t.Helper()
	r, err := Play(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestASeedGivesTheSameGamesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	c := configure(t, catalog.Setup{Game: "fanorona", Size: "5x5"}, 20, "pvs:depth=3,hash=64KiB", "random")
	var transcripts []string
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		transcripts = append(transcripts, mustPlay(t, c).Transcript())
	}
	c.Seed++
	if transcripts[0] != transcripts[1] || transcripts[0] == mustPlay(t, c).Transcript() {
		t.Errorf("the games must depend on the seed, and on nothing else:\n%s\n%s", transcripts[0], transcripts[1])
	}
}

func TestSavedGamesReplayToTheirResults(t *testing.T) {
	for _, setup := range []catalog.Setup{{Size: "6"}, {Game: "fanorona"}, {Game: "fanorona", Size: "5", Switches: map[string]string{"ply": "step"}}} {
		transcript := mustPlay(t, configure(t, setup, 10, "random", "greedy")).Transcript()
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
	r := mustPlay(t, configure(t, catalog.Setup{}, 40, "alphabeta:depth=2", "minimax:depth=2"))
	if r.Wins != 20 || r.Losses != 20 || r.Elo != 0 || r.Openings != 20 || r.Players[0].Depth != 2 {
		t.Error(r)
	}
}

func TestSearchingBeatsTheSimplePlayers(t *testing.T) {
	for _, g := range catalog.Games() {
		for _, opponent := range []string{"first", "random", "greedy"} {
			if r := mustPlay(t, configure(t, catalog.Setup{Game: g.Name}, 30, "alphabeta:depth=4", opponent)); r.EloLow <= 0 {
				t.Error(g.Name, r)
			}
		}
	}
}

func TestAPlayerThatFailsForfeitsAndIsReported(t *testing.T) {
	c := configure(t, catalog.Setup{}, 4, "tree:depth=6", "first")
	c.Entrants[0].TreeBytes = 1000
	if r := mustPlay(t, c); r.Losses != 4 || r.Players[0].Failures != 4 || !strings.Contains(strings.Join(r.Warnings, ""), "forfeited game 1") {
		t.Error(r, r.Warnings)
	}
}

func TestTheTablesOfAllPlayersCountAgainstTheMemory(t *testing.T) {
	c := configure(t, catalog.Setup{}, 8, "pvs:depth=2", "mtdf:depth=2")
	c.Entrants[0].TableBytes, c.Entrants[1].TableBytes = machine.Memory()/3, machine.Memory()/3
	if _, err := c.tables(); err == nil || !strings.Contains(err.Error(), "two players need") {
		t.Error(err)
	}
	c.Entrants[0].TableBytes, c.Entrants[1].TableBytes = machine.Memory()/5, machine.Memory()/5
	if n, err := c.tables(); n != 1 || err != nil {
		t.Errorf("%d games at once, %v", n, err)
	}
}
