package process

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
)

// GuardCommand is the argument with which this program must run [Guard].
const GuardCommand = "guard"

// Self returns a job that runs this program again with one argument.
func Self(command string) (Job, error) {
	// On Linux this path still works after a rebuild has replaced the file.
	path, err := "/proc/self/exe", error(nil)
	if _, statErr := os.Stat(path); runtime.GOOS != "linux" || statErr != nil {
		path, err = os.Executable()
	}
	return Job{Path: path, Args: []string{"plybench", command}}, err
}

// guard is a second process that kills the running job if this one dies, even
// by kill -9. It learns of that by the end of its input.
type guard struct {
	cmd   *exec.Cmd
	input io.WriteCloser
}

func startGuard() (*guard, error) {
	job, err := Self(GuardCommand)
	if err != nil {
		return nil, err
	}
	g := &guard{cmd: &exec.Cmd{Path: job.Path, Args: job.Args, SysProcAttr: detached()}}
	g.input, err = g.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return g, g.cmd.Start()
}

// watch names the job now running, or none with 0.
func (g *guard) watch(pid int) {
	_, _ = fmt.Fprintln(g.input, pid) // if the guard was killed, the sweep can still go on
}

func (g *guard) close() error { return errors.Join(g.input.Close(), g.cmd.Wait()) }

// Guard is the body of the guard process.
func Guard(input io.Reader) {
	pid := 0
	for lines := bufio.NewScanner(input); lines.Scan(); {
		pid, _ = strconv.Atoi(lines.Text())
	}
	if pid > 1 {
		if process, err := os.FindProcess(pid); err == nil {
			killGroup(process)
		}
	}
}
