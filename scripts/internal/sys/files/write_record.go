package files

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
)

// RecordFile lists what plybench has written into the folder that it is in. It knows a file by its
// name and content alone, so it still holds when the folder has been copied, moved or committed.
const RecordFile = ".plybench"

const recordHeading = "# What plybench wrote here. It replaces a file only while that matches one of these digests.\n"

// record is the [RecordFile] of a folder. Lines are only ever added, so two runs can share it with no lock.
type record struct {
	dir  string
	text []byte
}

// readRecord takes a record that cannot be read for an empty one, by which every file is kept.
func readRecord(dir string) record {
	text, _ := os.ReadFile(filepath.Join(dir, RecordFile))
	return record{dir, text}
}

func (r record) path(name string) string { return filepath.Join(r.dir, filepath.FromSlash(name)) }

func entry(name string, data []byte) []byte {
	digest := sha256.Sum256(data)
	return fmt.Appendf(nil, "%x %q", digest[:12], name)
}

// add notes the content of a file. If it cannot, the worst that follows is a fresh name next time.
func (r record) add(name string, data []byte) {
	line := entry(name, data)
	if bytes.Contains(r.text, line) || os.MkdirAll(r.path("."), 0o777) != nil {
		return
	}
	file, err := os.OpenFile(r.path(RecordFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() == 0 {
		line = append([]byte(recordHeading), line...)
	}
	_, _ = file.Write(append(line, '\n'))
}

// vouchesFor reports whether a file is just as plybench wrote it, or is about to write it.
func (r record) vouchesFor(name string, info fs.FileInfo, next []byte) bool {
	const largest = 1 << 30 // far above any that plybench writes
	if info.Size() > largest {
		return false
	}
	data, err := os.ReadFile(r.path(name))
	return err == nil && (bytes.Contains(r.text, entry(name, data)) || bytes.Equal(data, next) || isSealed(data))
}

// isSealed knows an unedited report of the releases that kept no record, by the checksum in its last line.
func isSealed(data []byte) bool {
	seal := func(text []byte) []byte {
		return fmt.Appendf(nil, "<!-- Once this file is edited, plybench leaves it alone. %08x -->\n", crc32.ChecksumIEEE(text))
	}
	end := max(len(data)-len(seal(nil)), 0)
	return bytes.Equal(data[end:], seal(data[:end]))
}
