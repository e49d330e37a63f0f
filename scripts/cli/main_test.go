package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// repository is the root, as seen from a test.
const repository = "../.."

// TestMain also makes this binary answer to the names of the programs that tests run.
func TestMain(m *testing.M) {
	testscript.Main(withoutShim{m}, map[string]func(){"plybench": Main, "agent": fakeAgent, "faulty": faultyPerft, "rival": fakeRival})
}

// withoutShim runs the tests with Python itself first on the PATH, in place of a script such as
// pyenv's, which takes ten times as long as a short search.
type withoutShim struct{ *testing.M }

func (m withoutShim) Run() int {
	if dir, err := os.MkdirTemp("", "plybench-python-"); err == nil {
		defer os.RemoveAll(dir)
		path, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
		if err == nil && os.Symlink(strings.TrimSpace(string(path)), filepath.Join(dir, "python3")) == nil {
			_ = os.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH")) // or else the tests are only slower
		}
	}
	return m.M.Run()
}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"finds": finds, "refuses": refuses, "replace": replace},
		Setup:               func(env *testscript.Env) error { return copyFolders(env.WorkDir, "examples") },
	})
}

func copyFolders(to string, names ...string) (err error) {
	for _, name := range names {
		err = errors.Join(err, os.CopyFS(to+"/"+name, os.DirFS(repository+"/"+name)))
	}
	return err
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// replace takes FILE OLD NEW.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o600))
}

// finds runs "plybench ARGS..." and expects the status of a finding.
func finds(ts *testscript.TestScript, _ bool, args []string) {
	if status := statusOf(ts.Exec("plybench", args...)); status != exitFinding {
		ts.Fatalf("exit status %d, want %d", status, exitFinding)
	}
}

// refuses takes CAUSE ARGS..., and expects the status of bad input and one line that has CAUSE in it.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	status := statusOf(ts.Exec("plybench", args[1:]...))
	var lines []string
	for line := range strings.Lines(ts.ReadFile("stderr")) {
		if !strings.HasPrefix(line, "warning: ") {
			lines = append(lines, line)
		}
	}
	if status != exitBadInput || len(lines) != 1 || !strings.Contains(lines[0], args[0]) {
		ts.Fatalf("exit status %d and %q, want %d and one line with %s", status, lines, exitBadInput, strconv.Quote(args[0]))
	}
}
