package check

import (
	"context"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/process"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == process.GuardCommand {
		process.Guard(os.Stdin)
		return
	}
	os.Exit(m.Run())
}

// python3 prints the path of the interpreter. What is on the PATH may be a slow script that only chooses a version.
var python3 = sync.OnceValues(exec.Command("python3", "-c", "import sys; print(sys.executable)").Output)

// edits are pairs: a text of testdata/player.py, and what takes its place wherever it stands.
type edits []string

func (e edits) open(t *testing.T) *programs.Program {
	t.Helper()
	interpreter, err := python3()
	if err != nil {
		t.Skip("there is no python3")
	}
	dir := t.TempDir()
	source, err := os.ReadFile("testdata/player.py")
	if err == nil {
		err = os.CopyFS(dir, os.DirFS("../../../../examples/course"))
	}
	text := strings.ReplaceAll(string(source), "\r", "")
	for pair := range slices.Chunk(e, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the player has no %q", pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	path := filepath.Join(dir, "mine.py")
	if err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
		t.Fatal("cannot write the player: ", err)
	}
	host := &programs.Host{Memory: 1 << 30}
	t.Cleanup(host.Close)
	theirs, err := host.Open(t.Context(), runner.Spec{Kind: python.Kind, Program: path, Interpreter: strings.TrimSpace(string(interpreter))})
	if err != nil {
		t.Fatal(err)
	}
	return theirs
}

// unhurried leaves nothing to the speed of the machine.
var unhurried = Options{Depths: []int{4}, Limit: time.Minute, Time: time.Hour}

// sample is how many positions a test takes: of each theme, of the endings, and of the ordinary ones.
type sample struct{ each, endings, ordinary int }

var (
	shipped = sample{math.MaxInt, math.MaxInt, ordinaryPositions}
	few     = sample{5, 0, 2}
)

func (s sample) options() Options {
	o := unhurried
	o.choose, o.ordinary = s.choose, s.ordinary
	return o
}

// choices holds, by depth, a function that chooses the positions of [board] once for all tests.
var choices sync.Map

func (s sample) choose(o oracle, ctx context.Context, start catalog.State, depth int) (c choice) {
	once, _ := choices.LoadOrStore(depth, sync.OnceValue(func() choice { return o.choose(context.WithoutCancel(ctx), start, depth) }))
	whole, taken := once.(func() choice)(), map[theme]int{}
	for _, t := range whole.single {
		if taken[t.theme()] < s.each {
			taken[t.theme()]++
			c.single = append(c.single, t)
		}
	}
	c.endings = slices.Clone(whole.endings[:min(s.endings, len(whole.endings))])
	return c
}

func check(t *testing.T, theirs *programs.Program, setup catalog.Setup, o Options) *results.PlayCheck {
	t.Helper()
	state, err := setup.Open()
	if err != nil {
		t.Fatal(err)
	}
	meter := progress.Start(io.Discard)
	defer meter.Stop()
	c, err := Moves(t.Context(), series.Of(theirs, state, catalog.Method{Algo: "Mine"}), o, meter)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

var board = catalog.Setup{Game: "konane", Size: "6"}

const (
	evaluation   = "return len(self.generateMoves(board, self.side)) - len(self.generateMoves(board, self.opponent(self.side)))"
	rootMoves    = "        self.best = moves[0]\n"
	cacheByBoard = "        if str(board) in self.cache:\n            return self.cache[str(board)]\n        other ="
)

var unpruned = edits{"if high >= beta:", "if False:", "if low <= alpha:", "if False:"}

var bugs = []struct {
	name  string
	edits edits
	kind  results.FaultKind
	// cause is part of what the likely cause must say.
	cause string
}{
	{"sign of a win", edits{"return INF", "return -INF"}, results.MissedWin, "sign"},
	{"sign of a loss", edits{"return -INF", "return INF"}, results.MissedWin, ""},
	{"opponent helps", edits{"low = INF", "low = -INF", "low = min(", "low = max(", "if low <= alpha:", "if False:"}, results.MissedWin, ""},
	{"root minimises", edits{"self.alpha = -INF", "self.alpha = INF", "1, self.alpha, INF", "1, -INF, INF", "value > self.alpha", "value < self.alpha"}, results.MissedWin, "sign"},
	{"root takes a bound", edits{"value > self.alpha", "value >= self.alpha"}, results.MissedWin, "bound"},
	{"max cuts on alpha", edits{"high >= beta", "high >= alpha"}, results.MissedWin, "bounds"},
	{"min cuts on beta", edits{"low <= alpha", "low <= beta"}, results.MissedWin, ""},
	{"bounds swapped", edits{"other, move), depth + 1, alpha, beta", "other, move), depth + 1, beta, alpha"}, results.MissedWin, ""},
	{"last move counts", edits{"low = min(low, ", "low = min(INF, ", "if low <= alpha:", "if False:"}, results.MissedWin, ""},
	{"one ply too deep", edits{"move), 1, self.alpha", "move), 0, self.alpha"}, results.WrongDepth, "root"},
	{"one ply too shallow", edits{"move), 1, self.alpha", "move), 2, self.alpha"}, results.WrongDepth, "wrong start"},
	{"depth in turns", edits{"self.side, move), depth + 1", "self.side, move), depth"}, results.WrongDepth, ""},
	{"depth ignored", edits{"self.limit = depthLimit", "self.limit = 2"}, results.WrongDepth, "not used"},
	{"end is evaluated", edits{"return INF", "return self.eval(board)", "return -INF", "return self.eval(board)"}, results.MissedWin, "every evaluation"},
	{"end is a draw", edits{"return INF", "return 0", "return -INF", "return 0"}, results.MissedWin, "every evaluation"},
	{"win is too small", edits{"return INF", "return 2", "return -INF", "return -2"}, results.MissedWin, "every evaluation"},
	{"no test for no move", edits{"        if not moves:\n            return []\n", ""}, results.Crash, "assumes that there is a move"},
	{"gives up when lost", edits{"self.best = moves[0]", "self.best = []"}, results.Illegal, "every move loses"},
	{"always plays dark", edits{"moves = self.generateMoves(board, self.side)", `moves = self.generateMoves(board, "B")`}, results.Illegal, "colour"},
	{"best move is shared", edits{"            if high >= beta:", "            self.best = move\n            if high >= beta:"}, results.Illegal, "deeper"},
	{"best move is kept", edits{"self.best = moves[0]", `self.best = getattr(self, "best", moves[0])`}, results.Illegal, "kept"},
	{"alpha is kept", edits{"self.alpha = -INF", `self.alpha = getattr(self, "alpha", -INF)`}, results.MissedWin, "kept"},
	{"cache ignores depth", edits{"        other =", cacheByBoard, "        return low", "        self.cache[str(board)] = low\n        return low", "if low <= alpha:", "if False:", "if high >= beta:", "if False:"}, results.MissedWin, "kept"},
	{"board is not copied", edits{"self.nextBoard(board, self.side, move), 1", "board.__setitem__(slice(None), self.nextBoard(board, self.side, move)) or board, 1"}, results.MissedWin, ""},
}

func TestSeededBugsAreFoundAndShownAgain(t *testing.T) {
	t.Parallel()
	for _, bug := range bugs {
		t.Run(bug.name, func(t *testing.T) {
			t.Parallel()
			theirs := bug.edits.open(t)
			s := few
			switch {
			case bug.kind == results.WrongDepth: // any position shows it
				s.each = 0
			case bug.cause == "kept": // only a later move shows it
				s.each, s.endings = 0, 12
			}
			c := check(t, theirs, board, s.options())
			i := slices.IndexFunc(c.Faults, func(f results.Fault) bool { return f.Kind == bug.kind })
			if i < 0 {
				t.Fatalf("no %s: it %s", bug.kind, c.Verdict())
			}
			fault := c.Faults[i]
			t.Logf("seen on %d positions: %s", fault.Seen, fault.Cause)
			if !strings.Contains(fault.Cause, bug.cause) {
				t.Errorf("the cause is %q, want %q in it", fault.Cause, bug.cause)
			}
			again, o := board, unhurried
			_, again.Position, _ = strings.Cut(fault.Command, "--position '")
			again.Position, _, _ = strings.Cut(again.Position, "'")
			o.OnlyGiven, o.PlayOn = true, strings.HasSuffix(fault.Command, "--play-on")
			if !slices.ContainsFunc(check(t, theirs, again, o).Faults, func(f results.Fault) bool { return f.Kind == bug.kind }) {
				t.Errorf("%s does not show it again", fault.Command)
			}
		})
	}
}

func TestCorrectPlayersAreNotBlamed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		edits     edits
		depthTold bool
	}{
		"as it is":          {nil, true},
		"no evaluation":     {edits{evaluation, "return 0"}, true},
		"random evaluation": {edits{evaluation, "return random.uniform(-1e9, 1e9)"}, true},
		"perverse":          {edits{evaluation, "return -len(self.generateMoves(board, self.side))"}, true},
		"shuffled":          {edits{rootMoves, "        random.shuffle(moves)\n" + rootMoves}, true},
		"last of the best":  {slices.Concat(unpruned, edits{"value > self.alpha", "value >= self.alpha"}), true},
		"cutoff before the end": {edits{
			"        if not mine:", "        if depth == self.limit:\n            return self.eval(board)\n        if not mine:",
			"        if not theirs:", "        if depth == self.limit:\n            return self.eval(board)\n        if not theirs:",
		}, true},
		"evaluation makes boards": {edits{evaluation, "return sum(len(self.generateMoves(self.nextBoard(board, self.side, m), self.side)) for m in self.generateMoves(board, self.side)[:2])"}, false},
		"boards of its own":       {edits{"self.nextBoard(", "self.make(", "    def eval", "    make = staticmethod(Konane(1).nextBoard)\n\n    def eval"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := few
			s.endings = 3
			if c.edits == nil {
				s = shipped
			}
			found := check(t, c.edits.open(t), board, s.options())
			if len(found.Faults) > 0 || !slices.Contains(found.Passed, results.MissedWin) {
				t.Errorf("it %s: %+v", found.Verdict(), found)
			}
			if told := slices.Contains(found.Passed, results.WrongDepth); told != c.depthTold {
				t.Errorf("its depth was told: %v, want %v; %q", told, c.depthTold, found.NotChecked)
			}
		})
	}
}

func TestAgainst(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		edits           edits
		differs, passes bool
	}{
		"sound pruning": {nil, false, true},
		"cuts too soon": {edits{"low <= alpha", "low <= alpha + 1"}, true, false},
		"random ties":   {edits{rootMoves, "        random.shuffle(moves)\n" + rootMoves}, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := sample{2, 0, 8}.options()
			o.Depths, o.Against = []int{3}, unpruned.open(t)
			found := check(t, c.edits.open(t), board, o)
			differs := slices.ContainsFunc(found.Faults, func(f results.Fault) bool { return f.Kind == results.Differs })
			if differs != c.differs || slices.Contains(found.Passed, results.Differs) != c.passes {
				t.Errorf("it %s: %+v", found.Verdict(), found)
			}
		})
	}
}

func TestAHangIsAFaultAndSlownessIsNot(t *testing.T) {
	t.Parallel()
	o := few.options()
	o.Depths, o.Limit = []int{2}, 300*time.Millisecond
	hangs := check(t, edits{"        if not moves:", "        while not moves:", "            return []", "            pass"}.open(t), board, o)
	if len(hangs.Faults) != 1 || hangs.Faults[0].Kind != results.Crash || !strings.Contains(hangs.Faults[0].Detail, "mine.py:") {
		t.Errorf("a loop with no end: %+v", hangs)
	}
	slow := check(t, edits{evaluation, "time.sleep(0.4)\n        " + evaluation}.open(t), board, o)
	if len(slow.Faults) > 0 || !strings.Contains(strings.Join(slow.NotChecked, " "), "passed the limits") {
		t.Errorf("a slow evaluation: %+v", slow)
	}
}
