package regress

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/results/resultfile"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// runner runs git, go and the test binaries, so that none of them outlives this program.
type runner struct {
	supervisor process.Supervisor
	limit      time.Duration
}

// output returns what a program printed, even if it failed. env adds to the environment.
func (r *runner) output(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	path, err := exec.LookPath(args[0])
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	report, err := r.supervisor.Run(ctx, process.Job{
		Path: path, Args: args, Dir: dir, Env: slices.Concat(os.Environ(), env, []string{"PWD=" + dir}), Limits: process.Limits{Time: r.limit},
		Stdout: func(from io.Reader) {
			// A read that fails leaves output that is cut short, which its reader refuses.
			_, _ = io.Copy(&out, io.LimitReader(from, resultfile.MaxFileBytes+1))
			_, _ = io.Copy(io.Discard, from)
		},
	})
	switch {
	case err != nil:
		return nil, err
	case report.Breach != process.None:
		return out.Bytes(), fmt.Errorf("it took longer than --limit, %v", r.limit)
	case report.Exit != nil && report.Stderr != "":
		return out.Bytes(), fmt.Errorf("%s (%w)", strings.ReplaceAll(report.Stderr, "\n", "; "), report.Exit)
	}
	return out.Bytes(), report.Exit
}

// line is output for a program that prints one line.
func (r *runner) line(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := r.output(ctx, dir, nil, args...)
	return strings.TrimRight(string(out), "\r\n"), err
}
