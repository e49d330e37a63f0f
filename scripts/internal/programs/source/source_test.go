package source

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

// write makes a file in the current folder.
func write(t *testing.T, name, text string) {
	t.Helper()
	assert.NilError(t, os.MkdirAll(filepath.Dir(name), 0o777))
	assert.NilError(t, os.WriteFile(name, []byte(text), 0o666))
}

func TestTheFilesOfACommandAreItsProgramAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		name, command string
		texts         map[string]string
		// own are the files of the program, its main one first, and others are not.
		own, others string
	}{
		{"neighbours", "python3 -u agent.py {depth} --log log.txt calls.txt --out out.json",
			map[string]string{"agent.py": "import os, rules as r # homework", "rules.py": "from board import *"},
			"agent.py rules.py board.py", "homework.py log.txt calls.txt out.json"},
		{"packages", "python3 agent.py",
			map[string]string{"agent.py": "from ai.search import Base", "ai/search.py": "from . import (a, # one\n b)\nfrom .deep.c import x", "ai/deep/c.py": "from ..d import y"},
			"agent.py ai/__init__.py ai/search.py ai/a.py ai/b.py ai/deep/c.py ai/d.py", "ai/unused.py"},
		{"module", "python3 -m pkg.agent", map[string]string{"pkg/agent.py": "def go():\n    if deep: import pkg.late"},
			"pkg/agent.py pkg/late.py", "pkg/other.py"},
		{"package as a module", "python3 -m pkg", nil, "pkg/__main__.py pkg/__init__.py", "pkg/other.py"},
		{"added folder", "python3 src/agent.py",
			map[string]string{"src/agent.py": "sys.path.insert(0, str(Path(__file__).parent / 'vendor' / 'lib'))\nimport rules\nimportlib.import_module('plug.in')"},
			"src/agent.py src/vendor/lib/rules.py src/plug/in.py", "other/rules.py"},
		{"computed name", "python3 agent.py", map[string]string{"agent.py": "import_module(f'evals.{name}')\n__import__('books.v' + n)\n__import__('os')"},
			"agent.py evals/a.py books/v1.py", "other.py"},
		{"name in a variable", "python3 agent.py", map[string]string{"agent.py": "import_module(name)"}, "agent.py other.py", "deep/other.py"},
		{"folder in the environment", "python3 agent.py", map[string]string{"agent.py": "sys.path.append(os.environ['AGENT_LIB'])\nimport rules"},
			"agent.py a/b/c/rules.py", "other/rules.py"},
		{"folder above", "python3 a/b/agent.py", map[string]string{"a/b/agent.py": "sys.path.append(dirname(dirname(__file__)))\nimport rules"},
			"a/b/agent.py a/rules.py", ""},
		{"data", "python3 agent.py --weights given.txt --net=net.onnx", map[string]string{"agent.py": `
LOG = "calls.txt"
TUNED = os.path.join("data", "tuned.json")
open(LOG, "a").write("x")
logging.basicConfig(filename="trace.txt")
json.dump(weights, open(TUNED, "w"))
weights = json.load(open(TUNED))["w"]
open(f"book{size}.txt"), open("end" + str(size) + ".db"), open("%s.txt" % name)
# open("old.txt")`},
			"agent.py given.txt net.onnx data/tuned.json book6.txt end6.db", "calls.txt trace.txt bench.txt old.txt"},
		{"wrapper", "sh run.sh", map[string]string{"run.sh": "cd bot && exec python3 main.py >> calls.txt", "bot/main.py": "import rules"},
			"run.sh bot/main.py bot/rules.py", "calls.txt"},
		{"another language", "node agent.js", map[string]string{"agent.js": "require('./lib/search')"}, "agent.js lib/search.js", "lib/other.js"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			t.Setenv("AGENT_LIB", "a/b/c")
			own := strings.Fields(filepath.FromSlash(c.own))
			for _, name := range strings.Fields(c.own + " " + c.others) {
				write(t, name, c.texts[name]+"\n")
			}
			here, err := os.Getwd()
			assert.NilError(t, err)
			files := Of(strings.Fields(c.command))
			assert.Equal(t, files.Name(), filepath.Base(own[0]))
			for i := range own {
				own[i] = filepath.Join(here, own[i])
			}
			assert.DeepEqual(t, slices.Sorted(slices.Values(files)), slices.Sorted(slices.Values(own)))
		})
	}
}

func TestAnEditOfTheLastOfManyFilesIsSeen(t *testing.T) {
	t.Chdir(t.TempDir())
	const last = 250
	for i := range last + 1 {
		write(t, fmt.Sprintf("m%d.py", i), fmt.Sprint("import m", min(i+1, last)))
	}
	command := []string{"python3", "m0.py"}
	before := Of(command).Digest()
	assert.Equal(t, Of(command).Digest(), before)
	write(t, fmt.Sprintf("m%d.py", last), "edited")
	assert.Assert(t, Of(command).Digest() != before)
}

func TestTheInterpreterSaysWhereElseAPackageIs(t *testing.T) {
	if exec.Command("python3", "-c", "").Run() != nil {
		t.Skip("there is no python3")
	}
	elsewhere := t.TempDir()
	t.Setenv("PYTHONPATH", elsewhere)
	write(t, filepath.Join(elsewhere, "pkg", "agent.py"), "import json")
	assert.DeepEqual(t, Of([]string{"python3", "-m", "pkg.agent"}), Files{filepath.Join(elsewhere, "pkg", "agent.py")})

	// One that it cannot find is in a folder whose name the program works out.
	t.Chdir(t.TempDir())
	write(t, "agent.py", "sys.path.append('v%d' % version)\nimport json, rules")
	write(t, "v2/rules.py", "")
	write(t, "old/json.py", "")
	files := Of([]string{"python3", "agent.py"})
	assert.DeepEqual(t, []string{files.Name(), files[1:].Name(), files[min(2, len(files)):].Name()}, []string{"agent.py", "rules.py", ""})
}
