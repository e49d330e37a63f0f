// Package machine describes the computer and the build that are measuring.
package machine

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/mem"
)

// commit is set by the Makefile, for builds in which Go records none.
var commit string

// Identity is what must be the same for two times to be compared.
type Identity struct{ OS, Arch, CPU string }

func (m Identity) String() string {
	name := cmp.Or(m.CPU, "an unnamed CPU")
	if m.OS != "" {
		name += " (" + m.OS + "/" + m.Arch + ")"
	}
	return name
}

// This returns the machine as "go test" would name it.
var This = sync.OnceValue(func() Identity {
	return Identity{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: strings.Join(strings.Fields(cpuName()), " ")}
})

// Commit names the source that this program was built from, or is "unknown".
func Commit() string {
	info, ok := debug.ReadBuildInfo()
	if commit != "" || !ok {
		return cmp.Or(commit, "unknown")
	}
	var revision, dirty string
	for _, s := range info.Settings {
		if s.Key == "vcs.revision" {
			revision = s.Value[:min(12, len(s.Value))]
		} else if s.Key == "vcs.modified" && s.Value == "true" {
			dirty = "-dirty"
		}
	}
	switch version := info.Main.Version; {
	case revision != "":
		return revision + dirty
	case version != "" && version != "(devel)":
		return version // installed as a module, whose version ends in the commit
	}
	return "unknown"
}

// unknownMemory stands in where the system will not say how much it has.
const unknownMemory = 4 << 30

// Memory returns the bytes that this process's machine or container allows.
var Memory = sync.OnceValue(func() int64 {
	bytes := uint64(unknownMemory)
	if installed, err := mem.VirtualMemory(); err == nil {
		bytes = installed.Total
	}
	if allowed, err := memlimit.FromCgroup(); err == nil {
		bytes = min(bytes, allowed)
	}
	return int64(bytes)
})
