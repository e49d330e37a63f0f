//go:build unix

package process

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math/bits"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"
)

// order is a message to the guard. One field is set.
type order struct {
	Watch  *lineage `json:",omitempty"`
	Forget uint64   `json:",omitempty"` // a mark
	// Thaw lets the jobs run again, and is answered with a byte.
	Thaw bool `json:",omitempty"`
}

// keeper is what all of a supervisor's trees share: the list of processes, and the guard.
// The guard is a second process, for what this one cannot do when it is suspended or dead.
type keeper struct {
	processes       table
	guard           identity
	cmd             *exec.Cmd
	mu              sync.Mutex
	orders, answers *os.File
}

func newKeeper() (*keeper, error) {
	job, err := Self(GuardCommand)
	if err != nil {
		return nil, err
	}
	k := &keeper{cmd: &exec.Cmd{Path: job.Path, Args: job.Args, SysProcAttr: &syscall.SysProcAttr{Setpgid: true}}}
	var ends pipes
	var errIn, errOut error
	k.orders, k.cmd.Stdin, errIn = ends.to()
	k.answers, k.cmd.Stdout, errOut = ends.from()
	err = errors.Join(errIn, errOut)
	if err == nil {
		err = k.cmd.Start()
	}
	if err != nil {
		ends.close()
		return nil, err
	}
	closeAll(ends.theirs...)
	guard, _ := inspect(k.cmd.Process.Pid)
	k.guard = guard.identity
	return k, nil
}

// guardDelay is the longest wait for a guard that has itself been stopped. The jobs go on
// without it, as they do if it is killed, so its errors are ignored.
const guardDelay = 2 * time.Second

func (k *keeper) tell(o order) {
	k.mu.Lock()
	defer k.mu.Unlock()
	_ = k.orders.SetWriteDeadline(time.Now().Add(guardDelay))
	_ = json.NewEncoder(k.orders).Encode(o)
}

// thaw returns when the jobs that the guard held still are running again.
func (k *keeper) thaw() {
	k.tell(order{Thaw: true})
	_ = k.answers.SetReadDeadline(time.Now().Add(guardDelay))
	_, _ = k.answers.Read(make([]byte, 64)) // with any answers that came too late
}

func (k *keeper) close() {
	_ = k.cmd.Process.Kill() // no job is left for it
	_ = k.cmd.Wait()
	closeAll(k.orders, k.answers)
}

// guardEvery is how soon the guard sees that its parent is suspended.
const guardEvery = 15 * time.Millisecond

// Guard is the body of the guard process. While its parent is suspended, and so watches no
// limit, it holds the jobs still. When input ends, because the parent has died, even by
// kill -9, it kills them.
func Guard(input io.Reader) {
	// A signal to the whole batch job must leave the guard to clean up.
	signal.Ignore(syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGPIPE)
	orders := make(chan order)
	go readOrders(input, orders)
	g := guard{parent: os.Getppid(), jobs: map[uint64]family{}}
	for pulse := time.Tick(guardEvery); ; {
		select {
		case <-pulse:
			g.followParent()
		case o, open := <-orders:
			if !open {
				g.kill()
				return
			}
			g.obey(o)
		}
	}
}

func readOrders(input io.Reader, orders chan<- order) {
	defer close(orders)
	for decoder := json.NewDecoder(input); ; {
		var o order
		if decoder.Decode(&o) != nil {
			return
		}
		orders <- o
	}
}

type guard struct {
	parent int
	jobs   map[uint64]family // by mark
	// held counts the pulses for which the jobs have been held still.
	held uint
}

func (g *guard) obey(o order) {
	switch {
	case o.Watch != nil:
		f := o.Watch.family()
		maps.Copy(f.born, g.jobs[f.Mark].born)
		g.jobs[f.Mark] = f
	case o.Thaw:
		g.thaw()
		_, _ = os.Stdout.WriteString("\n") // the parent may have died
	default:
		delete(g.jobs, o.Forget)
	}
}

// followParent holds the jobs still if the parent is suspended. Only the parent's order
// lets them go, so that none can answer or exit before the parent knows of the pause.
func (g *guard) followParent() {
	if len(g.jobs) == 0 || !isSuspended(g.parent) {
		return
	}
	g.held++
	// Search again, ever less often, for a process that was being born at the last search.
	if bits.OnesCount(g.held) == 1 {
		entries := new(table).current()
		for _, f := range g.jobs {
			f.update(entries)
			f.signal(syscall.SIGSTOP)
		}
	}
}

func (g *guard) thaw() {
	if g.held == 0 {
		return
	}
	g.held = 0
	for _, f := range g.jobs {
		f.signal(syscall.SIGCONT)
	}
}

func (g *guard) kill() { killAll(new(table), slices.Collect(maps.Values(g.jobs))...) }
