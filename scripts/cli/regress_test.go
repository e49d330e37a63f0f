//go:build unix

package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
)

// toyBenchmark counts one node for each byte of a file, and adds those of the code and of two other modules.
const toyBenchmark = `package toy

import (
	"os"
	"os/exec"
	"strconv"
	"testing"

	"inside"
	"outside"
)

func BenchmarkCount(b *testing.B) {
	data, err := os.ReadFile("testdata/link")
	if err != nil {
		b.Fatal(err)
	}
	if path := os.Getenv("HANG"); path != "" {
		child := exec.Command("sleep", "600")
		child.Start()
		os.WriteFile(path, []byte(strconv.Itoa(os.Getpid())+" "+strconv.Itoa(child.Process.Pid)), 0o666)
		child.Wait()
	}
	for b.Loop() {
	}
	b.ReportMetric(1, "ns/op")
	b.ReportMetric(float64(len(data)+Nodes+inside.Nodes+outside.Nodes), "nodes/op")
}
`

// toyRepository has a module in a subfolder of a repository of one commit.
type toyRepository struct {
	*testing.T
	dir string // holds the repository, a module outside it, and a link to the module in it
}

func newToyRepository(t *testing.T) toyRepository {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	r := toyRepository{t, t.TempDir()}
	r.write("outside/go.mod", "module outside\n")
	r.write("outside/nodes.go", "package outside\nconst Nodes = 1000\n")
	r.write("repo/inside/go.mod", "module inside\n")
	r.write("repo/inside/nodes.go", "package inside\nconst Nodes = 100\n")
	r.writeModule("../inside")
	r.write("repo/toy/nodes.go", "package toy\nconst Nodes = 10\n")
	r.write("repo/toy/toy_test.go", toyBenchmark)
	r.write("repo/toy/testdata/file", "1")
	r.write("repo/.gitattributes", "testdata export-ignore\n")
	r.must(os.Symlink("file", r.dir+"/repo/toy/testdata/link"))
	r.must(os.Symlink("repo/toy", r.dir+"/link"))
	r.must(os.Mkdir(r.dir+"/scratch", 0o777))
	r.git("init")
	return r
}

func (r toyRepository) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r toyRepository) write(name, text string) {
	r.must(os.MkdirAll(filepath.Dir(r.dir+"/"+name), 0o777))
	r.must(os.WriteFile(r.dir+"/"+name, []byte(text), 0o666))
}

func (r toyRepository) writeModule(inside string) {
	r.write("repo/toy/go.mod", "module toy\ngo 1.24\nrequire (\ninside v0.0.0\noutside v0.0.0\n)\nreplace outside => ../../outside\nreplace inside => "+inside+"\n")
}

// environment drops what a git hook that runs the tests would pass on.
func (r toyRepository) environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "GIT_") })
	return append(env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GOFLAGS=-ldflags=-s", "GOWORK=off", "GOPROXY=off", "TMPDIR="+r.dir+"/scratch", "PWD="+r.dir+"/link")
}

func (r toyRepository) git(args ...string) string {
	cmd := exec.CommandContext(r.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = r.dir+"/repo", r.environment()
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.Fatalf("git %s: %v: %s", args, err, out)
	}
	return string(out)
}

func (r toyRepository) commit() {
	r.git("add", "--all")
	r.git("commit", "--message=base")
}

func (r toyRepository) regress(args ...string) (cmd *exec.Cmd, stdout, stderr *bytes.Buffer) {
	cmd = exec.CommandContext(r.Context(), "plybench", append([]string{"regress", "--time=1ms", "--benchtime=1us"}, args...)...)
	stdout, stderr = new(bytes.Buffer), new(bytes.Buffer)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = r.dir+"/link", r.environment(), stdout, stderr
	return cmd, stdout, stderr
}

func (r toyRepository) refuses(cause string, args ...string) {
	r.Helper()
	if cmd, _, stderr := r.regress(args...); statusOf(cmd.Run()) != exitBadInput || !strings.Contains(stderr.String(), cause) {
		r.Errorf("%q: %v and %q, want a refusal with %q", args, cmd.ProcessState, stderr, cause)
	}
}

func (r toyRepository) checkNothingIsLeft() {
	r.Helper()
	if left, err := os.ReadDir(r.dir + "/scratch"); err != nil || len(left) > 0 {
		r.Errorf("left behind: %v %v", left, err)
	}
}

func TestRegressMeasuresTheBaseAndTheTreeEachFromItsOwnFiles(t *testing.T) {
	r := newToyRepository(t)
	const other = "package p\nimport \"testing\"\nfunc Benchmark%s(b *testing.B) {}\n"
	r.write("repo/toy/removed/p_test.go", fmt.Sprintf(other, "Removed"))
	r.commit()
	r.must(os.RemoveAll(r.dir + "/repo/toy/removed"))
	r.write("repo/toy/added/p_test.go", fmt.Sprintf(other, "Added"))
	r.write("repo/inside/nodes.go", "package inside\nconst Nodes = 200\n")
	r.git("add", "inside")
	r.write("repo/toy/nodes.go", "package toy\nconst Nodes = 20\n")
	r.write("repo/toy/testdata/file", "22")
	status, index := r.git("status", "--porcelain"), readText(t, r.dir+"/repo/.git/index")

	cmd, stdout, stderr := r.regress("--base=HEAD", "--json", "--out", r.dir+"/out", r.dir+"/link", "./added", "./removed")
	var report gate.Report
	if statusOf(cmd.Run()) != exitFinding || json.Unmarshal(stdout.Bytes(), &report) != nil {
		t.Fatal(cmd.ProcessState, stdout, stderr)
	}
	want := gate.Row{Package: "toy", Unit: "nodes/op", Old: 1111, New: 1222, Verdict: gate.Regression}
	if !slices.ContainsFunc(report.Rows, func(row gate.Row) bool { row.Name, row.Reason = "", ""; return row == want }) || len(report.Added) != 1 || len(report.Vanished) != 1 {
		t.Errorf("want %+v, one added and one vanished, in %s", want, stdout)
	}
	if readText(t, r.dir+"/repo/.git/index") != index || r.git("status", "--porcelain") != status {
		t.Error("the index or the tree changed")
	}
	if kept := readText(t, r.dir+"/out/old.txt"); strings.Count(kept, "1111 nodes/op") < 6 {
		t.Error(kept)
	}
	r.checkNothingIsLeft()
}

func TestRegressSaysWhyItCannotCompare(t *testing.T) {
	r := newToyRepository(t)
	r.commit()
	r.refuses(`no commit "HEAD~1"`, "--base=HEAD~1")
	r.refuses("./misspelt matches no package", ".", "./misspelt")
	r.refuses("has no benchmarks", "--bench=Misspelt")
	r.refuses("do not take", "--", "-misspelt")
	r.must(os.Remove(r.dir + "/repo/toy/testdata/file"))
	r.refuses("BenchmarkCount of toy fails in the working tree: BenchmarkCount toy_test.go")
	r.writeModule(r.dir + "/repo/inside")
	r.commit()
	r.refuses("from the working tree")
	r.write("repo/toy/nodes.go", "package toy\n")
	r.refuses("undefined: Nodes")
	r.checkNothingIsLeft()
}

func TestRegressEndsItsChildrenWhenInterrupted(t *testing.T) {
	r := newToyRepository(t)
	r.commit()
	cmd, _, stderr := r.regress()
	cmd.Env = append(cmd.Env, "HANG="+r.dir+"/pids")
	r.must(cmd.Start())
	waitFor := func(what string, done func() bool) {
		for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("gave up waiting for", what)
			}
		}
	}
	var pids []string
	waitFor("the benchmark to start", func() bool {
		text, _ := os.ReadFile(r.dir + "/pids")
		pids = strings.Fields(string(text))
		return len(pids) == 2
	})
	r.must(cmd.Process.Signal(os.Interrupt))
	if status := statusOf(cmd.Wait()); status != exitInterrupted {
		t.Error(status, stderr)
	}
	for _, text := range pids {
		pid, _ := strconv.Atoi(text)
		waitFor("the end of process "+text, func() bool {
			state, _ := os.ReadFile("/proc/" + text + "/stat") // a container may never reap it
			return syscall.Kill(pid, 0) != nil || bytes.Contains(state, []byte(") Z "))
		})
	}
	r.checkNothingIsLeft()
}

func TestHistoryNamesTheCommitAndMeasuresItOnlyOnce(t *testing.T) {
	r := newToyRepository(t)
	r.commit()
	for _, nodes := range []string{"10 // the same", "broken", "20"} {
		r.write("repo/toy/nodes.go", "package toy\nconst Nodes = "+nodes+"\n")
		r.commit()
	}
	for _, built := range []int{4, 0} {
		cmd, stdout, stderr := r.regress()
		cmd.Args = append(cmd.Args, "--from=HEAD~3", "--out="+r.dir+"/out", "--json")
		cmd.Args[1] = "history"
		status := statusOf(cmd.Run())
		var h gate.History
		if err := json.Unmarshal(stdout.Bytes(), &h); err != nil || status != exitFinding || h.Built != built || len(h.Steps) != 1 || len(h.Skipped) != 1 {
			t.Fatalf("status %d: %s%s", status, stdout, stderr)
		}
		if s := h.Steps[0]; s.Hash+"\n" != r.git("rev-parse", "HEAD") || s.New-s.Old != 10 || s.Among[0] != h.Skipped[0].Commit || !strings.Contains(h.Skipped[0].Why, "broken") {
			t.Error(stdout)
		}
	}
	if _, err := os.Stat(r.dir + "/out/count-history-nodes.svg"); err != nil || r.git("status", "--short", "--ignored") != "" {
		t.Error("there is no timeline, or the working tree has changed: ", err)
	}
}
