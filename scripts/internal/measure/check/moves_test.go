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
	o.choose, o.ordinary, o.onlyFaults = s.choose, s.ordinary, true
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
	c, err := Moves(t.Context(), series.Of(theirs, state, catalog.Method{Algo: "alphabeta"}), o, meter)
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
	// cause is part of what the likely cause must say. If it is empty, none may be given.
	cause string
}{
	{"sign of a win", edits{"return INF", "return -INF"}, results.MissedWin, "finished game for the wrong side"},
	{"opponent helps", edits{"low = INF", "low = -INF", "low = min(", "low = max(", "if low <= alpha:", "if False:", "beta = min(beta, low)", "pass"}, results.MissedWin, "should minimise"},
	{"root minimises", edits{"self.alpha = -INF", "self.alpha = INF", "1, self.alpha, INF", "1, -INF, INF", "value > self.alpha", "value < self.alpha"}, results.MissedWin, "worst move"},
	{"root takes a bound", edits{"value > self.alpha", "value >= self.alpha"}, results.MissedWin, "only a bound"},
	{"max cuts on alpha", edits{"high >= beta", "high >= alpha"}, results.MissedWin, "cut is always true"},
	{"min cuts on beta", edits{"low <= alpha", "low <= beta"}, results.MissedWin, "cut is always true"},
	{"bounds swapped", edits{"other, move), depth + 1, alpha, beta", "other, move), depth + 1, beta, alpha"}, results.MissedWin, ""},
	{"return in the loop", edits{"if low <= alpha:", "if True:", "if high >= beta:", "if True:"}, results.MissedWin, "inside the loop"},
	{"starts at zero", edits{"low = INF", "low = 0", "high = -INF", "high = 0"}, results.MissedWin, "at 0"},
	{"same turn", edits{"self.maxValue(self.nextBoard", "self.minValue(self.nextBoard"}, results.MissedWin, "never passes the turn"},
	{"last move counts", slices.Concat(unpruned, edits{"low = min(low, ", "low = min(INF, "}), results.MissedWin, "last child"},
	{"one ply too deep", edits{"move), 1, self.alpha", "move), 0, self.alpha"}, results.WrongDepth, "one ply too far"},
	{"one ply too shallow", edits{"move), 1, self.alpha", "move), 2, self.alpha"}, results.WrongDepth, "one ply short"},
	{"depth in turns", edits{"self.side, move), depth + 1", "self.side, move), depth"}, results.WrongDepth, ""},
	{"depth ignored", edits{"self.limit = depthLimit", "self.limit = 3"}, results.WrongDepth, "not used"},
	{"end is evaluated", edits{"return INF", "return self.eval(board)", "return -INF", "return self.eval(board)"}, results.MissedWin, ""},
	{"win is too small", edits{"return INF", "return 2", "return -INF", "return -2"}, results.MissedWin, ""},
	{"no test for no move", edits{"        if not moves:\n            return []\n", ""}, results.Crash, "assumes that there is a move"},
	{"gives up when lost", edits{"self.best = moves[0]", "self.best = []"}, results.Illegal, "every move loses"},
	{"root starts at zero", edits{"self.best = moves[0]", "self.best = None", "self.alpha = -INF", "self.alpha = 0"}, results.Illegal, "too high"},
	{"returns its score too", edits{"return self.best", "return self.best, self.alpha"}, results.Illegal, "as a pair"},
	{"returns its score", edits{"return self.best", "return self.alpha"}, results.Illegal, "a number"},
	{"always plays dark", edits{"moves = self.generateMoves(board, self.side)", `moves = self.generateMoves(board, "B")`}, results.Illegal, "only as light"},
	{"best move is shared", edits{"            if high >= beta:", "            self.best = move\n            if high >= beta:"}, results.Illegal, "deeper"},
	{"best move is kept", edits{"self.best = moves[0]", `self.best = getattr(self, "best", moves[0])`}, results.Illegal, "kept"},
	{"alpha is kept", edits{"self.alpha = -INF", `self.alpha = getattr(self, "alpha", -INF)`}, results.MissedWin, "kept"},
	{"cache ignores depth", slices.Concat(unpruned, edits{"        other =", cacheByBoard, "        return low", "        self.cache[str(board)] = low\n        return low"}), results.MissedWin, "kept"},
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
				s.each, s.endings = 0, shipped.endings
			case bug.kind == results.MissedWin: // a model takes many to bear it out
				s.each = shipped.each
			}
			c := check(t, theirs, board, s.options())
			i := slices.IndexFunc(c.Faults, func(f results.Fault) bool { return f.Kind == bug.kind })
			if i < 0 {
				t.Fatalf("no %s: it %s", bug.kind, c.Verdict())
			}
			fault := c.Faults[i]
			if !strings.Contains(fault.Cause, bug.cause) || bug.cause == "" && fault.Cause != "" {
				t.Errorf("on %d positions the cause is %q, want %q", fault.Seen, fault.Cause, bug.cause)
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
		"material":          {edits{evaluation, `return str(board).count(self.side) - str(board).count(self.opponent(self.side))`}, true},
		"dark's moves":      {edits{evaluation, `return len(self.generateMoves(board, "B")) * (1 if self.side == "B" else -1)`}, true},
		"shuffled":          {edits{rootMoves, "        random.shuffle(moves)\n" + rootMoves}, true},
		"last of the best":  {slices.Concat(unpruned, edits{"value > self.alpha", "value >= self.alpha"}), true},
		"cutoff before the end": {edits{
			"        if not mine:", "        if depth == self.limit:\n            return self.eval(board)\n        if not mine:",
			"        if not theirs:", "        if depth == self.limit:\n            return self.eval(board)\n        if not theirs:",
		}, true},
		"evaluation makes boards": {edits{evaluation, "return sum(len(self.generateMoves(self.nextBoard(board, self.side, m), self.side)) for m in self.generateMoves(board, self.side)[:2])"}, true},
		"boards of its own":       {edits{"self.nextBoard(", "self.make(", "    def eval", "    make = staticmethod(Konane(1).nextBoard)\n\n    def eval"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := few
			s.endings = 3
			o := s.options()
			o.onlyFaults = c.edits != nil && !slices.Contains(c.edits, evaluation)
			found := check(t, c.edits.open(t), board, o)
			if len(found.Faults)+len(found.Notes) > 0 || found.Inconclusive() || !slices.Contains(found.Passed, results.MissedWin) {
				t.Errorf("it %s: %+v", found.Verdict(), found)
			}
			if told := slices.Contains(found.Passed, results.WrongDepth); told != c.depthTold {
				t.Errorf("its depth was told: %v, want %v; %q", told, c.depthTold, found.NotChecked)
			}
		})
	}
}

func TestNotes(t *testing.T) {
	t.Parallel()
	for kind, e := range map[results.AdviceKind]edits{
		results.NoPruning: {"break", "continue"},
		results.OneColour: {evaluation, `return len(self.generateMoves(board, "W")) - 2 * len(self.generateMoves(board, "B"))`},
		results.Weak:      {evaluation, "return len(self.generateMoves(board, self.opponent(self.side))) / (1.0 + len(self.generateMoves(board, self.side)))"},
	} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			o := sample{5, 0, ordinaryPositions}.options()
			o.onlyFaults = kind == results.NoPruning
			if found := check(t, e.open(t), board, o); len(found.Faults) > 0 || len(found.Notes) != 1 || found.Notes[0].Kind != kind {
				t.Errorf("%+v", found)
			}
		})
	}
}

// altered is one of our own searches, with something done at each request.
type altered struct {
	runner.Runner
	alter func(*runner.Request) error
}

func (a altered) Search(ctx context.Context, r runner.Request) (runner.Sample, error) {
	if err := a.alter(&r); err != nil {
		return runner.Sample{}, err
	}
	r.Method = catalog.Method{Algo: "alphabeta"}
	sample, err := a.Runner.Search(ctx, r)
	if len(sample.Line) > 0 {
		sample.Move = r.State.Moves()[sample.Line[0]]
	}
	return sample, err
}

func ours(t *testing.T, alter func(*runner.Request) error) *programs.Program {
	host := &programs.Host{}
	t.Cleanup(host.Close)
	p := *host.Catalog()
	p.Runner = altered{p.Runner, alter}
	return &p
}

func TestASlowProgramIsCheckedLowerOrNotPassed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		perPly time.Duration
		tooFew bool
	}{"slow": {time.Minute, false}, "very slow": {time.Hour, true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			now := time.Now()
			theirs := ours(t, func(r *runner.Request) error {
				now = now.Add(c.perPly << (3 * r.Depth) >> 9)
				return nil
			})
			o := shipped.options()
			o.Clock, o.Time = func() time.Time { return now }, 10*time.Hour
			found := check(t, theirs, board, o)
			if found.TooFew != c.tooFew || !slices.Equal(found.Depths, []int{3, 4}) || strings.Contains(found.Verdict(), "no fault") == c.tooFew {
				t.Errorf("it %s: %+v", found.Verdict(), found)
			}
		})
	}
}

func TestAProgramThatCannotBeCalledHasNoFault(t *testing.T) {
	t.Parallel()
	found := check(t, ours(t, func(*runner.Request) error { return runner.Misusef("tried Mine(6, 4)") }), board, few.options())
	if len(found.Faults) > 0 || !found.Inconclusive() || found.Verdict() != "could not be checked: tried Mine(6, 4)" {
		t.Errorf("it %s: %+v", found.Verdict(), found)
	}
}

func TestOtherGames(t *testing.T) {
	t.Parallel()
	for _, setup := range []catalog.Setup{{Game: "connect4", Size: "5x4"}, {Game: "fanorona", Size: "3x3", Switches: map[string]string{"ply": "step"}}} {
		t.Run(setup.Game, func(t *testing.T) {
			t.Parallel()
			o := unhurried
			o.Depths = []int{3}
			if found := check(t, ours(t, func(*runner.Request) error { return nil }), setup, o); len(found.Faults)+len(found.Notes) > 0 || found.Inconclusive() {
				t.Errorf("a sound search %s: %+v", found.Verdict(), found)
			}
			short := ours(t, func(r *runner.Request) error {
				r.Depth = 1
				return nil
			})
			if found := check(t, short, setup, o); len(found.Faults) != 1 || found.Faults[0].Kind != results.MissedWin {
				t.Errorf("a search of one ply %s: %+v", found.Verdict(), found)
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
