package submissions

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// mostListed keeps a folder that is no class, such as the user's home, from being read through.
const mostListed = 200_000

// file is one of an export's. Its name has slashes, and is not yet known to stay within the export.
// A name that ends in a slash is that of a folder.
type file struct {
	name string
	size int64
	// open is nil for a link that is not followed.
	open func() (io.ReadCloser, error)
}

// listZip takes the names as they are written. Through the archive's own file system, a name
// with ".." in it would pass for that of another student's file.
func listZip(archive *zip.Reader) (all []file) {
	for _, entry := range archive.File {
		f := file{name: strings.TrimPrefix(strings.ReplaceAll(entry.Name, `\`, "/"), "./"), size: int64(min(entry.UncompressedSize64, 1<<40))}
		if entry.Mode()&fs.ModeSymlink == 0 {
			f.open = entry.Open // which fails if there is more than the entry's size
		}
		if f.name != "" && !slices.ContainsFunc(strings.Split(f.name, "/"), isClutter) {
			all = append(all, f)
		}
	}
	return all
}

// listFolder follows a link to a submission's folder, which only the teacher can have made. Within
// that, a link is followed out of it only if the class is trusted.
func listFolder(dir string, trusted bool) (all []file, err error) {
	add := func(home, name, listed string) {
		open := func() (*os.File, error) { return os.OpenInRoot(home, name) }
		if trusted {
			open = func() (*os.File, error) { return os.Open(filepath.Join(home, name)) }
		}
		f := file{name: listed}
		if info, err := os.Stat(filepath.Join(home, name)); err == nil && info.Mode().IsRegular() {
			if opened, err := open(); err == nil && opened.Close() == nil {
				f.size, f.open = info.Size(), func() (io.ReadCloser, error) { return open() }
			}
		}
		all = append(all, f)
	}
	entries, err := os.ReadDir(dir)
	for i := 0; err == nil && i < len(entries); i++ {
		top := entries[i].Name()
		home := filepath.Join(dir, top)
		if info, missing := os.Stat(home); isClutter(top) || strings.HasSuffix(top, PagesSuffix) && exists(filepath.Join(home, files.RecordFile)) {
			continue
		} else if missing != nil || !info.IsDir() {
			add(dir, top, top)
			continue
		}
		all = append(all, file{name: top + "/"})
		err = fs.WalkDir(os.DirFS(home), ".", func(name string, d fs.DirEntry, unreadable error) error {
			switch {
			case len(all) > mostListed:
				return fmt.Errorf("it has over %d files, so it is no class", mostListed)
			case unreadable != nil || !d.IsDir() && !isClutter(d.Name()):
				add(home, name, path.Join(top, name))
			case d.IsDir() && name != "." && (isClutter(d.Name()) || exists(filepath.Join(home, name, "pyvenv.cfg"))):
				return fs.SkipDir
			}
			return nil
		})
	}
	return all, err
}

// PagesSuffix ends the name of the folder of the students' pages, which may lie among their submissions.
const PagesSuffix = "-pages"

// isClutter knows what archivers, editors, package managers and compilers leave in a folder.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".." || slices.Contains([]string{"__MACOSX", "__pycache__", "site-packages", "node_modules", "dist-newstyle"}, name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (f file) isFolder() bool { return strings.HasSuffix(f.name, "/") }

// text returns the start of a file.
func (f file) text() ([]byte, error) {
	if f.open == nil {
		return nil, fmt.Errorf("%s is a link, or cannot be read", f.name)
	}
	r, err := f.open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, mostBytes))
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func isPython(name string) bool { return hasExtension(name, ".py", ".ipynb") }
