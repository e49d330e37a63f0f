package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/contest"
)

const troubledPlayer = `import sys, time
from konane import *

class Troubled(Konane, Player):
    def __init__(self, size):
        Konane.__init__(self, size)
        self.moves = 0
        if TROUBLE == "slow-start":
            time.sleep(2.5)

    def getMove(self, board):
        self.moves += 1
        if self.moves > 1:
            sys.stderr.write("my last words\n")
            if TROUBLE == "illegal":
                return [0, 0, 0, 1]
            if TROUBLE == "crash":
                return board[99]
            kept = []
            while TROUBLE == "memory" and len(kept) < 1000:
                kept.append(b"x" * 2 ** 20)
            for _ in range(1000 if TROUBLE == "flood" else 0):
                sys.stdout.write("x" * 2 ** 20)
            if TROUBLE == "time":
                time.sleep(60)
        return self.generateMoves(board, self.side)[0]
`

// rival returns a player of some kind that gets into some trouble.
func (w workspace) rival(kind, trouble string) string {
	w.Helper()
	switch kind {
	case "python":
		if _, err := exec.LookPath("python3"); err != nil {
			w.Skip("there is no Python")
		}
		assert.NilError(w, copyFolders(w.dir, "examples/course"))
		path := filepath.Join(w.dir, "examples/course/troubled.py")
		assert.NilError(w, os.WriteFile(path, fmt.Appendf(nil, "TROUBLE = %q\n%s", trouble, troubledPlayer), 0o666))
		return path + ",name=theirs"
	case "engine":
		return "engine:name=theirs,depth=1,cmd=rival engine " + trouble
	case "exec":
		return "exec:name=theirs,cmd=rival exec " + trouble + " {position}"
	}
	return "agent:name=theirs,cmd=rival agent " + trouble
}

// decoded runs plybench with --json, which must succeed.
func decoded[T any](w workspace, args ...string) (result T) {
	w.Helper()
	cmd, messages := w.command("plybench", append(args, "--json")...)
	var out bytes.Buffer
	cmd.Stdout = &out
	assert.NilError(w, cmd.Run(), messages)
	assert.NilError(w, json.Unmarshal(out.Bytes(), &result))
	return result
}

var rivalKinds = []string{"python", "exec", "engine", "agent"}

func (w workspace) expectForfeits(kind, offence string, flags ...string) {
	r := decoded[contest.MatchResult](w, append([]string{"match", "first", w.rival(kind, offence), "--size=6", "--games=2"}, flags...)...)
	assert.Assert(w, r.Wins == 2 && r.Forfeits == 2 && r.Players[1].Failures == 2, "%+v", r)
	for i, f := range r.Forfeited {
		assert.Assert(w, f.Game == i+1 && f.Player == "theirs" && string(f.Reason) == offence && strings.Contains(f.Stderr, "my last words"), "%+v", f)
		assert.Equal(w, must(catalog.Setup{Size: "6", Moves: f.Moves}.Open()).Position(), f.Position)
	}
}

func TestEachKindOfProgramForfeitsOnTime(t *testing.T) {
	together(t, rivalKinds, func(w workspace, kind string) { w.expectForfeits(kind, "time", "--time=2s") })
}

func TestEachKindOfProgramForfeitsForEachOtherOffence(t *testing.T) {
	t.Parallel()
	for _, kind := range rivalKinds {
		for offence, flags := range map[string][]string{"illegal": nil, "crash": nil, "flood": nil, "memory": {"--memory=200MiB"}} {
			t.Run(kind+"/"+offence, func(t *testing.T) {
				newWorkspace(t).expectForfeits(kind, offence, flags...)
			})
		}
	}
}

func TestEachKindOfProgramPlaysTheGamesOfItsBuiltInTwin(t *testing.T) {
	t.Parallel()
	for _, kind := range rivalKinds {
		t.Run(kind, func(t *testing.T) {
			w := newWorkspace(t)
			for file, player := range map[string]string{"theirs": w.rival(kind, "none"), "ours": "simple:name=theirs"} {
				decoded[contest.MatchResult](w, "match", player, "random", "--size=6", "--games=2", "--opening=center", "--save", file)
			}
			assert.Equal(t, w.read("theirs"), w.read("ours"))
		})
	}
}

func TestStartUpIsNotChargedToTheFirstMove(t *testing.T) {
	together(t, []string{"python", "engine", "agent"}, func(w workspace, kind string) {
		r := decoded[contest.MatchResult](w, "match", w.rival(kind, "slow-start"), "first", "--size=4", "--games=1", "--time=1s")
		assert.Assert(w, r.Forfeits == 0 && r.Players[0].Moves > 0, "%+v", r)
	})
}

func TestNoProcessOutlivesItsGame(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"engine", "agent"} {
		t.Run(kind, func(t *testing.T) {
			w := newWorkspace(t)
			r := decoded[contest.MatchResult](w, "match", w.rival(kind, "litter"), "first", "--size=6", "--games=3", "--cores=1")
			assert.Assert(t, r.Forfeits == 0 && w.read("child") != "", "%+v", r)
			w.awaitEndOf(w.read("child"))
		})
	}
}

func TestATournamentCarriesOnAfterAKill(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			w := newWorkspace(t)
			args := []string{"tournament", "first", "random", w.rival("engine", "none"), "--size=6", "--games=6", "--out=bench.txt"}
			games := func() int { return strings.Count(w.read("bench.txt"), `{"bout":`) }
			cmd := w.start(args...)
			w.await("three games", func() bool { return games() >= 3 })
			assert.NilError(t, cmd.Process.Signal(signal))
			assert.Assert(t, cmd.Wait() != nil)
			before := games()
			r := decoded[contest.Standings](w, args...)
			assert.Assert(t, r.Games == 18 && r.Played == 18-before && r.Forfeits == 0 && games() == 18, "%d games and then %+v", before, r)
			assert.Equal(t, w.samples(), 36)
		})
	}
}

func TestASuspensionForfeitsNoGame(t *testing.T) {
	w := newWorkspace(t)
	cmd := w.start("tournament", "mcts:time=20ms,name=a", "mcts:time=20ms,name=b", "--size=6", "--time=1s", "--games=4", "--cores=1", "--out=bench.txt")
	w.await("a game", func() bool { return strings.Contains(w.read("bench.txt"), `{"bout":`) })
	time.Sleep(100 * time.Millisecond) // into the next
	assert.NilError(t, cmd.Process.Signal(syscall.SIGSTOP))
	time.Sleep(1200 * time.Millisecond)
	assert.NilError(t, cmd.Process.Signal(syscall.SIGCONT))
	assert.NilError(t, cmd.Wait())
	assert.Assert(t, !strings.Contains(w.read("bench.txt"), "forfeit"), w.read("bench.txt"))
}

func TestTheSlurmScriptShardsATournament(t *testing.T) {
	c := newCluster(t, mockSbatch)
	script := filepath.Join(filepath.Dir(c.script), "tournament.sbatch")
	command := []string{script, "my class", "first", "random", "greedy", "--size", "4", "--games", "4", "--title", "Cup = $prize"}
	c.task("1", "2", "", command...)
	report := strings.Split(strings.TrimSuffix(c.read("queue"), "\n"), "\n")
	c.task("1", "1", "6 of the tournament's 12 games are missing", report...)
	c.task("2", "2", "", command...)
	c.task("1", "1", "report.html", report...)
	page := c.read("results/my class/report.html")
	assert.Assert(t, strings.Contains(page, "Cup = $prize") && strings.Contains(page, "12 games among 3 entrants") && strings.Count(c.read("queue"), script) == 1)
}
