// Package progress shows how a long job is going: as a bar on a terminal, and
// elsewhere as a line now and then.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

const (
	barSteps  = 1000
	redraw    = 250 * time.Millisecond
	lineEvery = 15 * time.Second
	// overdue is how long past its expected end a job is still said to be about to end.
	overdue = 5 * time.Second
)

// IsTerminal reports whether w is a terminal.
func IsTerminal(w any) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Meter shows what is being done and the time left. It is safe for concurrent use.
type Meter struct {
	w     io.Writer
	bar   *progressbar.ProgressBar // nil off a terminal
	start time.Time
	done  chan struct{}

	mu       sync.Mutex
	doing    string
	end      time.Time // zero if unknown
	lastLine time.Time
	stopped  bool
}

// Start returns a meter that writes to w until it is stopped.
func Start(w io.Writer) *Meter {
	m := &Meter{w: w, start: time.Now(), lastLine: time.Now(), done: make(chan struct{})}
	if IsTerminal(w) {
		m.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(12),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionUseANSICodes(true))
	}
	go func() {
		ticker := time.NewTicker(redraw)
		defer ticker.Stop()
		for {
			select {
			case <-m.done:
				return
			case <-ticker.C:
				m.draw()
			}
		}
	}()
	return m
}

// Update says what is being done now, and how long the whole job still needs.
func (m *Meter) Update(doing string, left time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.doing, m.end = doing, time.Now().Add(left)
}

// Elapsed is Update for a job whose length cannot be foreseen.
func (m *Meter) Elapsed(doing string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.doing, m.end = doing, time.Time{}
}

// Count is Update for a job of equal parts.
func (m *Meter) Count(doing string, done, total int) {
	m.Estimate(fmt.Sprintf("%s, %d of %d", doing, done, total), done, total)
}

// Estimate is Count for amounts of work that are too rough to show.
func (m *Meter) Estimate(doing string, done, total int) {
	if done == 0 {
		m.Elapsed(doing)
		return
	}
	pace := float64(time.Since(m.start)) / float64(done)
	m.Update(doing, time.Duration(pace*float64(total-done)))
}

// Say prints a line that stays.
func (m *Meter) Say(format string, args ...any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clear()
	fmt.Fprintf(m.w, format+"\n", args...)
}

// Stop takes the bar away.
func (m *Meter) Stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.stopped {
		m.stopped = true
		close(m.done)
		m.clear()
	}
}

func (m *Meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear() // progress is not worth failing for
	}
}

func (m *Meter) draw() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stopped || m.doing == "" {
		return
	}
	spent, left := time.Since(m.start), max(time.Until(m.end), time.Second)
	text := fmt.Sprintf("about %s left: %s", human.Seconds(left.Round(time.Second).Seconds()), m.doing)
	done := spent.Seconds() / (spent + left).Seconds()
	if time.Since(m.end) > overdue { // or there is no expected end
		text, done = fmt.Sprintf("%s so far: %s", human.Seconds(spent.Truncate(time.Second).Seconds()), m.doing), 0
	}
	if m.bar != nil {
		m.bar.Describe(m.fit(text))
		_ = m.bar.Set(int((barSteps - 1) * done))
	} else if time.Since(m.lastLine) > max(lineEvery, spent/10) {
		m.lastLine = time.Now()
		fmt.Fprintln(m.w, text)
	}
}

// fit keeps the line from wrapping, which would leave a trail of old bars.
func (m *Meter) fit(text string) string {
	const barWidth = 24
	width, _, err := term.GetSize(int(m.w.(*os.File).Fd()))
	if err != nil || width <= barWidth {
		return text
	}
	return ansi.Truncate(text, width-barWidth, "")
}
