package promises

import (
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
	"gotest.tools/v3/assert"
)

const (
	module       = "github.com/plybench/plybench"
	exportSuffix = ".export"
)

func TestTheGoAPIIsCompatible(t *testing.T) {
	now := &apidiff.Module{Path: module, Packages: publicPackages(t, repository)}
	for _, folder := range glob(t, "testdata", "*", apiFolder) {
		for _, change := range apidiff.ModuleChanges(readAPI(t, folder), now).Changes {
			if !change.Compatible {
				t.Errorf("%s: %s", folder, change.Message)
			}
		}
	}
}

// publicPackages returns the packages of a source tree that another module can import.
func publicPackages(t *testing.T, tree string) (public []*types.Package) {
	t.Helper()
	var paths []string
	for _, p := range load(t, tree, packages.NeedName|packages.NeedFiles, "./...") {
		if p.Name != "main" && len(p.GoFiles) > 0 && !slices.Contains(strings.Split(p.PkgPath, "/"), "internal") {
			paths = append(paths, p.PkgPath)
		}
		for _, file := range p.GoFiles {
			read(t, file) // go test keeps a pass only until a file that the test has read changes
		}
	}
	for _, p := range load(t, tree, packages.NeedName|packages.NeedTypes, paths...) {
		public = append(public, p.Types)
	}
	return public
}

func load(t *testing.T, tree string, mode packages.LoadMode, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Context: t.Context(), Dir: tree, Mode: mode, BuildFlags: []string{"-buildvcs=false"}}, patterns...)
	assert.NilError(t, err)
	assert.Equal(t, packages.PrintErrors(loaded), 0)
	return loaded
}

func writeAPI(t *testing.T, tree, folder string) {
	t.Helper()
	for _, p := range publicPackages(t, tree) {
		var export strings.Builder
		// An empty set of files leaves out where each name is declared, and so the paths of the machine.
		assert.NilError(t, gcexportdata.Write(&export, token.NewFileSet(), p))
		write(t, filepath.Join(folder, strings.TrimPrefix(p.Path(), module)+exportSuffix), export.String())
	}
}

func readAPI(t *testing.T, folder string) *apidiff.Module {
	t.Helper()
	api := &apidiff.Module{Path: module}
	assert.NilError(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		name, isExport := strings.CutSuffix(path, exportSuffix)
		if err != nil || !isExport {
			return err
		}
		export := strings.NewReader(read(t, filepath.Join(folder, path)))
		p, err := gcexportdata.Read(export, token.NewFileSet(), map[string]*types.Package{}, module+"/"+name)
		api.Packages = append(api.Packages, p)
		return err
	}))
	assert.Assert(t, len(api.Packages) > 0, "%s holds no package", folder)
	return api
}
