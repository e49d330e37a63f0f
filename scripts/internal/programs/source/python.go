package source

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	pythonName = regexp.MustCompile(`^(python|pypy)[\d.]*(\.exe)?$`)
	// importStatement has what follows "from", if anything, and then what follows "import".
	importStatement = regexp.MustCompile(`(?m)(?:^\x{FEFF}?|[;:])[ \t]*(?:from[ \t]+([\pL\d_.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|(?:\\\r?\n|[^\n;#])*)`)
	dottedName      = regexp.MustCompile(`[\pL_][\pL\d_.]*`)
	importByName    = regexp.MustCompile(`import_module|__import__`)
	// computedImport has any packages that come before the part of a name which is worked out.
	computedImport = regexp.MustCompile(`(?:import_module|__import__)\(\s*(?:f?["']\.*((?:\w+\.)*)\w*(?:[{%]|["']\s*\+)|[^"'\s])`)
	changesPath    = regexp.MustCompile(`sys\.path\b|addsitedir`)
	quotedName     = regexp.MustCompile(`["']\.*([\pL_][\pL\d_.]*)["']`)
)

// scanImports finds what a Python file imports, within its functions too.
func (f *finder) scanImports(path, text string) {
	for _, statement := range importStatement.FindAllStringSubmatch(text, -1) {
		from := strings.TrimLeft(statement[1], ".")
		dots := len(statement[1]) - len(from)
		// What is imported from a package may be a module of it.
		for _, name := range append(dottedName.FindAllString(statement[2], -1), "") {
			module := strings.Trim(from+"."+name, ".")
			if dots == 0 {
				f.addModule(module)
				continue
			}
			for _, file := range filesOf(module) {
				f.addFiles(filepath.Join(path, strings.Repeat("../", dots), file))
			}
		}
	}
	if importByName.MatchString(text) {
		for _, name := range quotedName.FindAllStringSubmatch(text, -1) {
			f.addModule(name[1])
		}
	}
	for _, computed := range computedImport.FindAllStringSubmatch(text, -1) {
		f.addName(strings.ReplaceAll(computed[1], ".", "/") + "*.py")
	}
	if changesPath.MatchString(text) {
		f.pathChanged = true
		for _, name := range quotedName.FindAllStringSubmatch(text, -1) {
			if folder := os.Getenv(name[1]); folder != "" {
				f.addFolder(folder)
			}
		}
	}
}

// addModule takes the name of a module in Python's dotted form.
func (f *finder) addModule(module string) {
	top, _, _ := strings.Cut(module, ".")
	if top == "" {
		return
	}
	if f.isNew("package", top) {
		f.unlocated = append(f.unlocated, top)
	}
	for _, file := range filesOf(module) {
		f.addName(file)
	}
}

// filesOf names the files that a module may be in, and those of the packages on the way to it.
func filesOf(module string) (files []string) {
	for parts := strings.Split(module, "."); len(parts) > 0; parts = parts[:len(parts)-1] {
		path := filepath.Join(parts...)
		files = append(files, path+".py", filepath.Join(path, "__init__.py"))
	}
	return files
}

// locate prints the folder that holds each module of its arguments, but for the standard library's, or else
// "?" and its name. It imports none of them.
const locate = `import sys
sys.path[:] = [p for p in sys.path if p]
import importlib.util, os
for name in sys.argv[1:]:
    spec = name not in sys.modules and importlib.util.find_spec(name)
    if spec is None:
        sys.stdout.buffer.write(os.fsencode("?" + name + "\n"))
    for path in spec and (spec.submodule_search_locations or spec.has_location and [spec.origin]) or []:
        if not (path + os.sep).startswith(os.path.dirname(os.__file__) + os.sep):
            sys.stdout.buffer.write(os.fsencode(os.path.dirname(path)) + b"\n")`

// locateModules asks a command's interpreter where it finds the modules that it has not been asked about,
// as it knows of projects that are installed to be edited in place. It reports whether that led to more files.
func (f *finder) locateModules() bool {
	names := f.unlocated
	f.unlocated = nil
	if f.interpreter == "" || len(names) == 0 {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	out, _ := exec.CommandContext(ctx, f.interpreter, slices.Concat([]string{"-B", "-c", locate}, names)...).Output() // Python 2 cannot say
	before := len(f.files)
	for line := range strings.Lines(string(out)) {
		if text, missing := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "?"); !missing {
			f.addFolder(text)
		} else if f.pathChanged {
			f.lookBelow(text)
		}
	}
	return len(f.files) > before
}

// lookBelow looks two folders down for a module that is in none of the known ones, as
// the code has added a folder to sys.path whose name it works out.
func (f *finder) lookBelow(module string) {
	glob := func(below string) (holders []string) {
		for _, folder := range f.folders {
			for _, file := range []string{module + ".py", module + "/*.py"} {
				found, _ := fs.Glob(os.DirFS(folder), below+file) // the pattern is well formed
				for _, path := range found {
					holders = append(holders, filepath.Join(folder, path, strings.Repeat("../", 1+strings.Count(file, "/"))))
				}
			}
		}
		return holders
	}
	if len(glob("")) == 0 {
		for _, folder := range append(glob("*/"), glob("*/*/")...) {
			f.addFolder(folder)
		}
	}
}
