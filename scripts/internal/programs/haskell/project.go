package haskell

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// The student's file, and the course's rules, within a project.
const aiFile, rulesFile = "src/AI.hs", "src/Fanorona.hs"

// IsProject reports whether a folder is laid out as the course's projects are.
func IsProject(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, aiFile))
	return err == nil
}

// nameAndSettings is what may follow the folder in a player.
var nameAndSettings = regexp.MustCompile(`(?s)^(:.*?)??(?:[,:](\w+=.*))?$`)

// read takes any folder or Haskell file, so that opening it can say why it is no project.
func read(text string) (s runner.Spec, settings string, ok bool) {
	path, rest := runner.CutPath(text)
	info, err := os.Stat(path)
	parts := nameAndSettings.FindStringSubmatch(rest)
	if err != nil || parts == nil || !info.IsDir() && filepath.Ext(path) != ".hs" {
		return s, "", false
	}
	return runner.Spec{Program: path + parts[1]}, parts[2], true
}

// module is a source file. Its path is within the project.
type module struct{ path, text string }

var importLine = regexp.MustCompile(`\bimport\s+(?:safe\s+)?(?:qualified\s+)?([A-Z][\w.']*)`)

// modulesOf returns AI.hs and all of the project that it imports. The rest needs libraries that GHC comes without.
func modulesOf(folder string) (all []module, err error) {
	paths := []string{aiFile, rulesFile}
	for i := 0; i < len(paths); i++ {
		text, err := os.ReadFile(filepath.Join(folder, paths[i]))
		switch {
		case err != nil && !errors.Is(err, fs.ErrPermission) && (paths[i] == aiFile || paths[i] == rulesFile):
			return nil, fmt.Errorf("%s is not FILE.py, nor the folder of an ANU Fanorona project, which has a %s and a %s", folder, aiFile, rulesFile)
		case errors.Is(err, fs.ErrNotExist): // it is a library's
			continue
		case err != nil:
			return nil, err
		}
		all = append(all, module{paths[i], string(text)})
		for _, found := range importLine.FindAllSubmatch(text, -1) {
			if path := "src/" + strings.ReplaceAll(string(found[1]), ".", "/") + ".hs"; !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return all, nil
}

var (
	commentOrString = regexp.MustCompile(`(?s:\{-.*?-\})|--.*|"(?:[^"\\\n]|\\.)*"`)
	// A clause such as "search COMP1130 _ = error ..." only matches the course, and is no use of it.
	uses1130 = regexp.MustCompile(`(?m)applyMove\s+COMP1130|\bCOMP1130\b[^=>\n]*$|WithLookahead.*\bCOMP1130\b`)
	asks1130 = regexp.MustCompile(`(?i)1130 rules:\s*yes`)
)

// customs returns the rules of the project's course: only in COMP1130 may a captor pass. The project has
// a setting for that, but students who kept out of the course's tournament have left it at "no".
func customs(program string) catalog.Setup {
	folder, _ := runner.CutPath(program)
	config, _ := os.ReadFile(filepath.Join(folder, "tournament_config.txt")) // not all have one
	modules, _ := modulesOf(folder)                                          // opening it says what is wrong
	mayPass := asks1130.Match(config) || slices.ContainsFunc(modules, func(m module) bool {
		return m.path != rulesFile && uses1130.MatchString(commentOrString.ReplaceAllString(m.text, ""))
	})
	return catalog.Setup{Game: courseGame, Switches: map[string]string{"ply": "step", "pass": strconv.FormatBool(mayPass)}}
}
