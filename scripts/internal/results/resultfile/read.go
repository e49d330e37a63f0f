// Package resultfile reads results files, whatever a terminal, an editor or a CI service has
// done to them, and adds to them. Every command reads through [ReadFiles].
package resultfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/files"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// MaxFileBytes is the largest file that is read.
const MaxFileBytes = 256 << 20

// ReadFiles reads and pools the named files. "-" is stdin, and a folder stands
// for the [results.FileName] or the shards in it. A file with nothing in it is an error.
// With any error, the set holds what was read before it.
func ReadFiles(stdin io.Reader, paths ...string) (*results.Set, error) {
	return ReadFilesBy(results.DepthKey, stdin, paths...)
}

// ReadFilesBy is [ReadFiles], for files that may be tables whose depths are under the heading depthKey.
func ReadFilesBy(depthKey string, stdin io.Reader, paths ...string) (*results.Set, error) {
	set := results.NewSet()
	paths = withinFolders(paths)
	var seen []os.FileInfo
	aliases := human.Aliases(paths)
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil {
			if slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
				set.Warn(path, "given twice, and read once")
				continue
			}
			seen = append(seen, info)
		}
		r, name, err := files.Open(path, stdin, MaxFileBytes)
		if err != nil {
			return set, err
		}
		if err := errors.Join(readInto(set, r, name, newTables(name, aliases[i], depthKey, len(paths) > 1)), r.Close()); err != nil {
			return set, err
		}
	}
	set.JoinCommits()
	for _, missing := range set.MissingShards() {
		set.Warn(set.Source(), "%s", missing)
	}
	return set, nil
}

func withinFolders(paths []string) (files []string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		names, _ := fs.Glob(os.DirFS(path), "bench-*-of-*.txt") // the pattern is well formed
		if _, err := os.Stat(filepath.Join(path, results.FileName)); err == nil || len(names) == 0 {
			names = append(names, results.FileName)
		}
		for _, name := range names {
			files = append(files, filepath.Join(path, name))
		}
	}
	return files
}

// Read reads results from r, which messages call name. It takes no table for results.
func Read(r io.Reader, name string) (*results.Set, error) {
	set := results.NewSet()
	err := readInto(set, r, name, nil)
	set.JoinCommits()
	return set, err
}

func readInto(s *results.Set, r io.Reader, name string, t *tables) error {
	s.Files = append(s.Files, name)
	p := newParser(s, name)
	earlier := *s
	earlier.Warnings = slices.Clone(s.Warnings)
	visit := func(line files.Line) error {
		if t != nil && !p.hasResults() {
			t.keep(line)
		}
		return p.outerLine(line)
	}
	if err := files.EachLine(r, name, MaxFileBytes, visit); err != nil {
		return err
	}
	if err := p.flushEvents(); err != nil {
		return err
	}
	p.finish()
	switch {
	case p.hasResults():
		return nil
	case t == nil:
		return fmt.Errorf("%s: %w", name, results.ErrNoResults)
	case p.Machine.OS != "" || p.Package != "": // a run that gave no result, or a summary of one
		return cmp.Or(t.Refusal(), fmt.Errorf("%s: %w", name, results.ErrNoResults))
	}
	return t.readInto(s, earlier)
}
