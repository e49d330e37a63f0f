package source

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// codeExtensions tell a part of the program from a log in a command.
var codeExtensions = strings.Fields(".py .js .mjs .ts .rb .pl .php .lua .jl .r .sh .bat .ps1 .jar .java .class .kt .go .hs .rkt .scm .lisp .dll .exe")

func isCode(path string) bool {
	return slices.Contains(codeExtensions, strings.ToLower(filepath.Ext(path)))
}

// Placeholder matches a place for a value in a command, such as {depth}.
var Placeholder = regexp.MustCompile(`\{\w+\}`)

// finder follows what a program's files name. The digest is needed before the first search, and a
// search may import or open a file only deep in its tree, so this reads the code as well. It would
// rather take a file too many than miss one.
type finder struct {
	files Files
	// Every name is looked for in every folder, since any line may put the two together. A name
	// is a pattern for a file or a folder.
	folders, names []string
	// unlocated are the Python packages that the interpreter has not yet been asked about.
	unlocated []string
	// interpreter is the Python that a command names, if any.
	interpreter string
	// pathChanged says that some code adds to the folders that Python imports from.
	pathChanged bool

	// seen keeps the lists free of repeats, and scanned counts the files that have been read.
	seen    map[[2]string]bool
	scanned int
}

func newFinder(folders []string) *finder {
	f := &finder{seen: map[[2]string]bool{}}
	for _, folder := range folders {
		f.addFolder(folder)
	}
	return f
}

// Of returns the files that the words of a command name, and all that those import or read.
func Of(words []string) Files {
	f := newFinder(append([]string{"."}, filepath.SplitList(os.Getenv("PYTHONPATH"))...))
	for i, word := range words[1:] {
		if isCode(word) {
			named, _ := filepath.Glob(Placeholder.ReplaceAllString(word, "*")) // a bad pattern names no file
			f.addFiles(append(named, word)...)
		} else if i == 0 && filepath.Ext(word) == "" {
			f.addFiles(word)
		}
		f.addFiles(word+".class", word+".py") // as in "java Main"
	}
	f.scanCommand(words, false)
	f.locateModules()
	// An interpreter is not the user's own, and may differ between the nodes of a cluster.
	if executable, err := exec.LookPath(words[0]); err == nil && (len(f.files) == 0 || !filepath.IsAbs(executable)) {
		f.addFiles(executable)
	}
	f.scanCommand(words, true)
	f.scanFiles()
	for f.locateModules() {
		f.scanFiles()
	}
	return f.files
}

// OfLoaded returns the files that Python has imported or read for a program, and all that those
// may import or read later. importPath has the user's folders in sys.path.
func OfLoaded(loaded, importPath []string) Files {
	f := newFinder(importPath)
	f.addFiles(loaded...)
	f.scanFiles()
	return f.files
}

// isNew reports whether a thing of some kind is met for the first time.
func (f *finder) isNew(kind, thing string) bool {
	key := [2]string{kind, thing}
	met := f.seen[key]
	f.seen[key] = true
	return !met
}

func (f *finder) addFiles(paths ...string) {
	for _, path := range paths {
		if path, err := filepath.Abs(path); err == nil && isFile(path) && f.isNew("file", path) {
			f.files = append(f.files, path)
		}
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (f *finder) addFolder(path string) {
	path, _ = filepath.Abs(path) // it is then empty, and no folder
	if resolved, err := filepath.EvalSymlinks(path); err != nil || isInstalled(path) || !f.isNew("folder", resolved) {
		return
	}
	f.folders = append(f.folders, path)
	for _, name := range f.names {
		f.lookIn(path, name)
	}
}

var installed = regexp.MustCompile(`^/(proc|sys|etc|dev/fd)(/|$)|^/dev/std|^/(usr/)?(s?bin|lib)?$|[/\\](site|dist)-packages([/\\]|$)`)

// isInstalled tells what belongs to the machine, and not to the user's program.
func isInstalled(path string) bool { return installed.MatchString(path) }

func (f *finder) addName(name string) {
	// "." and ".." would lead to every folder above.
	if strings.Trim(name, `./\`) == "" || !f.isNew("name", name) {
		return
	}
	f.names = append(f.names, name)
	for _, folder := range f.folders {
		f.lookIn(folder, name)
	}
}

func (f *finder) lookIn(folder, name string) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	paths := []string{name}
	if pattern := filepath.Base(name); strings.Contains(pattern, "*") {
		listed, _ := os.ReadDir(filepath.Dir(name)) // most often there is no such folder
		for _, entry := range listed {
			if matches, _ := filepath.Match(pattern, entry.Name()); matches {
				paths = append(paths, filepath.Join(filepath.Dir(name), entry.Name()))
			}
		}
	}
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case err != nil || isInstalled(path):
		case info.IsDir():
			f.addFolder(path)
		default:
			f.addFiles(path)
		}
	}
}
