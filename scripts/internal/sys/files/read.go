// Package files reads and writes the user's files. It reads text as people save it: UTF-8, or UTF-16 with a
// byte-order mark, with any kind of line ending and any colour codes. It replaces only what plybench
// wrote itself and nobody has changed since, and never one of the command's inputs.
package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/andybalholm/crlf"
	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stdin is the file name that stands for standard input.
const Stdin = "-"

// MaxLine is the longest line that is read whole.
const MaxLine = 60_000

// Line is one line of a file.
type Line struct {
	Number int
	// Text is without the line ending, and good only until the next line is read.
	Text []byte
	// Unfinished says that the file ended before the line did.
	Unfinished bool
	// TooLong says that the line passed MaxLine bytes, and Text is empty.
	TooLong bool
}

// Open opens the named file, or stdin for [Stdin], and returns a name to use
// for it in messages. It refuses a file of more than limit bytes.
func Open(path string, stdin io.Reader, limit int64) (io.ReadCloser, string, error) {
	if path == Stdin {
		return io.NopCloser(stdin), "<stdin>", nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, path, err
	}
	info, err := f.Stat()
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%s is a folder, not a file", path)
	} else if err == nil && info.Size() > limit {
		err = tooLarge(path, limit)
	}
	if err != nil {
		return nil, path, errors.Join(err, f.Close())
	}
	return f, path, nil
}

func tooLarge(name string, limit int64) error {
	return fmt.Errorf("%s is larger than the limit of %s", name, humanize.IBytes(uint64(limit)))
}

// EachLine calls visit for every line of the file r until it returns an error. It stops
// with an error that gives name if r holds more than limit bytes.
func EachLine(r io.Reader, name string, limit int64, visit func(Line) error) error {
	limited := &io.LimitedReader{R: r, N: limit + 1}
	for line, err := range Lines(Decode(limited)) {
		if limited.N == 0 {
			break
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := visit(line); err != nil {
			return err
		}
	}
	if limited.N == 0 {
		return tooLarge(name, limit)
	}
	return nil
}

// Decode returns r as UTF-8. It waits for three bytes, so it is not for a conversation.
func Decode(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// Lines yields each line of UTF-8 as soon as it ends, at LF, CRLF or CR.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		buffered := bufio.NewReaderSize(crlf.NewReader(r), MaxLine+1)
		for number := 1; ; number++ {
			text, err := buffered.ReadSlice('\n')
			line := Line{Number: number, Text: plain(text), TooLong: errors.Is(err, bufio.ErrBufferFull)}
			for errors.Is(err, bufio.ErrBufferFull) {
				line.Text = nil // the next read overwrites it
				_, err = buffered.ReadSlice('\n')
			}
			line.Unfinished = errors.Is(err, io.EOF)
			if err != nil && !line.Unfinished {
				yield(Line{}, err)
				return
			}
			if len(text) == 0 || !yield(line, nil) || line.Unfinished {
				return
			}
		}
	}
}

// plain drops the line ending, colour codes, and the byte-order marks of files joined by cat.
func plain(text []byte) []byte {
	const escape, mark = "\x1b", "\uFEFF"
	text = bytes.TrimSuffix(text, []byte("\n"))
	if bytes.Contains(text, []byte(escape)) || bytes.Contains(text, []byte(mark)) {
		return []byte(ansi.Strip(strings.ReplaceAll(string(text), mark, "")))
	}
	return text
}

// ReadLines returns the lines of a small file, and a name to use for it in messages.
func ReadLines(path string, stdin io.Reader, limit int64) (lines []string, name string, err error) {
	r, name, err := Open(path, stdin, limit)
	if err != nil {
		return nil, name, err
	}
	err = EachLine(r, name, limit, func(l Line) error {
		if l.TooLong {
			return fmt.Errorf("%s:%d: the line is longer than the limit of %d bytes", name, l.Number, MaxLine)
		}
		lines = append(lines, string(l.Text))
		return nil
	})
	return lines, name, errors.Join(err, r.Close())
}
