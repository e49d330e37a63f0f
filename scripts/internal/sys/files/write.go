package files

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
)

// Writer writes the files of one command. Where a file is to be kept, it takes a fresh name and says so.
type Writer struct {
	say func(format string, args ...any)
	// inUse are the command's inputs, and what it has written so far.
	inUse []fs.FileInfo
	// moved has the paths that were taken, by those that were asked for.
	moved map[string]string
}

// NewWriter returns the writer of a command that reads the given files, and perhaps its standard input.
func NewWriter(say func(format string, args ...any), inputs ...string) *Writer {
	w := &Writer{say: say, moved: map[string]string{}}
	if info, err := os.Stdin.Stat(); err == nil {
		w.inUse = append(w.inUse, info)
	}
	w.Spare(inputs...)
	return w
}

// Spare keeps files from being replaced, under any name or link.
func (w *Writer) Spare(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			w.inUse = append(w.inUse, info)
		}
	}
}

// Path returns where the file went that was meant for the given path.
func (w *Writer) Path(meant string) string { return cmp.Or(w.moved[filepath.Clean(meant)], meant) }

// Write writes one file, and makes its folder if need be.
func (w *Writer) Write(path string, data []byte) error {
	dir, name := filepath.Split(path)
	return w.WriteTogether(dir, map[string][]byte{name: data})
}

// WriteTogether writes files that belong together, by their names within dir, which are written with
// slashes. If one of them needs a fresh name then all get one, with the same number.
func (w *Writer) WriteTogether(dir string, files map[string][]byte) error {
	written := readRecord(dir)
	number, err := w.choose(written, files)
	if err != nil {
		return err
	}
	for name, data := range files {
		if err := w.write(written, numbered(name, number), data); err != nil {
			return fmt.Errorf("cannot write %s: %w", written.path(numbered(name, number)), err)
		}
	}
	return nil
}

// FreeName returns the name within dir to write a file under, for one whose content depends on that.
func (w *Writer) FreeName(dir, name string) (string, error) {
	number, err := w.choose(readRecord(dir), map[string][]byte{name: nil})
	return numbered(name, number), err
}

// numbered makes report-2.md of report.md, and figures-2/time.png of figures/time.png.
func numbered(name string, number int) string {
	if number == 1 {
		return name
	}
	first, _, _ := strings.Cut(name, "/")
	stem := strings.TrimSuffix(first, path.Ext(first))
	return fmt.Sprint(stem, "-", number, name[len(stem):])
}

// choose returns the first number under which none of the files would replace one that is to be kept.
func (w *Writer) choose(written record, files map[string][]byte) (number int, err error) {
	first, why, err := w.firstToKeep(written, files, 1)
	number = 1
	for kept := first; kept != "" && err == nil; {
		number++
		kept, _, err = w.firstToKeep(written, files, number)
	}
	if err != nil {
		return 0, err
	}
	for name := range files {
		w.moved[written.path(name)] = written.path(numbered(name, number))
	}
	if first != "" {
		w.say("warning: %s %s, so it is kept; the new one is %s", written.path(first), why, w.Path(written.path(first)))
	}
	return number, nil
}

// firstToKeep returns the name of the first of files that may not be written under this number, and why.
func (w *Writer) firstToKeep(written record, files map[string][]byte, number int) (name, why string, err error) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := written.path(numbered(name, number))
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return "", "", fmt.Errorf("cannot write %s: %w", path, err)
		case isStream(info):
		case slices.ContainsFunc(w.inUse, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			return name, "is in use by this command", nil
		case info.Size() > 0 && !written.vouchesFor(numbered(name, number), info, files[name]):
			return name, "has been edited, or is not known to be plybench's", nil
		}
	}
	return "", "", nil
}

func (w *Writer) write(written record, name string, data []byte) error {
	path := written.path(name)
	if info, err := os.Stat(path); err == nil && isStream(info) {
		return addToStream(path, info, data)
	}
	written.add(name, data) // first, so that a crash cannot leave a file of ours that is not known as one
	defer w.Spare(path)
	return Replace(path, data)
}

// Replace replaces the file at path whatever it holds, so it is only for the project's own tools.
// A reader, or a crash, finds either the old content or the new.
func Replace(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// Opening it as a shell would follows a link, and gives a new file the user's usual permissions.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(data))
}
