// Package journal adds to a results file, a whole line at a time.
package journal

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/results/reader"
)

// Journal is a results file that one process adds to. What Append has returned
// from is on disk, and the file reads whole whenever the writer stops.
type Journal struct {
	file *os.File
	lock *flock.Flock
	size int64
	// unended says that the last line lacks its line ending.
	unended bool
}

// Open opens or creates the file at path, and returns what it holds.
func Open(path string) (*Journal, *results.Set, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, nil, err
	}
	j := &Journal{file: file, lock: flock.New(lockPath(path))}
	set, err := j.load()
	if err != nil {
		return nil, nil, errors.Join(err, j.Close())
	}
	return j, set, nil
}

// lockPath is the file itself, except where a lock would keep out readers and our own writes.
func lockPath(path string) string {
	if runtime.GOOS == "windows" {
		return path + ".lock"
	}
	return path
}

func (j *Journal) load() (*results.Set, error) {
	path := j.file.Name()
	info, err := j.file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file, so results could not be kept in it", path)
	}
	locked, lockErr := j.lock.TryLock()
	if !locked && lockErr == nil {
		return nil, fmt.Errorf("another run is writing to %s", path)
	}
	text, err := io.ReadAll(io.LimitReader(j.file, reader.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > 0 && text[0] >= 0xFE {
		return nil, fmt.Errorf("%s is in UTF-16, and results are added in UTF-8; save it as that, or choose another file", path)
	}
	set, err := j.keepWholeLines(text)
	if len(set.Runs) == 0 && (err == nil || errors.Is(err, results.ErrNoResults)) {
		if !isStartOfHeader(text) {
			return nil, fmt.Errorf("%s holds something other than a plybench run; choose another file", path)
		}
		j.size, j.unended, err = 0, false, nil
	}
	if lockErr != nil {
		set.Warn(path, "cannot be locked (%v), so take care that only one run writes to it", lockErr)
	}
	return set, err
}

// keepWholeLines reads text, and leaves the next Append to overwrite a last line that a crash
// cut short. One that has merely lost its ending, in an editor, is kept.
func (j *Journal) keepWholeLines(text []byte) (*results.Set, error) {
	ended := bytes.LastIndexAny(text, "\r\n") + 1
	set, err := reader.Read(bytes.NewReader(text[:ended]), j.file.Name())
	j.size = int64(ended)
	last := text[ended:]
	if len(last) == 0 {
		return set, err
	}
	withLast, errWithLast := reader.Read(bytes.NewReader(text), j.file.Name())
	if cutShort(last, len(withLast.Warnings) > len(set.Warnings)) {
		return set, err
	}
	j.size, j.unended = int64(len(text)), true
	return withLast, errWithLast
}

// cutShort reports whether line is only the start of one that a run writes. warned says that
// the reader found fault with it.
func cutShort(line []byte, warned bool) bool {
	const prefix = results.BenchmarkPrefix
	if bytes.HasPrefix(line, []byte(prefix)) {
		return warned || !bytes.ContainsAny(line, " \t")
	}
	return strings.HasPrefix(prefix, string(line)) || isStartOfHeader(line) && (warned || !bytes.HasSuffix(line, []byte("}")))
}

// isStartOfHeader reports whether text is all that a run might have written
// before it was cut off in its first lines.
func isStartOfHeader(text []byte) bool {
	for line := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		known := false
		for _, start := range []string{"goos: ", "goarch: ", "pkg: " + results.Package, "cpu: ", "Unit ", results.NoteMark} {
			known = known || bytes.HasPrefix(line, []byte(start)) || bytes.HasPrefix([]byte(start), line)
		}
		if !known {
			return false
		}
	}
	return true
}

// Append adds whole lines. If they cannot all be written, none is.
func (j *Journal) Append(lines string) error {
	if j.unended {
		lines = "\n" + lines
	}
	_, err := j.file.WriteAt([]byte(lines), j.size)
	if err == nil {
		j.size, j.unended = j.size+int64(len(lines)), false
	}
	if cutErr := j.file.Truncate(j.size); err == nil {
		err = cutErr
	}
	if err == nil {
		err = j.file.Sync()
	}
	return err
}

// Read returns all that the file now holds.
func (j *Journal) Read() (*results.Set, error) {
	return reader.Read(io.NewSectionReader(j.file, 0, j.size), j.file.Name())
}

// Close releases the file.
func (j *Journal) Close() error { return errors.Join(j.file.Close(), j.lock.Close()) }

// AppendTo adds whole lines to the results file at path, which it makes if need be.
func AppendTo(path, lines string) error {
	j, _, err := Open(path)
	if err != nil {
		return err
	}
	return errors.Join(j.Append(lines), j.Close())
}
