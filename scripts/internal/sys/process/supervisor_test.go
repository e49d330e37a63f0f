package process

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestRunHandsOverBothStreamsAndKeepsTheTail(t *testing.T) {
	s := newScene(t)
	job := s.job("complain")
	var stdout, stderr []byte
	job.Stdout = func(r io.Reader) { stdout, _ = io.ReadAll(r) }
	job.Stderr = func(r io.Reader) { stderr, _ = io.ReadAll(r) }
	report := s.run(job)
	if out, errs := strings.Count(string(stdout), "line"), strings.Count(string(stderr), "complaint"); out != 20_000 || errs != 20_000 {
		t.Errorf("%d lines on stdout and %d on stderr", out, errs)
	}
	const tail = "complaint 19995\ncomplaint 19996\ncomplaint 19997\ncomplaint 19998\ncomplaint 19999"
	if report.Stderr != tail || fmt.Sprint(report.Exit) != "exit status 3" || report.Signalled || report.Breach != None || report.Wall <= 0 {
		t.Errorf("got %+v", report)
	}
}

func TestAReaderThatGivesUpDoesNotBlockTheProgram(t *testing.T) {
	s := newScene(t)
	job := s.job("complain")
	job.Stdout, job.Stderr = func(io.Reader) {}, func(io.Reader) {}
	if report := s.run(job); report.Breach != None || !strings.HasSuffix(report.Stderr, "19999") {
		t.Errorf("got %+v", report)
	}
}

func TestRunGivesNoInput(t *testing.T) {
	s := newScene(t)
	if report := s.run(s.job("echo")); report.Breach != None || report.Stderr != "goodbye 0" {
		t.Errorf("got %+v", report)
	}
}

func TestAJobHasItsOwnFolderAndEnvironment(t *testing.T) {
	s := newScene(t)
	job := s.job("where")
	job.Env = []string{"FLAVOUR=lime"}
	output, _ := io.ReadAll(s.launch(job).Stdout)
	dir, rest, _ := strings.Cut(string(output), "\n")
	if filepath.Base(dir) != filepath.Base(s.dir) || rest != "lime\n"+os.Getenv("PATH")+"\n" {
		t.Errorf("got %q", output)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	s := newScene(t)
	noProgram, noFolder := s.job("quit"), s.job("quit")
	noProgram.Path, noFolder.Dir = filepath.Join(s.dir, "absent"), filepath.Join(s.dir, "absent")
	for _, job := range []Job{noProgram, noFolder} {
		if _, err := s.Start(job); err == nil || !strings.Contains(err.Error(), "absent") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCancellingEndsTheRun(t *testing.T) {
	s := newScene(t)
	ctx, cancel := context.WithCancel(t.Context())
	job := s.job("wait-for hang")
	job.Stdout = func(io.Reader) {
		awaitFile(filepath.Join(s.dir, "pids"))
		cancel()
	}
	if report, err := s.Supervisor.Run(ctx, job); !errors.Is(err, context.Canceled) || report.Signalled || report.Breach != None {
		t.Errorf("got %+v and %v", report, err)
	}
	s.expectNoneLeft()
}

func TestThePeakIsKnownOfAProgramThatExitsAtOnce(t *testing.T) {
	s := newScene(t)
	if got := s.run(s.job("hog 100 briefly")).Resident / mebibyte; got < 95 || got > 150 {
		t.Errorf("a peak of %d MiB, want 100 and a little", got)
	}
	if text := Shortcomings(); text != "" || OwnResident() < mebibyte {
		t.Errorf("this process has %d bytes: %s", OwnResident(), text)
	}
}

// say returns the answer of the program "echo".
func say(p *Process, line string) string {
	fmt.Fprintln(p.Stdin, line)
	answer, _ := bufio.NewReader(p.Stdout).ReadString('\n')
	return strings.TrimSpace(answer)
}

func TestAProcessIsWatchedForAsLongAsItLives(t *testing.T) {
	s := newScene(t)
	job := s.job("echo")
	job.Limits = Limits{Memory: 120 * mebibyte}
	p := s.launch(job)
	if answer := say(p, "fill 50"); answer != "fill 50" || p.Resident() < 50*mebibyte || isClosed(p.Done()) {
		t.Fatalf("it said %q, and holds %d bytes", answer, p.Resident())
	}
	s.await("its stderr", func() bool { return p.Stderr() == "heard fill 50" })
	say(p, "fill 100")
	s.await("the limit", func() bool { return isClosed(p.Done()) })
	if report := p.Stop(); report.Breach != Memory || report.Signalled || report.Resident != p.Resident() || report != p.Stop() {
		t.Errorf("got %+v", report)
	}
}

func TestOutputOutlastsItsProcess(t *testing.T) {
	s := newScene(t)
	p := s.launch(s.job("echo"))
	fmt.Fprintln(p.Stdin, "last words")
	p.Stdin.Close()
	<-p.Done()
	if output, err := io.ReadAll(p.Stdout); string(output) != "last words\n" || err != nil || p.Stop().Exit != nil {
		t.Errorf("got %q, %v and %+v", output, err, p.Stop())
	}
}

func TestTwoDozenProcessesTalkAtOnce(t *testing.T) {
	s := newScene(t)
	var started, ended sync.WaitGroup
	started.Add(24)
	for i := range 24 {
		ended.Go(func() {
			p, err := s.Start(s.job("echo"))
			started.Done()
			if err != nil {
				t.Error(err)
				return
			}
			started.Wait()
			name := fmt.Sprint("player ", i)
			if answer, report := say(p, name), p.Stop(); answer != name || !strings.HasPrefix(report.Stderr, "heard "+name) || report.Signalled {
				t.Errorf("%s said %q: %+v", name, answer, report)
			}
		})
	}
	ended.Wait()
}

func TestCloseStopsWhatIsAliveAndStartsNoMore(t *testing.T) {
	s := newScene(t)
	p := s.launch(s.job("wait-for hang"))
	s.awaitPIDs(1)
	s.Close()
	s.expectNoneLeft()
	if _, err := s.Start(s.job("quit")); err == nil || !isClosed(p.Done()) {
		t.Error("the supervisor carries on")
	}
}

// A frozen container or a sleeping laptop gets no signal, and leaves only a gap.
func TestALongGapIsAPauseAndAShortOneIsNot(t *testing.T) {
	t.Parallel()
	for gap, want := range map[time.Duration]bool{longGap / 20: false, 2 * longGap: true} {
		start := time.Now().Add(-gap)
		p := &pauses{thaw: func() {}, woken: make(chan struct{}), lookedAt: start}
		if got := p.last().After(start); got != want || isClosed(p.after(start)) != want {
			t.Errorf("a gap of %v is a pause: %v", gap, got)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	var s Supervisor
	defer s.Close()
	for b.Loop() {
		if _, err := s.Run(b.Context(), Job{Path: executable(), Args: []string{"job", "quit"}, Limits: Limits{Time: ages}}); err != nil {
			b.Fatal(err)
		}
	}
}
