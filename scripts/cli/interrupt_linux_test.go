package cli

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/plybench/plybench/scripts/internal/results/resultfile"
)

// workspace is a folder in which plybench is run.
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T) workspace {
	t.Parallel()
	return workspace{t, t.TempDir()}
}

// together runs a subtest for each case, all at once whatever -parallel says. It is for those that mostly sleep.
func together[C any](t *testing.T, cases []C, test func(w workspace, c C)) {
	t.Parallel()
	var all sync.WaitGroup
	for _, c := range cases {
		all.Go(func() { t.Run(fmt.Sprint(c), func(t *testing.T) { test(workspace{t, t.TempDir()}, c) }) })
	}
	all.Wait()
}

func (w workspace) command(name string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	cmd, output := exec.CommandContext(w.Context(), name, args...), new(bytes.Buffer)
	cmd.Dir, cmd.Stdout, cmd.Stderr = w.dir, output, output
	return cmd, output
}

func (w workspace) expect(status int, words, name string, args ...string) {
	w.Helper()
	cmd, output := w.command(name, args...)
	if got := statusOf(cmd.Run()); got != status || !strings.Contains(output.String(), words) {
		w.Fatalf("exit status %d, want %d and %q:\n%s", got, status, words, output)
	}
}

func (w workspace) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(w.dir, name)) // empty until it is written
	return string(text)
}

// samples returns how many the results hold, and fails unless they read without a warning.
func (w workspace) samples() (n int) {
	w.Helper()
	set, err := resultfile.ReadFiles(nil, filepath.Join(w.dir, "bench.txt"))
	if err != nil || len(set.Warnings) > 0 {
		w.Fatal(err, set.Warnings)
	}
	for _, b := range set.Benchmarks {
		n += len(b.Values("ns/op"))
	}
	return n
}

func (w workspace) await(what string, happened func() bool) {
	w.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("still waiting for %s", what)
		}
	}
}

func (w workspace) awaitEndOf(pids ...string) {
	w.Helper()
	for _, pid := range pids {
		w.await("the end of process "+pid, func() bool {
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || bytes.Contains(stat, []byte(") Z "))
		})
	}
}

func (w workspace) start(args ...string) *exec.Cmd {
	w.Helper()
	cmd, _ := w.command("plybench", args...)
	if err := cmd.Start(); err != nil {
		w.Fatal(err)
	}
	return cmd
}

func TestAnInterruptedSweepLosesNothingAndLeavesNoChild(t *testing.T) {
	statuses := map[syscall.Signal]int{syscall.SIGINT: exitInterrupted, syscall.SIGTERM: exitInterrupted, syscall.SIGKILL: -1}
	together(t, slices.Sorted(maps.Keys(statuses)), func(w workspace, signal syscall.Signal) {
		args := []string{"sweep", "--exec", "agent delegate {depth} hang", "--limit", "3s", "--count", "2", "--out", "bench.txt"}
		cmd := w.start(args...)
		w.await("the agent's child", func() bool { return w.read("pids") != "" })
		w.expect(exitBadInput, "another run is writing", "plybench", args...)
		if err := cmd.Process.Signal(signal); err != nil {
			w.Fatal(err)
		}
		if got := statusOf(cmd.Wait()); got != statuses[signal] {
			w.Errorf("exit status %d, want %d", got, statuses[signal])
		}
		w.awaitEndOf(strings.Fields(w.read("pids"))...)
		before := w.read("bench.txt")
		if n := w.samples(); n != 2 || strings.Contains(before, `"stop"`) {
			w.Fatalf("want depths 2 and 4 and no stop:\n%s", before)
		}

		w.expect(0, "stopped at depth 6 (time)", "plybench", args...)
		w.awaitEndOf(strings.Fields(w.read("pids"))...) // the limit ends the whole tree too
		if after := w.read("bench.txt"); !strings.HasPrefix(after, before) || w.samples() != 4 {
			w.Errorf("want one more sample of each depth:\n%s", after)
		}
	})
}

func TestABuiltInSearchEndsWithItsSweep(t *testing.T) {
	w := newWorkspace(t)
	cmd := w.start("sweep", "--algo", "minimax", "--from", "30", "--out", "bench.txt")
	var children []string
	w.await("the worker", func() bool {
		children = childrenOf(cmd.Process.Pid)
		return slices.ContainsFunc(children, isWorker)
	})
	if err := cmd.Process.Kill(); err != nil || cmd.Wait() == nil {
		t.Fatal("the sweep was not killed:", err)
	}
	w.awaitEndOf(children...)
}

// The worker keeps the time limit itself, and its clock runs on through a pause.
func TestABuiltInSearchStartsAgainAfterAPause(t *testing.T) {
	w := newWorkspace(t)
	cmd := w.start("sweep", "--algo", "minimax", "--from", "30", "--limit", "2s", "--out", "bench.txt")
	w.await("the worker", func() bool { return slices.ContainsFunc(childrenOf(cmd.Process.Pid), isWorker) })
	if err := cmd.Process.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	time.Sleep(2 * time.Second)
	resumed := time.Now()
	if err := errors.Join(cmd.Process.Signal(syscall.SIGCONT), cmd.Wait()); err != nil {
		t.Fatal(err)
	}
	if had := time.Since(resumed); had < 2*time.Second || !strings.Contains(w.read("bench.txt"), "over 2 s") {
		t.Errorf("after the pause the search had %v:\n%s", had, w.read("bench.txt"))
	}
}

func isWorker(pid string) bool {
	args, _ := os.ReadFile("/proc/" + pid + "/cmdline") // empty once it has ended
	return bytes.HasSuffix(args, []byte("\x00worker\x00"))
}

func childrenOf(parent int) (pids []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, file := range files {
		if status, _ := os.ReadFile(file); strings.Contains(string(status), "\nPPid:\t"+strconv.Itoa(parent)+"\n") {
			pids = append(pids, filepath.Base(filepath.Dir(file)))
		}
	}
	return pids
}

// A limit on the size of files fails a write half way through, as a full disk does.
func TestASweepCarriesOnAfterAFullDisk(t *testing.T) {
	w := newWorkspace(t)
	const sweep = "exec plybench sweep --size 4 --algo alphabeta --count 3 --out bench.txt"
	w.expect(exitBadInput, "the same command carries on", "sh", "-c", "ulimit -f 4; "+sweep)
	before, kept := w.read("bench.txt"), w.samples()
	w.expect(0, "complete", "sh", "-c", sweep)
	if !strings.HasPrefix(w.read("bench.txt"), before) || kept == 0 || w.samples() != 3*8 {
		t.Errorf("%d samples were kept, and then there were %d, want 3 at each of 8 depths", kept, w.samples())
	}
}

func TestResultsThatCannotBePrintedAreAnError(t *testing.T) {
	newWorkspace(t).expect(exitBadInput, "no space left", "sh", "-c", "exec plybench perft --depth 2 > /dev/full")
}
