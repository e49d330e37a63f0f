package process

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
)

// ConfineCommand is the argument with which this program must run [Confine].
const ConfineCommand = "confine"

// cellVariable hands a [cell] to the process that is to enter it.
const cellVariable = "PLYBENCH_CELL"

// cell is a program that is to be confined to its working folder, and what else it may read.
type cell struct {
	Path           string
	Args, Readable []string
}

// confine has cmd start this program, which gives up its rights and then becomes that of cmd.
// Nothing of the user's environment goes with it.
func confine(cmd *exec.Cmd, readable []string) error {
	self, err := Self(ConfineCommand)
	order, _ := json.Marshal(cell{cmd.Path, cmd.Args, append(slices.Clip(readable), cmd.Path)}) // plain strings
	cmd.Path, cmd.Args = self.Path, self.Args
	cmd.Env = []string{cellVariable + "=" + string(order), "PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + cmd.Dir, "TMPDIR=" + cmd.Dir}
	return err
}

// InstalledIn returns the folders of programs and libraries under a prefix such as /usr. The
// prefix as a whole may hold the user's own files too, as that of a virtual environment can.
func InstalledIn(prefix string) (folders []string) {
	for _, name := range []string{"bin", "lib", "lib64", "libexec", "include"} {
		folders = append(folders, filepath.Join(prefix, name))
	}
	return folders
}
