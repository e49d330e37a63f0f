// Package source finds the files that a user's program is made of, so that samples from
// before and after an edit are not taken for those of one program.
package source

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// Unquote returns text without any line of the program's code. A short line, such as "pass",
// gives nothing away and may be a word of the text, so it stays.
func (f Files) Unquote(text string) string {
	const shortest = 8
	var quoted []string
	for _, path := range f {
		code, language := codeIn(path)
		for line := range strings.Lines(code) {
			if line = strings.TrimSpace(line); language != "" && len(line) >= shortest && strings.Contains(text, line) {
				quoted = append(quoted, line)
			}
		}
	}
	slices.SortFunc(quoted, func(a, b string) int { return cmp.Compare(len(b), len(a)) }) // one may be a part of another
	for _, line := range quoted {
		text = strings.ReplaceAll(text, line, "…")
	}
	return text
}
