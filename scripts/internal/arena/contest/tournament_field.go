package contest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// mostEntrants is as many as can play a round robin within [MostGames].
const mostEntrants = 450

// Entry is an entrant as it was named.
type Entry struct {
	runner.Spec
	// Challenger marks, in a gauntlet, those who play all the others and not each other.
	Challenger bool
	// Problem is why a submission has no player.
	Problem error
}

// Field says who is to play.
type Field struct {
	// Names are players, and folders of submissions as DIR[:Class][,depth=D].
	Names []string
	// Gauntlet makes challengers of those that the first name stands for.
	Gauntlet bool
	// Depth is that of a Python player which is given none, and BestTime the time of "best".
	Depth    int
	BestTime time.Duration
}

// Read returns the entrants, and tells of what was passed over in a folder.
func (f Field) Read() (entries []Entry, warnings []string, err error) {
	for i, text := range f.Names {
		var named []Entry
		if dir, rest, isFolder := cutFolder(text); isFolder {
			named, err = submissions(dir, rest, &warnings)
		} else {
			named = make([]Entry, 1)
			named[0].Spec, err = programs.ParsePlayer(text, f.BestTime)
		}
		if err != nil {
			return nil, nil, err
		}
		for _, e := range named {
			if slices.ContainsFunc(entries, func(other Entry) bool { return other.Name == e.Name }) {
				return nil, nil, fmt.Errorf("two entrants are called %.60q; give one another name=", e.Name)
			}
			if len(entries) == mostEntrants {
				return nil, nil, fmt.Errorf("a tournament has at most %d entrants", mostEntrants)
			}
			if e.Kind.Depth > 0 {
				e.Depth = cmp.Or(e.Depth, f.Depth)
			}
			e.Challenger = f.Gauntlet && i == 0
			entries = append(entries, e)
		}
	}
	return entries, warnings, nil
}

// cutFolder takes the longest start of text that names a folder of submissions, so that its name may have a comma.
func cutFolder(text string) (dir, rest string, found bool) {
	for end := len(text); end > 0 && !programs.StartsWithPlayer(text); end = strings.LastIndexAny(text[:end], ",:") {
		if info, err := os.Stat(text[:end]); err == nil {
			return text[:end], text[end:], info.IsDir() && !programs.IsProject(text[:end])
		}
	}
	return "", "", false
}

const (
	playerFile = "player.py"
	courseFile = "konane.py"
)

// submissions makes an entry of each subfolder, with the class and the settings in rest.
// A folder that has a player's file itself is one submission.
func submissions(dir, rest string, warnings *[]string) (entries []Entry, err error) {
	model, err := programs.ReadPlayer(playerFile + rest)
	if err != nil {
		return nil, fmt.Errorf("%s: each submission is the %w", dir, err)
	}
	entryOf := func(name, folder string) Entry {
		e := Entry{Spec: model}
		e.Name = human.Printable(name)
		e.Program, e.Problem = playerIn(folder)
		e.Program += strings.TrimPrefix(model.Program, playerFile) // any class
		if programs.IsProject(folder) {
			e.Spec, e.Problem = programs.ReadPlayer(folder + string(filepath.Separator) + rest) // with which it is no player's word
			e.Name = human.Printable(name)
		}
		return e
	}
	named := strings.Contains(","+strings.TrimLeft(rest, ",:"), ",name=")
	listed, err := os.ReadDir(dir)
	var loose []string
	for _, item := range listed {
		folder := filepath.Join(dir, item.Name())
		info, errLink := os.Stat(folder)
		switch {
		case isClutter(item.Name()):
		case errLink != nil || info.IsDir():
			entries = append(entries, entryOf(item.Name(), folder))
		default:
			loose = append(loose, item.Name())
		}
	}
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Problem == nil }) {
		whole, _ := filepath.Abs(dir) // only for its last part
		if alone := entryOf(filepath.Base(whole), dir); alone.Problem == nil {
			if named {
				alone.Name = model.Name
			}
			return []Entry{alone}, nil
		}
	}
	switch {
	case err != nil:
		return nil, err
	case len(entries) == 0:
		return nil, fmt.Errorf("%s has no submissions: each is a subfolder with a %s in it", dir, playerFile)
	case named:
		return nil, fmt.Errorf("%s: submissions go by the names of their folders, so name= does not apply", dir)
	case len(loose) > 0:
		*warnings = append(*warnings, fmt.Sprintf("%s: only a subfolder is a submission, so this leaves out %.200s", dir, human.Printable(human.List(loose))))
	}
	return entries, nil
}

// isClutter knows what archivers, editors and Python leave in a folder.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "__pycache__"
}

// playerIn finds a submission's player.py, perhaps within the folders that unzipping makes,
// or else its only Python file besides the course's.
func playerIn(folder string) (string, error) {
	if _, err := os.ReadDir(folder); err != nil {
		return "", err
	}
	var others []string
	for _, pattern := range []string{"*", "*/*", "*/*/*"} {
		files, _ := fs.Glob(os.DirFS(folder), pattern+".[pP][yY]") // the pattern is well formed
		var players []string
		for _, file := range files {
			switch name := strings.ToLower(path.Base(file)); {
			case name == courseFile || slices.ContainsFunc(strings.Split(file, "/"), isClutter):
			case name == playerFile:
				players = append(players, file)
			default:
				others = append(others, file)
			}
		}
		if len(players) > 1 {
			return "", fmt.Errorf("it has more than one %s: %.200s", playerFile, human.List(players))
		}
		if len(players) == 1 {
			return filepath.Join(folder, players[0]), nil
		}
	}
	switch len(others) {
	case 0:
		return "", errors.New("it has no " + playerFile)
	case 1:
		return filepath.Join(folder, others[0]), nil
	}
	return "", fmt.Errorf("it has no %s, but %.200s", playerFile, human.List(others))
}
