package process

import (
	"bytes"
	"fmt"
	"io"

	"github.com/plybench/plybench/scripts/internal/sys/textfile"
)

// How much of a program's stderr is kept.
const (
	tailLines     = 5
	tailLineRunes = 400
)

// tail is the last lines of a stream that are not blank.
type tail []string

func (t *tail) read(r io.Reader) {
	for line, err := range textfile.Lines(r) {
		if text := bytes.TrimSpace(line.Text); err == nil && len(text) > 0 {
			*t = append((*t)[max(0, len(*t)+1-tailLines):], fmt.Sprintf("%.*s", tailLineRunes, text))
		}
	}
}
