package process

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func init() {
	for name, words := range map[string][]string{"timeout": {"timeout", "300"}, "setsid": {"setsid"}, "env-i": {"env", "-i"}} {
		programs[name] = func(args []string) {
			_ = exec.Command(words[0], slices.Concat(words[1:], []string{executable()}, args)...).Run()
		}
	}
	programs["fork"] = forkWorkers
	descents["timeout"] = "timeout"
	descents["setsid"] = "setsid"
	descents["double fork with no environment"] = "env-i new-session leave"
	if os.Args[0] == "job" {
		awaitStamp()
	}
}

// awaitStamp waits for the second copy of the mark, which is made just after the start.
// On a busy machine a job could otherwise have a child before it.
func awaitStamp() {
	for range 1000 {
		if marks := marksOf(os.Getpid()); marks[0] == marks[len(marks)-1] {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// forkWorkers fills 40 MiB and forks four workers, which "share" it or each "copy" it.
func forkWorkers(args []string) {
	memory, write := fill("40"), args[0] == "copy"
	for range 4 {
		fork(memory, write)
	}
	enlist()
	awaitFile("go")
	runtime.KeepAlive(memory)
}

// fork leaves a worker waiting. The worker has no Go runtime, so it must call nothing of it.
//
//go:nosplit
//go:norace
func fork(memory []byte, write bool) {
	all, old := ^uint64(0), uint64(0)
	_, _, _ = syscall.RawSyscall6(unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, uintptr(unsafe.Pointer(&all)), uintptr(unsafe.Pointer(&old)), 8, 0, 0)
	if pid, _, _ := syscall.RawSyscall(unix.SYS_CLONE, uintptr(syscall.SIGCHLD), 0, 0); pid != 0 {
		_, _, _ = syscall.RawSyscall6(unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, uintptr(unsafe.Pointer(&old)), 0, 8, 0, 0)
		return
	}
	for i := 0; write && i < len(memory); i += 1024 {
		memory[i]++
	}
	for {
		_, _, _ = syscall.RawSyscall6(unix.SYS_PPOLL, 0, 0, 0, 0, 0, 0)
	}
}

func TestPagesThatWorkersShareCountOnce(t *testing.T) {
	s := newScene(t)
	job := s.job("fork share")
	job.Memory = 120 * mebibyte
	p := s.launch(job)
	s.awaitPIDs(1)
	s.await("all five to be weighed", func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.tree == nil || p.meter.last.sum > 200*mebibyte
	})
	s.letGo()
	<-p.Done()
	if report := p.Stop(); report.Breach != None || report.Resident < 40*mebibyte || report.Resident > 70*mebibyte {
		t.Errorf("got %+v", report)
	}
}

func TestPagesThatWorkersCopyCountInEach(t *testing.T) {
	s := newScene(t)
	job := s.job("fork copy")
	job.Memory = 120 * mebibyte
	if report := s.run(job); report.Breach != Memory {
		t.Errorf("got %+v", report)
	}
}

// setsid forks and exits at once if it leads its group, and the job would seem to be over.
func TestAProgramMayBeginWithSetsidOrTimeout(t *testing.T) {
	t.Parallel()
	for _, launcher := range []string{"setsid", "timeout 300"} {
		t.Run(launcher, func(t *testing.T) {
			s := newScene(t)
			args := append(strings.Fields(launcher), "sh", "-c", "sleep 0.2; echo done")
			path, _ := exec.LookPath(args[0])
			var output []byte
			report := s.run(Job{Path: path, Args: args, Stdout: func(r io.Reader) { output, _ = io.ReadAll(r) }})
			if string(output) != "done\n" || report.Wall < 200*time.Millisecond {
				t.Errorf("got %q and %+v", output, report)
			}
		})
	}
}

// BenchmarkWatching reports the share of a core that two dozen idle processes cost their supervisor.
func BenchmarkWatching(b *testing.B) {
	var s Supervisor
	defer s.Close()
	for range 24 {
		if _, err := s.Start(Job{Path: executable(), Args: []string{"job", "echo"}, Limits: Limits{Memory: 1 << 30}}); err != nil {
			b.Fatal(err)
		}
	}
	spent := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := spent()
	for b.Loop() {
		time.Sleep(100 * time.Millisecond)
	}
	b.ReportMetric(100*float64(spent()-before)/float64(b.Elapsed()), "%core")
}
