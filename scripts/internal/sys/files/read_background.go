package files

import (
	"bytes"
	"context"
	"io"
)

// InBackground sends the lines of a conversation until it or ctx ends, so that Ctrl-C need not wait for a line.
func InBackground(ctx context.Context, r io.Reader) <-chan Line {
	lines := make(chan Line)
	go func() {
		defer close(lines)
		for line, err := range Lines(r) {
			if err != nil {
				return
			}
			line.Text = bytes.Clone(line.Text)
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}
