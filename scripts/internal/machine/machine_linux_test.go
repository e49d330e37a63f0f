package machine

import (
	"testing"
	"testing/fstest"
)

func TestMemoryIsTheTightestLimit(t *testing.T) {
	for want, files := range map[int64]map[string]string{
		8 << 30: {"proc/self/cgroup": "0::/job\n", "sys/fs/cgroup/job/memory.max": "max\n"},
		1000:    {"proc/self/cgroup": "0::/job/step\n", "sys/fs/cgroup/job/memory.max": "1000\n", "sys/fs/cgroup/job/step/memory.max": "5000\n"},
		2000:    {"proc/self/cgroup": "3:cpu:/x\n2:memory:/not/mounted\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "2000\n"},
	} {
		root := fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal:        8388608 kB\n")}}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := memoryIn(root); got != want {
			t.Errorf("%v: %d, want %d", files, got, want)
		}
	}
}
