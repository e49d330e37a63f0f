package process

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// How much of a program's stderr is kept.
const (
	tailLines     = 5
	tailLineRunes = 400
)

// tail is the last lines of a stream that are not blank.
type tail struct {
	mu    sync.Mutex
	lines []string
}

func (t *tail) read(r io.Reader) {
	for line, err := range files.Lines(r) {
		if text := bytes.TrimSpace(line.Text); err == nil && len(text) > 0 {
			t.add(fmt.Sprintf("%.*s", tailLineRunes, text))
		}
	}
}

func (t *tail) add(line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lines = append(t.lines[max(0, len(t.lines)+1-tailLines):], line)
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Join(t.lines, "\n")
}
