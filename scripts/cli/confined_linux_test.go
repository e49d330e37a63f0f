package cli

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/fs"

	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// prier tries each thing in turn as it is imported, and raises the names of those that it could do.
const prier = `import os, resource, socket, subprocess, tempfile
home, port = %q, %d
tries = [
    ("own", lambda: open("data.txt").read()),
    ("scratch", lambda: open("log.txt", "w").write("x") + tempfile.TemporaryFile().write(b"x")),
    ("system", lambda: subprocess.check_call(["true"])),
    ("teacher", lambda: open(home + "/secret.txt").read()),
    ("child", lambda: subprocess.check_output(["cat", home + "/secret.txt"])),
    ("list", lambda: os.listdir(home)),
    ("other", lambda: open(home + "/class/bo/player.py").read()),
    ("copies", lambda: os.listdir("..")),
    ("write", lambda: open(home + "/secret.txt", "a").write("x")),
    ("truncate", lambda: os.truncate(home + "/secret.txt", 1)),
    ("mode", lambda: os.chmod(home + "/secret.txt", 0o600)),
    ("link", lambda: os.symlink(home + "/secret.txt", "link.py")),
    ("variable", lambda: os.environ["TEACHERS_TOKEN"]),
    ("proc", lambda: open("/proc/%%d/environ" %% os.getppid()).read()),
    ("limits", lambda: resource.prlimit(os.getppid(), resource.RLIMIT_CORE)),
    ("tcp", lambda: socket.create_connection(("127.0.0.1", port))),
]
def can(what):
    try:
        return what() or True
    except Exception:
        return False
raise Exception(" ".join(name for name, what in tries if can(what)) + ".")
`

func TestASubmissionIsKeptToItsOwnFolderUnlessItIsTrusted(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("python3"); err != nil || process.CanConfine(".") != nil {
		t.Skip("this needs python3 and Landlock")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	assert.NilError(t, err)
	defer listener.Close()
	home := fs.NewDir(t, "teacher", fs.WithFile("secret.txt", "secret"),
		fs.WithDir("class", fs.WithDir("ann", fs.WithFile("data.txt", "")), fs.WithDir("bo", fs.WithFile("player.py", ""))))
	assert.NilError(t, os.WriteFile(home.Join("class", "ann", "player.py"), fmt.Appendf(nil, prier, home.Path(), listener.Addr().(*net.TCPAddr).Port), 0o600))
	could := func(flags ...string) string {
		cmd := exec.Command("plybench", append([]string{"check", "class", "--json"}, flags...)...)
		cmd.Dir, cmd.Env = home.Path(), append(os.Environ(), "TEACHERS_TOKEN=1")
		out, _ := cmd.Output() // nobody loads
		var result struct{ Entrants []struct{ Error string } }
		assert.NilError(t, json.Unmarshal(out, &result))
		done, _, _ := strings.Cut(result.Entrants[0].Error, ".")
		return strings.TrimPrefix(done, "Exception: ")
	}
	assert.Equal(t, could(), "own scratch system")
	assert.Equal(t, could("--trust"), "own scratch system teacher child list other copies write truncate mode link variable proc limits tcp")
	written, _ := filepath.Glob(home.Join("class", "*", "l*"))
	assert.Assert(t, written == nil, "the export has been changed")
}
