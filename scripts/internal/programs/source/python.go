package source

import (
	"context"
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
	quotedName      = regexp.MustCompile(`["']\.*([\pL_][\pL\d_.]*)["']`)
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

// locate prints the folder that holds each module of its arguments, but for the standard library's. It imports none of them.
const locate = `import sys
sys.path[:] = [p for p in sys.path if p]
import importlib.util, os
for name in sys.argv[1:]:
    spec = name not in sys.modules and importlib.util.find_spec(name)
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
	for folder := range strings.Lines(string(out)) {
		f.addFolder(strings.TrimSuffix(folder, "\n"))
	}
	return len(f.files) > before
}
