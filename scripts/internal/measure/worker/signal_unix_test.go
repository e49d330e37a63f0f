//go:build unix

package worker

import (
	"context"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// signalVariable holds the number of the signal that a worker is to get.
const signalVariable = "WORKER_SIGNAL"

// TestMain also makes this binary the guard and the worker, with the command line's handling of signals.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case process.GuardCommand:
		process.Guard(os.Stdin)
	case Command:
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		sig, _ := strconv.Atoi(os.Getenv(signalVariable))
		time.AfterFunc(20*time.Millisecond, func() { _ = syscall.Kill(os.Getpid(), syscall.Signal(sig)) })
		_ = Serve(ctx, os.Stdin, os.Stdout)
	default:
		m.Run()
	}
}

func TestAWorkerThatIsSignalledSaysSo(t *testing.T) {
	var s process.Supervisor
	defer s.Close()
	endless := Request{Spec: catalog.Spec{Setup: catalog.Setup{Game: "konane"}, Method: catalog.Method{Algo: "minimax"}}, Depth: 30, Limit: time.Minute}
	for sig, want := range map[syscall.Signal]bool{syscall.SIGINT: true, syscall.SIGTERM: true, syscall.SIGKILL: true, syscall.SIGABRT: false} {
		t.Setenv(signalVariable, strconv.Itoa(int(sig)))
		reply, err := Ask(t.Context(), &s, endless, 1<<30)
		if err != nil || (reply.Failure == signalled.Failure) != want || reply.Breach != process.None || reply.Failure == "" {
			t.Errorf("%v: got %+v and %v", sig, reply, err)
		}
	}
}
