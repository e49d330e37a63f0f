package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	ps "github.com/shirou/gopsutil/v4/process"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && programs[os.Args[1]] != nil {
		programs[os.Args[1]](os.Args[2:])
		return
	}
	m.Run()
}

const (
	mebibyte = 1 << 20
	// ages is the wait for what is sure to happen, however busy the machine.
	ages = time.Minute
)

// scene is a test with a supervisor and a folder of its own.
type scene struct {
	*testing.T
	*Supervisor
	dir string
}

func newScene(t *testing.T) scene {
	t.Parallel()
	s := scene{t, new(Supervisor), tempDir(t)}
	t.Cleanup(s.Close)
	return s
}

// tempDir stands in for [testing.T.TempDir], whose way of removing files Wine 8 lacks.
func tempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "process") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
		_ = os.Remove(dir)
	})
	return dir
}

// job runs one of [programs], named with its arguments.
func (s scene) job(words string) Job {
	return Job{Path: executable(), Args: strings.Fields("job " + words), Dir: s.dir, Limits: Limits{Time: ages}}
}

func (s scene) run(job Job) Report {
	s.Helper()
	report, err := s.Supervisor.Run(s.Context(), job)
	if err != nil {
		s.Fatal(err)
	}
	return report
}

func (s scene) launch(job Job) *Process {
	s.Helper()
	p, err := s.Start(job)
	if err != nil {
		s.Fatal(err)
	}
	return p
}

// spawn runs one of [programs] with no supervisor over it.
func (s scene) spawn(words string) *exec.Cmd {
	s.Helper()
	cmd := exec.Command(executable(), strings.Fields(words)...)
	cmd.Dir = s.dir
	if err := cmd.Start(); err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return cmd
}

func (s scene) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(s.dir, name)) // empty until it is written
	return string(text)
}

func (s scene) await(what string, happened func() bool) {
	s.Helper()
	for deadline := time.Now().Add(ages); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("still waiting for %s", what)
		}
	}
}

// pids returns the processes that have enlisted.
func (s scene) pids() (pids []int) {
	for word := range strings.FieldsSeq(s.read("pids")) {
		pid, _ := strconv.Atoi(word)
		pids = append(pids, pid)
	}
	return pids
}

func (s scene) awaitPIDs(n int) []int {
	s.Helper()
	s.await("the programs to start", func() bool { return len(s.pids()) >= n })
	return s.pids()
}

func hasState(pid int, state string) bool {
	states, _ := (&ps.Process{Pid: int32(pid)}).Status() // none on Windows
	return slices.Contains(states, state)
}

func running(pid int) bool {
	zombie := hasState(pid, ps.Zombie) // first, as it may be reaped between the two questions
	exists, _ := ps.PidExists(int32(pid))
	return exists && !zombie
}

// expectNoneLeft fails, and kills them, if any that have enlisted are running.
func (s scene) expectNoneLeft() {
	s.Helper()
	for _, pid := range s.pids() {
		if running(pid) {
			s.Errorf("process %d is left", pid)
			_ = (&ps.Process{Pid: int32(pid)}).Kill()
		}
	}
}
