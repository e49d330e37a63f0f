// Package source finds the files that a user's program is made of, so that samples from
// before and after an edit are not taken for those of one program.
package source

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Files are the paths of a program's own files: first its script or executable.
type Files []string

// Name is a short name for the program, or empty if it has no file.
func (f Files) Name() string {
	if len(f) == 0 {
		return ""
	}
	return filepath.Base(f[0])
}

// Digest changes with the content of any of the files.
func (f Files) Digest() string {
	digest := sha256.New()
	for _, path := range f {
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(digest, file) // what cannot be read cannot be run either
			_ = file.Close()
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:4])
}

// ChangedSince reports whether any of the files was written after a moment.
func (f Files) ChangedSince(moment time.Time) bool {
	return slices.ContainsFunc(f, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.ModTime().Truncate(time.Second).After(moment)
	})
}
