package machine

import (
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
)

func cpuName() string { return cpuNameIn(os.DirFS("/")) }
func memory() int64   { return memoryIn(os.DirFS("/")) }

// field returns the value on the first "key: value" line of a file, or "".
func field(root fs.FS, file, key string) string {
	text, _ := fs.ReadFile(root, file) // a missing file has no such line
	for line := range strings.Lines(string(text)) {
		if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == key {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func cpuNameIn(root fs.FS) string {
	name := field(root, "proc/cpuinfo", "model name")
	if part := field(root, "proc/cpuinfo", "CPU part"); name == "" && part != "" {
		// Most ARM machines have no name, but two of them must not pass for one.
		return "ARM implementer " + field(root, "proc/cpuinfo", "CPU implementer") + " part " + part
	}
	return name
}

// memoryIn returns the least of the machine's memory and the limits of every
// cgroup that this process is in or under.
func memoryIn(root fs.FS) int64 {
	kib, _ := strconv.ParseInt(strings.TrimSuffix(field(root, "proc/meminfo", "MemTotal"), " kB"), 10, 64)
	least := kib << 10
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		parts := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(parts) < 3 || parts[1] != "" && !strings.Contains(parts[1], "memory") {
			continue
		}
		mount, file := "sys/fs/cgroup", "memory.max"
		if parts[1] != "" {
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		}
		for group := path.Join("/", parts[2]); ; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join(mount, group, file))
			if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil && (least == 0 || limit < least) {
				least = limit
			}
			if group == "/" {
				break
			}
		}
	}
	return least
}
