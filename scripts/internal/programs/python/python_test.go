package python

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == process.GuardCommand {
		process.Guard(os.Stdin)
		return
	}
	os.Exit(m.Run())
}

// minimax has no pruning, so its boards are the nodes of the whole tree.
const minimax = `from konane import *
class Mine(Konane, Player):
    def __init__(self, size, depth):
        Konane.__init__(self, size)
        self.limit = depth
    def walk(self, board, side, left):
        for move in self.generateMoves(board, side) if left else []:
            self.walk(self.nextBoard(board, side, move), self.opponent(side), left - 1)
    def getMove(self, board):
        self.walk(board, self.side, self.limit)
        return self.generateMoves(board, self.side)[-1]
`

// before puts a line at the start of getMove.
func before(line string) string {
	return strings.Replace(minimax, "        self.walk(board,", "        "+line+"\n        self.walk(board,", 1)
}

// pooled shares out the moves from the root among the workers of a pool.
func pooled(pool string) string {
	return "import multiprocessing, time\nfrom concurrent.futures import *\n" + strings.Replace(minimax, "self.walk(board, self.side, self.limit)",
		`boards = [self.nextBoard(board, self.side, move) for move in self.generateMoves(board, self.side)]
        list(`+pool+`.map(self.below, boards))`, 1) + `    def below(self, board):
        self.walk(board, self.opponent(self.side), self.limit - 1)
`
}

// interpreters print their own paths. What is on the PATH may be a slow script that only chooses a version.
var interpreters = map[string]func() ([]byte, error){"python2": pathOf("python2"), "python3": pathOf("python3")}

func pathOf(interpreter string) func() ([]byte, error) {
	return sync.OnceValues(exec.Command(interpreter, "-c", "import sys; print(sys.executable)").Output)
}

// load writes mine.py and its neighbours, given as pairs of a name and a text, beside the example's konane.py.
func load(t *testing.T, interpreter, class, mine string, neighbours ...string) (runner.Runner, error) {
	t.Helper()
	executable, err := interpreters[interpreter]()
	if err != nil {
		t.Skipf("there is no %s", interpreter)
	}
	dir := filepath.Join(t.TempDir(), "my folder é")
	assert.NilError(t, os.CopyFS(dir, os.DirFS("../../../../examples/course")))
	files := append([]string{"mine.py", mine}, neighbours...)
	for i := 0; i < len(files); i += 2 {
		assert.NilError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, files[i])), 0o700))
		assert.NilError(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600))
	}
	supervisor := &process.Supervisor{}
	t.Cleanup(func() { supervisor.Close() })
	p, err := open(t.Context(), runner.Spec{Program: strings.TrimSuffix(filepath.Join(dir, "mine.py")+":"+class, ":"), Interpreter: strings.TrimSpace(string(executable))}, runner.Host{Supervisor: supervisor, Memory: 1 << 30})
	if err == nil {
		t.Cleanup(func() { p.Close() })
	}
	return p, err
}

func search(t *testing.T, p runner.Runner, limit time.Duration) runner.Sample {
	t.Helper()
	state, err := catalog.Setup{Game: "konane", Size: "6", Moves: "c4 d4"}.Open()
	assert.NilError(t, err)
	a, err := p.Search(t.Context(), runner.Request{State: state, Setup: state.Setup(), Depth: 3, Limit: limit})
	assert.NilError(t, err)
	return a
}

// assertCounts searches twice, since the second must find nothing left by the first.
func assertCounts(t *testing.T, p runner.Runner) {
	t.Helper()
	state, err := catalog.Setup{Game: "konane", Size: "6", Moves: "c4 d4"}.Open()
	assert.NilError(t, err)
	ours, err := state.Subject(catalog.Method{Algo: "minimax"})
	assert.NilError(t, err)
	want, err := ours.Search(t.Context(), 3)
	assert.NilError(t, err)
	for range 2 {
		a := search(t, p, time.Minute)
		assert.Equal(t, a.Detail, "")
		assert.Equal(t, a.Nodes(), float64(want.Nodes))
		assert.Equal(t, a.Move, state.Moves()[state.MoveCount()-1])
	}
}

func TestFilesAsStudentsLeaveThem(t *testing.T) {
	const playsAGame = "game = Konane(8)\nwinner = game.playOneGame(Mine(8, 30), Mine(8, 30), True)\nprint(winner + ' won')\n"
	for name, files := range map[string][]string{
		"plain":                  {minimax},
		"plays a game":           {minimax + playsAGame},
		"plays before a class":   {"from base import *\n" + playsAGame + "class Late(Mine):\n    pass\n", "base.py", minimax},
		"its neighbour plays":    {"import base\nclass Child(base.Mine):\n    pass\n", "base.py", minimax + playsAGame},
		"asks for input":         {"size = int(input('Size? '))\n" + minimax},
		"asks until it is given": {minimax + "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        print('again')\n"},
		"reads its arguments":    {"import sys\nsize = int(sys.argv[1])\n" + minimax},
		"exits":                  {minimax + "import sys\nsys.exit(0)\n"},
		"prints":                 {before(`print('{"last": true}\n' * 100000, "é")`)},
		"writes to descriptors":  {before(`import os; os.write(1, b'{"last": true}\n'); os.write(2, b'x' * 100000)`)},
		"changes its board":      {strings.Replace(minimax, "        return self.generateMoves(board, self.side)[-1]", "        move = self.generateMoves(board, self.side)[-1]\n        del board[:]\n        return tuple(move)", 1)},
		"keeps a cache":          {"seen = []\n" + before("self.limit -= len(seen); seen.append(1)")},
		"its package keeps one":  {"from ai import cache\nseen = cache.seen\n" + before("self.limit -= len(seen); seen.append(1)"), "ai/cache.py", "seen = []"},
		"runs a command first":   {"import os\nos.system('exit')\n" + minimax},
		"searches in threads":    {pooled("ThreadPoolExecutor(4)") + "    def nextBoard(self, *given):\n        time.sleep(1e-4)\n        return Konane.nextBoard(self, *given)\n"},
		"wraps nextBoard":        {minimax + "    def nextBoard(self, *given):\n        return Konane.nextBoard(self, *given)\n"},
		"reads a file beside it": {"weights = open('weights.txt').read()\n" + minimax, "weights.txt", "1 2"},
		"saved on Windows":       {"\uFEFF" + strings.ReplaceAll(minimax, "\n", "\r\n")},
		"hides the library":      {minimax, "json.py", "raise ValueError", "random.py", "raise ValueError"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := load(t, "python3", "", files[0], files[1:]...)
			assert.NilError(t, err)
			assertCounts(t, p)
		})
	}
}

func TestACountThatIsMadeInOtherProcessesIsLeftOut(t *testing.T) {
	for name, mine := range map[string]string{
		"a pool":         pooled("multiprocessing.Pool(2)"),
		"an executor":    pooled("ProcessPoolExecutor(2)"),
		"a pool it kept": pooled("pool") + "pool = multiprocessing.Pool(2)\n",
		"a subprocess":   before("import subprocess, sys; subprocess.call([sys.executable, '-c', ''])"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := load(t, "python3", "", mine)
			assert.NilError(t, err)
			a := search(t, p, time.Minute)
			_, counted := a.Lookup(bench.UnitNodes)
			assert.Assert(t, a.Move != "" && !counted && strings.Contains(a.Warning, "other processes"), "%+v", a)
		})
	}
}

func TestAPlayerIsAllThatItImportsAndReads(t *testing.T) {
	const start = "import json, sys\nfrom ai.search import *\nsys.path.append('bil'[::-1])\n__import__('dedda'[::-1])\nopen('txt.w'[::-1]).read()\nopen('log.txt', 'a').write('x')\n"
	p, err := load(t, "python3", "", start+before("import late; open('book.txt')"),
		"ai/search.py", "", "ai/unused.py", "", "lib/added.py", "", "lib/late.py", "", "w.txt", "1", "book.txt", "2", "log.txt", "3")
	assert.NilError(t, err)
	var names []string
	for _, path := range p.Files() {
		names = append(names, filepath.Base(path))
	}
	assert.Equal(t, strings.Join(names, " "), "mine.py konane.py added.py search.py w.txt late.py book.txt")
}

func TestPython2(t *testing.T) {
	old := before(`print "thinking", xrange(3)`)
	t.Run("is named as the cause", func(t *testing.T) {
		_, err := load(t, "python3", "", old)
		assert.ErrorContains(t, err, "mine.py:10")
		assert.ErrorContains(t, err, "this is Python 2")
	})
	t.Run("runs under one", func(t *testing.T) {
		p, err := load(t, "python2", "", old+"n = raw_input()\n")
		assert.NilError(t, err)
		assertCounts(t, p)
	})
	t.Run("takes a call", func(t *testing.T) {
		loaded, err := load(t, "python2", "", old)
		assert.NilError(t, err)
		p := loaded.(*player)
		called, err := open(t.Context(), runner.Spec{Program: p.load.Path, Interpreter: p.interpreter, Calls: []string{"Mine(4, 0).walk(Konane(4).board, 'B', depth)"}}, p.host)
		assert.NilError(t, err)
		defer called.Close()
		s, err := called.Search(t.Context(), runner.Request{Depth: 2})
		assert.NilError(t, err)
		assert.Equal(t, s.Nodes(), 17.0, s.Warning)
	})
}

func TestThePlayersOfAFileAreFound(t *testing.T) {
	const others = `class Human(Konane, Player):
    def getMove(self, board):
        return input()
class First(Konane, Player):
    def getMove(self, board):
        return self.generateMoves(board, self.side)[0]
class Deeper(Mine):
    pass
class Tuned(Mine):
    def __init__(self, size):
        pass
`
	p, err := load(t, "python3", "", minimax+others)
	assert.NilError(t, err)
	traits := p.Traits()
	assert.Equal(t, len(traits.Searches), 2)
	assert.Assert(t, traits.Search("Mine").Name == "Mine" && traits.Search("Deeper").Name == "Deeper")
	assert.Assert(t, strings.Contains(traits.Remark, "takes Deeper and Mine, and not Tuned and First"), traits.Remark)

	p, err = load(t, "python3", "First", minimax+others)
	assert.NilError(t, err)
	a := search(t, p, time.Minute)
	_, counted := a.Lookup(bench.UnitNodes)
	assert.Assert(t, a.Move != "" && !counted && p.Traits().Searches[0].NoDepth, "%+v", a)

	_, err = load(t, "python3", "Nobody", minimax+others)
	assert.ErrorContains(t, err, "choose from Deeper, Mine, Tuned, First")

	// The search is in no form, and the only class that is must not be taken for it.
	_, err = load(t, "python3", "", "import konane\n"+strings.Replace(others[strings.Index(others, "class First"):strings.Index(others, "class Deeper")], "Konane, Player", "konane.Konane", 1)+
		"START = []\ndef minimax(board, depth):\n    return minimax(board, depth - 1)\n")
	assert.ErrorContains(t, err, "minimax (mine.py:6)")
	assert.ErrorContains(t, err, "--call 'minimax(START, depth)'")
}

func TestAFileThatWillNotDoIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "has no player",
		"from player import *":  "name it after a colon: AlphaBetaPlayer",
		"import os\nclass X(:":  "mine.py:2",
		"import updatedkonane":  "put your course's konane.py beside the player",
		"x = 1\ny = x / 0":      "ZeroDivisionError: division by zero, at mine.py:2, in `y = x / 0`",
		"import os;os._exit(7)": "7",
	} {
		_, err := load(t, "python3", "", text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnExceptionShowsTheUsersOwnLine(t *testing.T) {
	p, err := load(t, "python3", "", before("self.nextBoard(board, self.side, [0, 0, 9, 9])"))
	assert.NilError(t, err)
	assert.Equal(t, search(t, p, time.Minute).Detail, "IndexError: list assignment index out of range, at mine.py:10, in `self.nextBoard(board, self.side, [0, 0, 9, 9])`")
}

func TestASearchIsStoppedAtItsLimitAndTheNextGoesAhead(t *testing.T) {
	for name, line := range map[string]string{
		"loop":               "while True: pass",
		"sleep":              "import time; time.sleep(600)",
		"catches everything": "while True:\n            try: self.walk(board, self.side, 30)\n            except: pass",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := load(t, "python3", "", before(line))
			assert.NilError(t, err)
			for range 2 {
				assert.Equal(t, search(t, p, 50*time.Millisecond).Fault, runner.OutOfTime)
			}
		})
	}
}
