package hotspot

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/pprof/profile"

	"github.com/plybench/plybench/scripts/internal/atomicfile"
	"github.com/plybench/plybench/scripts/internal/textfile"
)

// CPUFile is how the name of a CPU profile ends.
const CPUFile = "cpu.pprof"

// maxFileBytes is far above any profile of a search.
const maxFileBytes = 64 << 20

// Save writes the profiles, their summary and the flame graph into dir, with prefix
// before each name.
func (c Capture) Save(dir, prefix string, s *Summary) error {
	for _, m := range slices.Concat(c.CPU.Mapping, c.Allocations.Mapping) {
		m.File = filepath.Base(m.File) // a profile gets shared, and needs no path to be read
	}
	var cpu, allocations bytes.Buffer
	err := errors.Join(c.CPU.Write(&cpu), c.Allocations.Write(&allocations))
	for name, data := range map[string][]byte{CPUFile: cpu.Bytes(), "alloc.pprof": allocations.Bytes(), "hotspots.txt": fmt.Appendf(nil, "%s\n%s\n", s, c.Allocated())} {
		if err == nil {
			err = atomicfile.Write(filepath.Join(dir, prefix+name), data)
		}
	}
	if err != nil {
		return err
	}
	return s.SaveFlame(dir, prefix)
}

// SaveFlame writes the flame graph into dir.
func (s *Summary) SaveFlame(dir, prefix string) error {
	return atomicfile.Write(filepath.Join(dir, prefix+"flame.svg"), s.Flame().SVG())
}

// Find lists the CPU profiles in dir.
func Find(dir string) []string {
	names, _ := fs.Glob(os.DirFS(dir), "*"+CPUFile) // the pattern is well formed
	for i, name := range names {
		names[i] = filepath.Join(dir, name)
	}
	return names
}

// Load reads a CPU profile, or the only one in a folder.
func Load(path string) (*profile.Profile, *Summary, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		found := Find(path)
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
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, nil, fmt.Errorf("%s is not a pprof file: %w", path, err)
	}
	s, err := Summarise(p, path)
	return p, s, err
}
