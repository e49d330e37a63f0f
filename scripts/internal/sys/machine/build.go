package machine

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"
	"sync"
)

// Build is [Commit] and, where that does not pin down the source, a digest of this program.
var Build = sync.OnceValue(func() string {
	name := Commit()
	if name != "unknown" && !strings.HasSuffix(name, "dirty") {
		return name
	}
	path, _ := os.Executable()
	program, err := os.Open(path)
	if err != nil {
		return name
	}
	defer program.Close()
	digest := crc32.NewIEEE()
	_, _ = io.Copy(digest, program) // a part of it is digest enough
	return fmt.Sprintf("%s+%08x", name, digest.Sum32())
})
