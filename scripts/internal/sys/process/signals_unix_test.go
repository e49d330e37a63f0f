//go:build unix

package process

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	ps "github.com/shirou/gopsutil/v4/process"
)

func init() {
	programs["new-session"] = func(args []string) {
		cmd := child(args)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		_ = cmd.Run()
	}
	programs["at-a-terminal"] = atATerminal
	programs["when-told"] = whenTold
	programs["talk"] = talk
	if signal.Ignored(syscall.SIGINT) { // as in a background job, whose children would ignore it too
		signal.Notify(make(chan os.Signal, 1), syscall.SIGINT)
	}
	descents["new session"] = "new-session"
	descents["double fork"] = "new-session leave"
}

// atATerminal runs a program as a shell does, in a group of its own with a parent outside
// it, without which Ctrl-Z has no effect. It writes the number to the file "supervisor".
func atATerminal(args []string) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGTSTP) // so that the child does not inherit its being ignored
	cmd := child(args)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_ = cmd.Start()
	appendLine("supervisor", cmd.Process.Pid)
	_ = cmd.Wait()
}

// whenTold waits for the file "go" and then runs its arguments. It says which try this is.
func whenTold(args []string) {
	appendLine("tries", "try")
	tries, _ := os.ReadFile("tries")
	fmt.Print(strings.Count(string(tries), "try"))
	enlist()
	awaitFile("go")
	programs[args[0]](args[1:])
}

// talk is a supervisor that talks to a process before and after the file "go" appears.
func talk([]string) {
	var s Supervisor
	defer s.Close()
	p, _ := s.Start(Job{Path: executable(), Args: []string{"job", "echo"}})
	say(p, "hello")
	before := time.Now()
	early := p.SuspendedSince(before)
	appendLine("pids", p.cmd.Process.Pid)
	awaitFile("go")
	answer := say(p, "awake")
	late := p.SuspendedSince(before)
	after := time.Now()
	say(p, "again")
	appendLine("outcome", fmt.Sprint(early, late, " ", answer, " ", p.SuspendedSince(after)))
}

// supervisor starts one at a terminal, and returns its number.
func (s scene) supervisor(words string) (pid int) {
	s.spawn("at-a-terminal " + words)
	s.await("the supervisor", func() bool {
		_, err := fmt.Sscanln(s.read("supervisor"), &pid)
		return err == nil
	})
	process, _ := os.FindProcess(pid)
	s.Cleanup(func() { _ = process.Kill() })
	return pid
}

func (s scene) send(sig syscall.Signal, pids ...int) {
	s.Helper()
	for _, pid := range pids {
		if err := syscall.Kill(pid, sig); err != nil {
			s.Fatal(err)
		}
	}
}

// suspend stops a supervisor, and waits for its guard to stop the jobs that have enlisted.
func (s scene) suspend(sig syscall.Signal, supervisor int) {
	s.Helper()
	s.send(sig, supervisor)
	s.await("the jobs to be held still", func() bool {
		return !slices.ContainsFunc(s.pids(), func(pid int) bool { return !hasState(pid, ps.Stop) })
	})
}

func (s scene) letGo() { appendLine(filepath.Join(s.dir, "go"), "now") }

func (s scene) outcome() (o outcome) {
	s.Helper()
	s.await("the outcome", func() bool { return json.Unmarshal([]byte(s.read("outcome")), &o) == nil })
	return o
}

func eachStop(t *testing.T, test func(s scene, sig syscall.Signal)) {
	t.Parallel()
	for name, sig := range map[string]syscall.Signal{"Ctrl-Z": syscall.SIGTSTP, "SIGSTOP": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) { test(newScene(t), sig) })
	}
}

func TestAPausedRunIsRepeated(t *testing.T) {
	eachStop(t, func(s scene, sig syscall.Signal) {
		supervisor := s.supervisor("run 1m 0 new-session when-told quit")
		s.awaitPIDs(1)
		s.suspend(sig, supervisor)
		s.letGo()
		resumed := time.Now()
		s.send(syscall.SIGCONT, supervisor)
		if o := s.outcome(); o.Output != "2" || o.Failed || o.Wall > time.Since(resumed) {
			s.Errorf("got %+v", o)
		}
		s.expectNoneLeft()
	})
}

func TestAPauseDoesNotTripTheTimeLimit(t *testing.T) {
	s := newScene(t)
	const limit = 3 * time.Second
	supervisor := s.supervisor(fmt.Sprint("run ", limit, " 0 when-told quit"))
	s.awaitPIDs(1)
	s.suspend(syscall.SIGSTOP, supervisor)
	s.letGo()
	time.Sleep(limit)
	s.send(syscall.SIGCONT, supervisor)
	if o := s.outcome(); o.Breach != None || o.Output != "2" {
		t.Errorf("got %+v", o)
	}
}

// Slurm suspends a job by stopping every process in it, the guard too.
func TestARunIsRepeatedWhenEverythingWasStopped(t *testing.T) {
	s := newScene(t)
	supervisor := s.supervisor("run 1m 0 when-told quit")
	s.awaitPIDs(1)
	children, err := (&ps.Process{Pid: int32(supervisor)}).Children()
	if err != nil {
		t.Fatal(err)
	}
	var all []int
	for _, child := range children {
		all = append(all, int(child.Pid))
	}
	all = append(all, supervisor)
	s.send(syscall.SIGSTOP, all...)
	s.await("the stop", func() bool { return hasState(supervisor, ps.Stop) })
	time.Sleep(300 * time.Millisecond)
	s.letGo()
	s.send(syscall.SIGCONT, all...)
	if o := s.outcome(); o.Output != "2" || o.Failed {
		t.Errorf("got %+v", o)
	}
}

func TestAPauseDoesNotLiftTheMemoryLimit(t *testing.T) {
	eachStop(t, func(s scene, sig syscall.Signal) {
		supervisor := s.supervisor("run 1m 50 when-told hog 100")
		pid := s.awaitPIDs(1)[0]
		s.suspend(sig, supervisor)
		s.letGo()
		time.Sleep(300 * time.Millisecond)
		if now, _ := residentOf(pid); now > 50*mebibyte {
			s.Errorf("it grew to %d bytes in the pause", now)
		}
		s.send(syscall.SIGCONT, supervisor)
		if o := s.outcome(); o.Breach != Memory {
			s.Errorf("got %+v", o)
		}
	})
}

func TestAProcessOutlastsAPauseAndTellsOfIt(t *testing.T) {
	eachStop(t, func(s scene, sig syscall.Signal) {
		supervisor := s.supervisor("talk")
		s.awaitPIDs(1)
		s.suspend(sig, supervisor)
		s.letGo()
		s.send(syscall.SIGCONT, supervisor)
		s.await("the outcome", func() bool { return s.read("outcome") != "" })
		if got, want := s.read("outcome"), "false true awake false\n"; got != want {
			s.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestKillingASuspendedSupervisorEndsEveryJob(t *testing.T) {
	s := newScene(t)
	supervisor := s.supervisor("keep then-hang new-session leave hang")
	pids := s.awaitPIDs(3)
	defer s.expectNoneLeft()
	s.suspend(syscall.SIGSTOP, supervisor)
	s.send(syscall.SIGKILL, supervisor)
	s.await("the end of the jobs", func() bool { return !slices.ContainsFunc(pids, running) })
}

func TestASignalFromOutsideIsToldFromACrash(t *testing.T) {
	t.Parallel()
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Fatal(err)
	}
	const sleeper = `sh -c 'ulimit -c 0; echo $$ > pids; exec sleep 300'`
	for sig, want := range map[syscall.Signal]bool{syscall.SIGTERM: true, syscall.SIGINT: true, syscall.SIGKILL: true, syscall.SIGSEGV: false, syscall.SIGABRT: false} {
		for how, script := range map[string]string{"alone": "exec " + sleeper, "under a shell": sleeper + "; exit $?"} {
			t.Run(sig.String()+" "+how, func(t *testing.T) {
				s := newScene(t)
				p := s.launch(Job{Path: shell, Args: []string{"sh", "-c", script}, Dir: s.dir})
				s.send(sig, s.awaitPIDs(1)...)
				<-p.Done()
				if report := p.Stop(); report.Signalled != want || report.Exit == nil || report.Breach != None {
					t.Errorf("got %+v", report)
				}
			})
		}
	}
}
