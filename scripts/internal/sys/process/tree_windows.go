package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	ps "github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sys/windows"
)

// Guard is the body of the guard process, which Windows does not need: it ends a Job
// Object's processes when its owner dies.
func Guard(io.Reader) {}

// keeper has nothing to keep, for the same reason.
type keeper struct{}

func newKeeper() (*keeper, error) { return new(keeper), nil }
func (*keeper) thaw()             {}
func (*keeper) close()            {}

// tree is a job's processes: a Job Object, which no descendant can leave.
type tree struct{ job, leader windows.Handle }

func (*keeper) newTree(cmd *exec.Cmd) (*tree, error) {
	// In a group of its own, a Ctrl-C at the console does not reach the program. It starts
	// suspended, so as to have no child before it is in the Job Object.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot make a Job Object: %w", err)
	}
	t := &tree{job: job}
	// A crash is to end the program, not to leave it waiting behind a dialog box. The
	// object's own memory limit is not used: it counts what is committed, not what is resident.
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	done, _, err := setInformationJobObject.Call(uintptr(job), windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(limits)), unsafe.Sizeof(*limits))
	if done == 0 {
		t.release()
		return nil, fmt.Errorf("cannot set up a Job Object: %w", err)
	}
	return t, nil
}

func (t *tree) start(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := t.adopt(cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill() // it has not yet run
		_ = cmd.Wait()
		return fmt.Errorf("cannot put %s in a Job Object: %w", cmd.Path, err)
	}
	return nil
}

func (t *tree) adopt(pid int) (err error) {
	t.leader, err = windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return err
	}
	if err := windows.AssignProcessToJobObject(t.job, t.leader); err != nil {
		return err
	}
	return (&ps.Process{Pid: int32(pid)}).Resume()
}

// processList is JOBOBJECT_BASIC_PROCESS_ID_LIST, with room for more than any job should have.
type processList struct {
	assigned, listed uint32
	pids             [1024]uintptr
}

func (t *tree) pids() (pids []int) {
	var list processList
	done, _, err := queryInformationJobObject.Call(uintptr(t.job), windows.JobObjectBasicProcessIdList, uintptr(unsafe.Pointer(&list)), unsafe.Sizeof(list), 0)
	if done == 0 && !errors.Is(err, windows.ERROR_MORE_DATA) {
		return nil
	}
	for _, pid := range list.pids[:list.listed] {
		pids = append(pids, int(pid))
	}
	return pids
}

// patience is how long killed processes are waited for. One that is stuck on a disk may take longer.
const patience = 10 * time.Second

func (t *tree) kill() {
	_ = windows.TerminateJobObject(t.job, 1) // release tries again
	for start := time.Now(); len(t.pids()) > 0 && time.Since(start) < patience; {
		time.Sleep(time.Millisecond)
	}
}

// peakAtExit returns the system's own figure, which catches a peak between polls.
func (t *tree) peakAtExit(*os.ProcessState) int64 {
	_, peak := workingSet(t.leader)
	return peak
}

func (t *tree) release() {
	_ = windows.CloseHandle(t.job)
	if t.leader != 0 {
		_ = windows.CloseHandle(t.leader)
	}
}

// wasSignalled reports whether a process was ended by Ctrl-C, Ctrl-Break or the end of
// the session. One that taskkill ended has status 1, and cannot be told from a failure.
func wasSignalled(state *os.ProcessState) bool {
	const sessionEnded = 0x40010004 // DBG_TERMINATE_PROCESS
	status := uint32(state.ExitCode())
	return status == uint32(windows.STATUS_CONTROL_C_EXIT) || status == sessionEnded
}

// notifyContinued has no signal to pass on.
func notifyContinued(chan<- os.Signal) {}
