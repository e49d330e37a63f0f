package console

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs"
)

func TestTheLeastOfSeveralTimesHolds(t *testing.T) {
	given := map[string]int64{"movetime": 500, "p1time": 160, "p2time": 60000}
	state, err := catalog.Setup{Game: "connect4"}.Open()
	assert.NilError(t, err)
	assert.Equal(t, timeOf(given, state, true, 0), 1600*time.Microsecond)
	assert.Equal(t, timeOf(given, state, false, 0), 500*time.Millisecond)
	assert.Equal(t, timeOf(map[string]int64{"p2time": 14250, "p2inc": 100}, state, false, 0), 1100*time.Millisecond)
}

func TestConversations(t *testing.T) {
	four := catalog.Setup{Game: "connect4"}
	steps := catalog.Setup{Game: "fanorona", Position: "5/5/1B3/3B1/W1B2 w", Switches: map[string]string{"ply": "step"}}
	const queries = ";query p1turn;query gameover;query result"
	for _, c := range []struct {
		setup              catalog.Setup
		player, said, want string
	}{
		{four, "pvs", "ugi;setoption name hash value 1;isready", `id name plybench pvs;id author plybench;option name Hash .*;option name Threads .*;ugiok;readyok`},
		{four, "pvs", "uginewgame;position startpos moves 1 2 1 2 1 2;go depth 4", `info depth 1 score mate 1 nodes .*;bestmove 1`},
		{four, "mcts", "position startpos moves 4;go nodes 321", `info score cp -?\d+ nodes 321 .*;bestmove \d`},
		{four, "minimax", "position startpos moves 3 3 4 4;go depth 4", `info depth 4 score mate 2 .*;bestmove [25]`},
		{four, "minimax", "position startpos moves 3 3 4 4 5;go depth 4", `info depth 4 score mate -1 .*;bestmove \d`},
		{steps, "minimax", "go depth 3", `info depth 3 score cp 29997 .*;bestmove a1-b1A`},
		{catalog.Setup{Game: "connect4", Size: "4"}, "pvs", "go depth 30", `info depth 30 score cp 0 .*;bestmove \d`},
		{four, "mcts", "go depth 3 nodes 50", `info score cp -?\d+ nodes 50 .*;bestmove \d`},
		{four, "mcts", "go depth 3", `info string error: mcts has no depth.*;bestmove 0000`},
		{four, "minimax:depth=2", "go movetime 100000", `info depth 2 .*;bestmove \d`},
		{four, "best", "go infinite;isready;stop;go p1time 40 p2time 9999999 p1inc 0 p2inc 0", `readyok;info .*;bestmove \d;info .*;bestmove \d`},
		{four, "first", "position startpos moves 1" + queries, `response false;response false;response none`},
		{four, "first", "position startpos moves 1 2 1 2 1 2 3 2" + queries, `response true;response true;response p2win`},
		{four, "first", "position startpos moves 1 1 1 1 1 1;go;position startpos moves 1;go", `bestmove 2;bestmove 1`},
		{four, "first", "position startpos moves 9;go;dance", `info string error: illegal move 1.*;info string error: there is no position.*;bestmove 0000;info string error: unknown command "dance"`},
		{catalog.Setup{}, "best", "position fen BW../..../..../.... b;go nodes 9;position startpos;go depth 1", `info .*;bestmove a4-c4;info .*;bestmove (a8|h1|d5|e4)`},
		{catalog.Setup{Game: "fanorona"}, "first", "query p1turn", `response true`},
	} {
		start, err := c.setup.Open()
		assert.NilError(t, err)
		e, err := programs.ReadPlayer(c.player)
		assert.NilError(t, err)
		var out strings.Builder
		assert.NilError(t, Engine{Start: start, Entrant: e}.Serve(t.Context(), strings.NewReader(strings.ReplaceAll(c.said, ";", "\r\n")), &out))
		assert.Check(t, regexp.MustCompile("^"+strings.ReplaceAll(c.want, ";", "\n")+"\n$").MatchString(out.String()), "%s:\n%s", c.said, &out)
	}
}
