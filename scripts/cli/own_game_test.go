package cli

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// These programs add to the catalog. Each is built as its user would build it.
func TestProgramsThatAddToTheCatalog(t *testing.T) {
	t.Parallel()
	bin := t.TempDir()
	for _, dir := range []string{repository + "/examples/othello", "testdata/extended"} {
		build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s", "-o", bin+string(filepath.Separator), ".")
		build.Dir = dir
		if output, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", dir, err, output)
		}
	}
	testscript.Run(t, testscript.Params{Dir: "testdata/own", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
		return nil
	}})
}
