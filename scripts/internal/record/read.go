package record

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/plybench/plybench/scripts/internal/textfile"
)

// Limits on input. Memory grows only with the samples kept, at eight bytes a
// value, so these bound it too.
const (
	MaxFileBytes  = 256 << 20
	MaxBenchmarks = 50_000
	maxUnits      = 64
	maxNameBytes  = 1000
)

// FileName is the name of the raw results in a run's folder.
const FileName = "bench.txt"

// ShardFileName is [FileName] for one shard of a run.
func ShardFileName(shard, shards int) string { return fmt.Sprintf("bench-%d-of-%d.txt", shard, shards) }

// ErrNoResults is returned for a file that holds no benchmark result.
var ErrNoResults = errors.New("no benchmark results found")

// ReadFiles reads and pools the named files. "-" is stdin, and a folder stands
// for the [FileName] or the shards in it. A file with nothing in it is an error.
// With any error, the set holds what was read before it.
func ReadFiles(stdin io.Reader, paths ...string) (*Set, error) {
	set := newSet()
	var seen []os.FileInfo
files:
	for _, path := range withinFolders(paths) {
		if info, err := os.Stat(path); err == nil {
			for _, other := range seen {
				if os.SameFile(info, other) {
					set.warn(path, "given twice, and read once")
					continue files
				}
			}
			seen = append(seen, info)
		}
		r, name, err := textfile.Open(path, stdin, MaxFileBytes)
		if err != nil {
			return set, err
		}
		if err := errors.Join(set.read(r, name), r.Close()); err != nil {
			return set, err
		}
	}
	for _, missing := range set.MissingShards() {
		set.warn(set.Source(), "%s", missing)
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
		if _, err := os.Stat(filepath.Join(path, FileName)); err == nil || len(names) == 0 {
			names = append(names, FileName)
		}
		for _, name := range names {
			files = append(files, filepath.Join(path, name))
		}
	}
	return files
}

// Read reads results from r, which messages call name.
func Read(r io.Reader, name string) (*Set, error) {
	set := newSet()
	return set, set.read(r, name)
}

func newSet() *Set {
	return &Set{Units: map[string]Unit{}, index: map[identity]*Benchmark{}, noteIndex: map[identity]*seriesNotes{}}
}

func (s *Set) read(r io.Reader, name string) error {
	s.Files = append(s.Files, name)
	p := newParser(s, name)
	events := jsonEvents{parser: p, partial: map[string][]byte{}}
	if err := textfile.EachLine(r, name, MaxFileBytes, events.line); err != nil {
		return err
	}
	if err := events.flush(); err != nil {
		return err
	}
	p.giveUpWaiting()
	if p.results == 0 && p.run == nil {
		return fmt.Errorf("%s: %w", name, ErrNoResults)
	}
	return nil
}
