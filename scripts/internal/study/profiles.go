package study

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/measure/profiler"
	"github.com/plybench/plybench/scripts/internal/render/flame"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/outfile"
	"github.com/plybench/plybench/scripts/internal/sys/textfile"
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
func SaveProfiles(dir, prefix string, c profiler.Capture, s *hotspots.Summary) error {
	text, profiles := summary.Profile(s), map[string]*profile.Profile{CPUFile: c.CPU}
	if c.Allocations != nil {
		text += "\n" + summary.Allocations(c.Allocations) + "\n"
		profiles["alloc.pprof"] = c.Allocations
	}
	for name, p := range profiles {
		for _, m := range p.Mapping {
			m.File = filepath.Base(m.File) // a profile gets shared, and needs no path to be read
		}
		var data bytes.Buffer
		if err := p.Write(&data); err != nil {
			return err
		}
		if err := outfile.Write(filepath.Join(dir, prefix+name), data.Bytes()); err != nil {
			return err
		}
	}
	if err := outfile.Write(filepath.Join(dir, prefix+"hotspots.txt"), []byte(text)); err != nil {
		return err
	}
	return SaveFlame(dir, prefix, s)
}

// SaveFlame writes the flame graph into dir.
func SaveFlame(dir, prefix string, s *hotspots.Summary) error {
	return outfile.Write(filepath.Join(dir, prefix+FlameFile), flame.Of(s).SVG())
}

// FindProfiles lists the CPU profiles in dir, and none if that is empty.
func FindProfiles(dir string) []string {
	names, _ := fs.Glob(os.DirFS(dir), "*"+CPUFile) // the pattern is well formed
	for i, name := range names {
		names[i] = filepath.Join(dir, name)
	}
	return names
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
	file, _, err := textfile.Open(path, os.Stdin, maxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	p, err := profile.Parse(io.LimitReader(file, maxFileBytes))
	err = errors.Join(err, file.Close())
	if err != nil {
		return nil, nil, fmt.Errorf("%s is not a pprof file: %w", path, err)
	}
	s, err := hotspots.Summarise(p, path)
	return p, s, err
}
