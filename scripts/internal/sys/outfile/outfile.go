// Package outfile writes the files that commands leave behind, so that a reader, or a
// crash, finds either the old content or the new.
package outfile

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write replaces the content of the file at path, and makes its folder if need be.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// Opening it as a shell would follows a link, and gives a new file the user's usual permissions.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() { // a pipe or a device
		_, err := file.Write(data)
		return errors.Join(err, file.Close())
	}
	target, err := filepath.EvalSymlinks(path)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(data))
}
