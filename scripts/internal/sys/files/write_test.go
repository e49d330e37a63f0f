//go:build unix

package files

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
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
	assert.NilError(t, NewWriter(t.Errorf).Write(path, []byte("old and long")))
	reader, err := os.Open(path)
	assert.NilError(t, err)
	defer reader.Close()
	assert.NilError(t, NewWriter(t.Errorf).Write(path, []byte("new")))
	old, err := io.ReadAll(reader)
	assert.NilError(t, err)
	assert.Equal(t, string(old), "old and long")
	assert.Equal(t, content(t, path), "new")
	entries, err := os.ReadDir(filepath.Dir(path))
	assert.NilError(t, err)
	assert.Equal(t, len(entries), 2, "something other than the file and the record was left")
}

func TestWriteFollowsALinkAndKeepsPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	assert.NilError(t, os.WriteFile(target, nil, 0o600))
	assert.NilError(t, os.Chmod(target, 0o640))
	assert.NilError(t, os.Symlink(target, link))
	assert.NilError(t, NewWriter(t.Errorf).Write(link, []byte("new")))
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
	assert.NilError(t, NewWriter(t.Errorf).Write(path, []byte("through")))
	data, err := io.ReadAll(reader)
	assert.NilError(t, err)
	assert.Equal(t, string(data), "through")
}

func TestAFailureNamesTheFile(t *testing.T) {
	dir := t.TempDir()
	assert.ErrorContains(t, NewWriter(t.Errorf).Write(dir, nil), "cannot write "+dir)
}

func put(t *testing.T, path, text string) {
	t.Helper()
	assert.NilError(t, os.WriteFile(path, []byte(text), 0o666))
}

// save writes as one command would, and returns the name that the file took.
func save(t *testing.T, path, text string, inputs ...string) string {
	t.Helper()
	said := ""
	w := NewWriter(func(format string, args ...any) { said += fmt.Sprintf(format, args...) }, inputs...)
	assert.NilError(t, w.Write(path, []byte(text)))
	taken := w.Path(path)
	assert.Equal(t, content(t, taken), text)
	assert.Check(t, taken == path && said == "" || taken != path && strings.HasSuffix(said, taken), said)
	return filepath.Base(taken)
}

func TestOnlyOurOwnUntouchedFileIsReplaced(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.csv")
	put(t, path, "")
	assert.Equal(t, save(t, path, "one"), "a.csv")
	assert.Equal(t, save(t, path, "two"), "a.csv")

	copied := filepath.Join(t.TempDir(), "copy")
	assert.NilError(t, os.CopyFS(copied, os.DirFS(dir)))
	assert.Equal(t, save(t, filepath.Join(copied, "a.csv"), "three"), "a.csv")

	put(t, filepath.Join(dir, "backup.csv"), "two")
	assert.Equal(t, save(t, filepath.Join(dir, "backup.csv"), "three"), "backup-2.csv")

	put(t, path, "tw0")
	assert.Equal(t, save(t, path, "three"), "a-2.csv")
	assert.Equal(t, save(t, path, "four"), "a-2.csv")
	put(t, filepath.Join(dir, "a-2.csv"), "mine")
	assert.Equal(t, save(t, path, "five"), "a-3.csv")
	assert.Equal(t, content(t, path)+content(t, filepath.Join(dir, "a-2.csv")), "tw0mine")
}

func TestAnInputIsKeptUnderAnyName(t *testing.T) {
	for _, link := range []func(string, string) error{os.Link, os.Symlink} {
		dir := t.TempDir()
		path, input := filepath.Join(dir, "a.csv"), filepath.Join(dir, "input")
		save(t, path, "ours")
		assert.NilError(t, link(path, input))
		assert.Equal(t, save(t, path, "new", input), "a-2.csv")
		assert.Equal(t, save(t, input, "new", path), "input-2")
		assert.Equal(t, content(t, input), "ours")
	}
}

func TestFilesThatBelongTogetherShareANumberAndNoCommandWritesOverItself(t *testing.T) {
	dir := t.TempDir()
	put(t, filepath.Join(dir, "a.svg"), "mine")
	w := NewWriter(t.Logf)
	assert.NilError(t, w.WriteTogether(dir, map[string][]byte{"a.svg": []byte("svg"), "a.png": []byte("png"), "in/a.txt": []byte("txt")}))
	assert.NilError(t, w.Write(filepath.Join(dir, "a-2.png"), []byte("other")))
	for name, want := range map[string]string{"a.svg": "mine", "a-2.svg": "svg", "a-2.png": "png", "in-2/a.txt": "txt", "a-2-2.png": "other"} {
		assert.Equal(t, content(t, filepath.Join(dir, name)), want)
	}
}

func TestShardsShareAFolder(t *testing.T) {
	dir := t.TempDir()
	for _, text := range []string{"first", "second"} {
		var shards sync.WaitGroup
		for shard := range 8 {
			shards.Go(func() {
				assert.Check(t, NewWriter(t.Errorf).Write(filepath.Join(dir, fmt.Sprint(shard)), []byte(text)))
			})
		}
		shards.Wait()
	}
}

func TestAnEarlierReleaseIsKnownByItsSealOrByWritingTheSame(t *testing.T) {
	const sealed = "# A\n\n<!-- Once this file is edited, plybench leaves it alone. 8b13eb94 -->\n"
	for old, want := range map[string]string{sealed: "report.md", "new": "report.md", sealed + "More\n": "report-2.md", "# B" + sealed[3:]: "report-2.md"} {
		path := filepath.Join(t.TempDir(), "report.md")
		put(t, path, old)
		assert.Equal(t, save(t, path, "new"), want, old)
	}
}

func TestTheSummaryOfAStepIsAddedTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "summary")
	t.Setenv("GITHUB_STEP_SUMMARY", path)
	put(t, path, "earlier")
	assert.NilError(t, NewWriter(t.Errorf).Write(path, []byte("### ours\n")))
	assert.Equal(t, content(t, path), "earlier\n\n### ours\n")
}

func TestOutputThatIsSentToAFileKeepsItsOrder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	log, err := os.Create(path)
	assert.NilError(t, err)
	defer log.Close()
	defer func(usual *os.File) { os.Stdout = usual }(os.Stdout)
	os.Stdout = log
	fmt.Print("before ")
	assert.NilError(t, NewWriter(t.Errorf).Write(path, []byte("ours")))
	fmt.Print(" after")
	assert.Equal(t, content(t, path), "before ours after")
}
