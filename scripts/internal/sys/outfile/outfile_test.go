//go:build unix

package outfile

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"gotest.tools/v3/assert"
)

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	assert.NilError(t, err)
	return string(data)
}

func TestWriteMakesFoldersAndAReaderKeepsTheOldContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a", "b", "file")
	assert.NilError(t, Write(path, []byte("old and long")))
	reader, err := os.Open(path)
	assert.NilError(t, err)
	defer reader.Close()
	assert.NilError(t, Write(path, []byte("new")))
	old, err := io.ReadAll(reader)
	assert.NilError(t, err)
	assert.Equal(t, string(old), "old and long")
	assert.Equal(t, content(t, path), "new")
	entries, err := os.ReadDir(filepath.Dir(path))
	assert.NilError(t, err)
	assert.Equal(t, len(entries), 1, "a temporary file was left")
}

func TestWriteFollowsALinkAndKeepsPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	assert.NilError(t, os.WriteFile(target, nil, 0o600))
	assert.NilError(t, os.Chmod(target, 0o640))
	assert.NilError(t, os.Symlink(target, link))
	assert.NilError(t, Write(link, []byte("new")))
	assert.Equal(t, content(t, target), "new")
	info, err := os.Stat(target)
	assert.NilError(t, err)
	assert.Equal(t, info.Mode(), os.FileMode(0o640))
}

func TestWriteFeedsAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	assert.NilError(t, syscall.Mkfifo(path, 0o600))
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	assert.NilError(t, err)
	defer reader.Close()
	assert.NilError(t, Write(path, []byte("through")))
	data, err := io.ReadAll(reader)
	assert.NilError(t, err)
	assert.Equal(t, string(data), "through")
}

func TestAFailureNamesTheFile(t *testing.T) {
	dir := t.TempDir()
	assert.ErrorContains(t, Write(dir, nil), "cannot write "+dir)
}
