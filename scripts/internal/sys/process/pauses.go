package process

import (
	"os"
	"os/signal"
	"sync"
	"time"
)

const (
	// lookEvery is the pulse by which a gap in this process's own running shows.
	lookEvery = 20 * time.Millisecond
	// shortGap may be a suspension or a busy machine. SIGCONT tells which, but the thread that
	// takes it may wake after the others. It is waited for as long as the gap was, up to mostDoubt.
	shortGap  = 2 * lookEvery
	mostDoubt = time.Second
	// longGap is a suspension even with no signal, as when a laptop sleeps or a container is frozen.
	longGap = 5 * time.Second
)

// pauses notices, afterwards, that this process was suspended. SIGSTOP cannot be caught,
// so there is no knowing beforehand.
type pauses struct {
	// thaw returns when the jobs, which the guard holds still in a pause, are running again.
	thaw      func()
	continued chan os.Signal
	closed    chan struct{}

	mu                       sync.Mutex
	lookedAt, wokeAt, sureAt time.Time
	woken                    chan struct{} // closed and replaced at the end of each pause
}

func watchPauses(thaw func()) *pauses {
	p := &pauses{thaw: thaw, continued: make(chan os.Signal, 1), closed: make(chan struct{}), woken: make(chan struct{}), lookedAt: time.Now()}
	notifyContinued(p.continued)
	go func() {
		for pulse := time.Tick(lookEvery); !isClosed(p.closed); <-pulse {
			p.look()
		}
	}()
	return p
}

// look returns when the last pause ended, and until when a newer one might stay hidden.
func (p *pauses) look() (wokeAt, sureAt time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if isClosed(p.closed) {
		return p.wokeAt, time.Time{}
	}
	now := time.Now()
	gap := now.Sub(p.lookedAt)
	p.lookedAt = now
	if sureAt := now.Add(min(gap, mostDoubt)); gap > shortGap && sureAt.After(p.sureAt) {
		p.sureAt = sureAt
	}
	paused := gap > longGap
	select {
	case <-p.continued:
		paused = true
	default:
	}
	if paused {
		p.thaw()
		p.wokeAt, p.sureAt = time.Now(), time.Time{}
		close(p.woken)
		p.woken = make(chan struct{})
	}
	return p.wokeAt, p.sureAt
}

// last returns when the last pause ended, or the zero time.
func (p *pauses) last() time.Time {
	flushSignals()
	wokeAt, sureAt := p.look()
	if doubt := time.Until(sureAt); doubt > 0 {
		select {
		case <-p.after(wokeAt):
		case <-time.After(doubt):
		}
		flushSignals()
		wokeAt, _ = p.look()
	}
	return wokeAt
}

// flushSignals waits until the signals that the runtime has caught are in their channels,
// which [signal.Stop] does before it returns.
func flushSignals() {
	spare := make(chan os.Signal, 1)
	notifyContinued(spare)
	signal.Stop(spare)
}

// after returns a channel that is closed once a pause has ended after t.
func (p *pauses) after(t time.Time) <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.wokeAt.After(t) {
		already := make(chan struct{})
		close(already)
		return already
	}
	return p.woken
}

func (p *pauses) close() {
	signal.Stop(p.continued)
	close(p.closed)
}
