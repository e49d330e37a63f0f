package resultfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
)

// Journal is a results file that one process adds to. What Append has returned
// from is on disk, and the file reads whole whenever the writer stops.
type Journal struct {
	file *os.File
	lock *flock.Flock
	// size is that of the file when it was last read or written. Its last torn bytes are a line that a crash cut short.
	size, torn int64
}

// OpenJournal opens or creates the file at path, and returns what it holds.
func OpenJournal(path string) (*Journal, *results.Set, error) {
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
	text, err := io.ReadAll(io.LimitReader(j.file, MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > 0 && text[0] >= 0xFE {
		return nil, fmt.Errorf("%s is in UTF-16, and results are added in UTF-8; save it as that, or choose another file", path)
	}
	if len(text) > MaxFileBytes {
		return nil, fmt.Errorf("%s is too large to be a results file; choose another", path)
	}
	set, err := j.readWholeLines(text)
	if len(set.Runs) == 0 && (err == nil || errors.Is(err, results.ErrNoResults)) {
		if err == nil || !startsAsOurs(string(text)) {
			return nil, fmt.Errorf("%s holds something other than a plybench run; choose another file", path)
		}
		err = nil
	}
	if lockErr != nil {
		set.Warn(path, "cannot be locked (%v), so take care that only one run writes to it", lockErr)
	}
	return set, err
}

// startsAsOurs reports whether text, which holds no result, may be of a run that was cut off in its first lines.
func startsAsOurs(text string) bool {
	start, _, _ := strings.Cut(results.Header(machine.This()), results.Package)
	start += results.Package + "\n"
	return strings.HasPrefix(start, text) || strings.HasPrefix(text, start)
}

// readWholeLines reads text, and leaves the next Append to drop a last line that a crash cut short.
// One that has merely lost its ending, in an editor, is kept.
func (j *Journal) readWholeLines(text []byte) (*results.Set, error) {
	ended := bytes.LastIndexAny(text, "\r\n") + 1
	set, err := Read(bytes.NewReader(text[:ended]), j.file.Name())
	j.size = int64(len(text))
	last := string(text[ended:])
	if last == "" {
		return set, err
	}
	withLast, errWithLast := Read(bytes.NewReader(text), j.file.Name())
	if isTorn(last, len(withLast.Warnings) > len(set.Warnings)) {
		j.torn = int64(len(last))
		return set, err
	}
	return withLast, errWithLast
}

// resultStart matches a result line, or any start of one that has got as far as the keys of its name.
var resultStart = regexp.MustCompile(`^` + results.BenchmarkPrefix + `[A-Z]\w*/\S*(?:\s+\d+(?:\s+[-+.\de]+\s+\S+)*(?:\s+[-+.\de]+)?)?\s*$`)

// isTorn reports whether line is only the start of one that a run writes. warned says that the reader
// found fault with it. A start too short to be told from a remark of the user's does no harm, and is kept.
func isTorn(line string, warned bool) bool {
	if note, found := strings.CutPrefix(line, results.NoteMark+"{"); found {
		var whole json.RawMessage
		return errors.Is(json.NewDecoder(strings.NewReader("{"+note)).Decode(&whole), io.ErrUnexpectedEOF)
	}
	if resultStart.MatchString(line) {
		return warned || !strings.ContainsAny(line, " \t")
	}
	header := "\n" + results.Header(machine.This())
	return len(strings.Fields(line)) > 1 && strings.Contains(header, "\n"+line) && !strings.Contains(header, "\n"+line+"\n")
}

// Append adds whole lines. If they cannot all be written, none is.
func (j *Journal) Append(lines string) error {
	end, err := j.file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if end == j.size { // or else someone has written to it since, and it is all kept
		end -= j.torn
	}
	var last [1]byte
	if _, err := j.file.ReadAt(last[:], end-1); err == nil && last[0] != '\n' && last[0] != '\r' {
		lines = "\n" + lines
	}
	j.size, j.torn = end, 0
	if err := j.file.Truncate(end); err != nil {
		return err
	}
	if _, err := j.file.WriteAt([]byte(lines), end); err != nil {
		return errors.Join(err, j.file.Truncate(end))
	}
	j.size += int64(len(lines))
	return j.file.Sync()
}

// Read returns all that the file now holds.
func (j *Journal) Read() (*results.Set, error) {
	return Read(io.NewSectionReader(j.file, 0, j.size-j.torn), j.file.Name())
}

// Close releases the file.
func (j *Journal) Close() error { return errors.Join(j.file.Close(), j.lock.Close()) }

// AppendTo adds whole lines to the results file at path, which it makes if need be.
func AppendTo(path, lines string) error {
	j, _, err := OpenJournal(path)
	if err != nil {
		return err
	}
	return errors.Join(j.Append(lines), j.Close())
}
