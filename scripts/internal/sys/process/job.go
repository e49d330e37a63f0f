// Package process runs child processes under limits on time and memory, and sees to it
// that neither they nor their descendants outlive this process.
package process

import (
	"io"
	"os"
	"runtime"
	"time"
)

// Job is one run of a program.
type Job struct {
	// Path is the program, and Args its arguments with its name first. A relative
	// Path starts from this process's folder, not from Dir.
	Path string
	Args []string
	// Dir is the working folder, by default that of this process.
	Dir string
	// Env holds settings KEY=VALUE to add to the environment of this process.
	Env []string
	// Confined lets the program write only within Dir, which must be absolute, and read only that, the system
	// and Readable. It gets none of this process's environment. See [CanConfine].
	Confined bool
	Readable []string
	// Stdout and Stderr are given the output to read as it comes, each in a goroutine
	// of its own; either may be nil. When [Supervisor.Run] repeats a job it calls them
	// again, so each call must forget what an earlier one read.
	Stdout, Stderr func(io.Reader)
	// Polite has the input of a started program closed shortly before it is killed for passing a limit.
	Polite bool
	Limits
}

// Limits are where a job is stopped. Zero is no limit.
type Limits struct {
	// Time is counted from the start, and afresh after a suspension.
	Time time.Duration
	// Memory is the most resident bytes that the program and its descendants may hold.
	Memory int64
}

// Breach is the limit that a job passed.
type Breach int

// The limits.
const (
	None Breach = iota
	Time
	Memory
	// Output is [Supervisor.MostOutput].
	Output
)

// Report is how a job went.
type Report struct {
	Wall time.Duration
	// Resident is the peak resident memory in bytes, or 0 if it is not known.
	Resident int64
	Breach   Breach
	// Exit is nil if the program ended with status 0.
	Exit error
	// Signalled says that someone else, such as a user or a batch system, ended the
	// program. Exit is then set, but tells nothing about the program itself.
	Signalled bool
	// Stderr is the last few lines that it wrote there.
	Stderr string
}

// Self returns a job that runs this program again with one argument.
func Self(command string) (Job, error) {
	// On Linux this path still works after a rebuild has replaced the file.
	path, err := "/proc/self/exe", error(nil)
	if _, statErr := os.Stat(path); runtime.GOOS != "linux" || statErr != nil {
		path, err = os.Executable()
	}
	return Job{Path: path, Args: []string{"plybench", command}}, err
}

// GuardCommand is the argument with which this program must run [Guard].
const GuardCommand = "guard"
