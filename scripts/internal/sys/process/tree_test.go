package process

import (
	"slices"
	"testing"
	"time"
)

// descents are the ways in which a program comes to have a descendant, as words to put
// before what the descendant runs. A system's own test files add to them.
var descents = map[string]string{
	"child":      "wait-for",
	"grandchild": "wait-for wait-for",
	"orphan":     "leave",
}

func eachDescent(t *testing.T, test func(s scene, descent string)) {
	t.Parallel()
	for name, descent := range descents {
		t.Run(name, func(t *testing.T) { test(newScene(t), descent) })
	}
}

func TestTheTimeLimitEndsDescendants(t *testing.T) {
	eachDescent(t, func(s scene, descent string) {
		job := s.job("then-hang " + descent + " hang")
		// On a busy machine a short limit can pass before there is a descendant.
		for job.Time = 200 * time.Millisecond; len(s.pids()) == 0 && job.Time < ages; job.Time *= 2 {
			if report := s.run(job); report.Breach != Time || report.Signalled {
				s.Fatalf("got %+v", report)
			}
		}
		s.awaitPIDs(1)
		s.expectNoneLeft()
	})
}

func TestADescendantsMemoryCounts(t *testing.T) {
	eachDescent(t, func(s scene, descent string) {
		job := s.job("then-hang " + descent + " hog 100")
		job.Memory = 90 * mebibyte
		if report := s.run(job); report.Breach != Memory || report.Resident <= job.Memory || report.Signalled {
			s.Errorf("got %+v", report)
		}
		s.awaitPIDs(1)
		s.expectNoneLeft()
	})
}

func TestANormalExitEndsDescendants(t *testing.T) {
	eachDescent(t, func(s scene, descent string) {
		if report := s.run(s.job("then-quit " + descent + " hang")); report.Breach != None || report.Exit != nil {
			s.Errorf("got %+v", report)
		}
		s.awaitPIDs(1)
		s.expectNoneLeft()
	})
}

func TestKillingTheSupervisorEndsEveryJob(t *testing.T) {
	eachDescent(t, func(s scene, descent string) {
		supervisor := s.spawn("keep then-hang " + descent + " hang")
		pids := s.awaitPIDs(3)
		defer s.expectNoneLeft()
		if err := supervisor.Process.Kill(); err != nil {
			s.Fatal(err)
		}
		s.await("the end of the jobs", func() bool { return !slices.ContainsFunc(pids, running) })
	})
}

func TestOnlyTheJobsOwnProcessesAreEnded(t *testing.T) {
	eachDescent(t, func(s scene, descent string) {
		job := s.job("then-hang " + descent + " hang")
		first := s.launch(job)
		s.awaitPIDs(1)
		s.launch(job)
		s.awaitPIDs(2)
		s.spawn("hang")
		pids := s.awaitPIDs(3)
		first.Stop()
		if own, other, stranger := running(pids[0]), running(pids[1]), running(pids[2]); own || !other || !stranger {
			s.Errorf("running: its own %v, another job's %v, a stranger %v", own, other, stranger)
		}
	})
}

func TestTheMemoryOfSeveralProcessesAddsUp(t *testing.T) {
	s := newScene(t)
	job := s.job("twice hog 60")
	job.Memory = 110 * mebibyte
	if report := s.run(job); report.Breach != Memory {
		t.Errorf("got %+v", report)
	}
}
