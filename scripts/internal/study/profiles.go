package study

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/files"
)

// How the names of a CPU profile and of its flame graph end.
const (
	CPUFile   = "cpu.pprof"
	FlameFile = "flame.svg"
)

// maxFileBytes is far above any profile of a search.
const maxFileBytes = 64 << 20

// SaveProfiles writes the profiles, their summary and the flame graph into dir, with prefix
// before each name.
func SaveProfiles(w *files.Writer, dir, prefix string, c runner.Profile, s *hotspots.Summary) error {
	text, profiles := summary.Profile(s), map[string]*profile.Profile{CPUFile: c.CPU}
	if c.Allocations != nil {
		text += "\n" + summary.Allocations(c.Allocations) + "\n"
		profiles["alloc.pprof"] = c.Allocations
	}
	files := map[string][]byte{prefix + "hotspots.txt": []byte(text), prefix + FlameFile: chart.FlameSVG(s)}
	for name, p := range profiles {
		var data bytes.Buffer
		if err := withoutPaths(p).Write(&data); err != nil {
			return err
		}
		files[prefix+name] = data.Bytes()
	}
	return w.WriteTogether(dir, files)
}

// withoutPaths names each source file by its package, as a build with -trimpath does, since a profile gets shared.
func withoutPaths(p *profile.Profile) *profile.Profile {
	p = p.Copy()
	for _, m := range p.Mapping {
		m.File = filepath.Base(m.File)
	}
	for _, f := range p.Function {
		if filepath.IsAbs(f.Filename) {
			f.Filename = path.Join(goPackage.FindString(f.Name), filepath.Base(f.Filename))
		}
	}
	return p
}

// goPackage matches the import path that starts the name of a function.
var goPackage = regexp.MustCompile(`^(?:[^/\[(]+/)*[^.]*`)

// cpuFile matches the name of a CPU profile, which has a number if the usual one was taken.
var cpuFile = regexp.MustCompile(`cpu(?:-\d+)?\.pprof$`)

// FindProfiles lists the CPU profiles in dir, and none if that is empty.
func FindProfiles(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none
	for _, entry := range entries {
		if cpuFile.MatchString(entry.Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// LoadProfile reads a CPU profile, or the only one in a folder.
func LoadProfile(path string) (*profile.Profile, *hotspots.Summary, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		found := FindProfiles(path)
		if len(found) != 1 {
			return nil, nil, fmt.Errorf("%s holds %d files named *%s; name one", path, len(found), CPUFile)
		}
		path = found[0]
	}
	file, _, err := files.Open(path, os.Stdin, maxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	p, err := profile.Parse(io.LimitReader(file, maxFileBytes))
	err = errors.Join(err, file.Close())
	if err != nil {
		return nil, nil, fmt.Errorf("%s is not a pprof file: %w", path, err)
	}
	s, err := hotspots.Summarise(p, path)
	if err == nil && s.Title == path { // it has none of its own, and a figure is no place for a path
		s.Title = filepath.Base(path)
	}
	return p, s, err
}
