//go:build unix

package builtin

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// signalVariable holds the number of the signal that a worker is to get.
const signalVariable = "WORKER_SIGNAL"

// TestMain also makes this binary the guard and the worker.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case process.GuardCommand:
		process.Guard(os.Stdin)
	case WorkerCommand:
		sig, _ := strconv.Atoi(os.Getenv(signalVariable))
		time.AfterFunc(20*time.Millisecond, func() { _ = syscall.Kill(os.Getpid(), syscall.Signal(sig)) })
		_ = Serve(os.Stdin, os.Stdout)
	default:
		m.Run()
	}
}

func TestAWorkerThatIsSignalledSaysSo(t *testing.T) {
	var supervisor process.Supervisor
	defer supervisor.Close()
	start, err := catalog.Setup{Game: "konane"}.Open()
	assert.NilError(t, err)
	b := builtIn{host: runner.Host{Supervisor: &supervisor, Memory: 1 << 30}}
	for sig, want := range map[syscall.Signal]bool{syscall.SIGINT: true, syscall.SIGTERM: true, syscall.SIGKILL: true, syscall.SIGABRT: false} {
		t.Setenv(signalVariable, strconv.Itoa(int(sig)))
		s, err := b.Search(t.Context(), runner.Request{State: start, Method: catalog.Method{Algo: "minimax"}, Depth: 30, Limit: time.Minute, Isolate: true})
		assert.NilError(t, err)
		assert.Assert(t, s.Fault == runner.Crashed && strings.Contains(s.Detail, "by a signal from outside") == want, "%v: %+v", sig, s)
	}
}
