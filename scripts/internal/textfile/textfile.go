// Package textfile reads text as people save it: UTF-8 or UTF-16, with or
// without a byte-order mark, and with any kind of line ending.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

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
	// TooLong says that Text is only the first MaxLine bytes.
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

// EachLine calls visit for every line of r until it returns an error. It stops
// with an error that gives name if r holds more than limit bytes.
func EachLine(r io.Reader, name string, limit int64, visit func(Line) error) error {
	limited := &io.LimitedReader{R: r, N: limit + 1}
	scanner := bufio.NewScanner(decode(limited))
	scanner.Buffer(make([]byte, 0, 2*MaxLine), 2*MaxLine)
	var s splitter
	scanner.Split(s.split)
	for scanner.Scan() && limited.N > 0 {
		s.line.Number++
		s.line.Text = scanner.Bytes()
		if err := visit(s.line); err != nil {
			return err
		}
	}
	if limited.N == 0 {
		return tooLarge(name, limit)
	}
	if err := scanner.Err(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// decode returns r as UTF-8. Without a mark, UTF-16 shows in the zero bytes that
// it puts beside every ASCII letter.
func decode(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(512) // an error comes again with the next read
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	var fallback transform.Transformer = transform.Nop
	switch most := len(head) / 4; {
	case zeros[1] > most && zeros[0] <= most/4:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case zeros[0] > most && zeros[1] <= most/4:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return transform.NewReader(buffered, unicode.BOMOverride(fallback))
}

// splitter cuts lines at LF, CRLF or CR, and drops the rest of one that is too long.
type splitter struct {
	line     Line
	dropping bool
}

func (s *splitter) split(data []byte, atEOF bool) (advance int, token []byte, err error) {
	for {
		rest := data[advance:]
		end, next := lineEnd(rest, atEOF)
		switch {
		case s.dropping && next > 0:
			s.dropping = false
			advance += next
			continue
		case s.dropping:
			return advance + end, nil, nil
		case end > MaxLine:
			s.line.TooLong, s.line.Unfinished, s.dropping = true, false, true
			return advance + MaxLine, rest[:MaxLine], nil
		case next > 0 || atEOF && len(rest) > 0:
			s.line.TooLong, s.line.Unfinished = false, next == 0
			return advance + max(next, end), rest[:end], nil
		}
		return advance, nil, nil
	}
}

// lineEnd returns where the first line's text ends and where the next line
// starts, which is 0 if that is not yet known.
func lineEnd(data []byte, atEOF bool) (end, next int) {
	end = bytes.IndexAny(data, "\r\n")
	if end < 0 {
		return len(data), 0
	}
	// Text converted twice for Windows ends its lines in CR CR LF.
	for i := end; i < min(len(data), end+3); i++ {
		if data[i] == '\n' {
			return end, i + 1
		}
		if data[i] != '\r' {
			return end, end + 1
		}
	}
	if atEOF || len(data) >= end+3 {
		return end, end + 1
	}
	return end, 0
}
