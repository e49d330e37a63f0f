// Package source finds the files that a user's program is made of, so that samples from
// before and after an edit are not taken for those of one program.
package source

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Files are the paths of a program's own files: first its script or executable.
type Files []string

// codeExtensions keep a log or a data file in a command from being taken for a part of the program.
var codeExtensions = strings.Fields(".py .js .mjs .ts .rb .pl .php .lua .jl .r .sh .bat .ps1 .jar .java .class .kt .go .hs .rkt .scm .lisp .dll .exe")

// Limits on the search for what a script imports.
const (
	mostFiles       = 200
	mostScriptBytes = 1 << 20
)

// Placeholder matches a place for a value in a command, such as {depth}.
var Placeholder = regexp.MustCompile(`\{\w+\}`)

var identifier = regexp.MustCompile(`\w+`)

// Of returns the files that the words of a command name, and those beside them that they mention.
func Of(words []string) (files Files) {
	for i, word := range words[1:] {
		if slices.Contains(codeExtensions, strings.ToLower(filepath.Ext(word))) {
			named, _ := filepath.Glob(Placeholder.ReplaceAllString(word, "*")) // a bad pattern names no file
			files.add(append(named, word)...)
		} else if i == 0 && filepath.Ext(word) == "" {
			files.add(word)
		}
		files.add(word+".class", word+".py") // as in "java Main" and "python -m agent"
	}
	// An interpreter is not the user's own, and may differ between the nodes of a cluster.
	if executable, err := exec.LookPath(words[0]); err == nil && (len(files) == 0 || !filepath.IsAbs(executable)) {
		files.add(executable)
	}
	for i := 0; i < len(files); i++ {
		files.addMentioned(files[i])
	}
	return files
}

func (f *Files) add(paths ...string) {
	for _, path := range paths {
		path = filepath.Clean(path)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && len(*f) < mostFiles && !slices.Contains(*f, path) {
			*f = append(*f, path)
		}
	}
}

// addMentioned finds imports in any language: the neighbours of a file, of the same kind,
// whose names it holds.
func (f *Files) addMentioned(path string) {
	extension := filepath.Ext(path)
	if info, err := os.Stat(path); err != nil || extension == "" || info.Size() > mostScriptBytes {
		return
	}
	text, _ := os.ReadFile(path) // one that cannot be read mentions nothing
	words := map[string]bool{}
	for _, word := range identifier.FindAll(text, -1) {
		words[string(word)+extension] = true
	}
	neighbours, _ := os.ReadDir(filepath.Dir(path))
	for _, neighbour := range neighbours {
		if words[neighbour.Name()] {
			f.add(filepath.Join(filepath.Dir(path), neighbour.Name()))
		}
	}
}

// Name is a short name for the program, or empty if it has no file.
func (f Files) Name() string {
	if len(f) == 0 {
		return ""
	}
	return filepath.Base(f[0])
}

// Digest changes with the content of any of the files.
func (f Files) Digest() string {
	digest := sha256.New()
	for _, path := range f {
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(digest, file) // what cannot be read cannot be run either
			_ = file.Close()
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:4])
}

// ChangedSince reports whether any of the files was written after a moment.
func (f Files) ChangedSince(moment time.Time) bool {
	return slices.ContainsFunc(f, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.ModTime().Truncate(time.Second).After(moment)
	})
}
