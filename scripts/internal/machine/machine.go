// Package machine describes the computer and the build that are measuring.
package machine

import (
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/record"
)

// commit is set by the Makefile, for builds in which Go records none.
var commit string

// This returns the machine as "go test" would name it.
func This() record.Machine {
	return record.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: strings.Join(strings.Fields(cpuName()), " ")}
}

// Preamble returns the first lines of a run that starts here and now.
func Preamble(settings record.Settings, remark string) string {
	run := record.Run{
		Format: record.Format, Commit: Commit(), Go: runtime.Version(), Started: time.Now().UTC().Truncate(time.Second),
		Cores: runtime.NumCPU(), Memory: memory(), Settings: settings, Remark: remark,
	}
	return record.Header(This()) + record.Lines(record.Note{Run: &run})
}

// Commit names the source that this program was built from, or is "unknown".
func Commit() string {
	info, ok := debug.ReadBuildInfo()
	if commit != "" {
		return commit
	}
	if !ok {
		return "unknown"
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
func Memory() int64 {
	if bytes := memory(); bytes > 0 {
		return bytes
	}
	return unknownMemory
}
