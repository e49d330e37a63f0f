package submissions

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"
	"go.yaml.in/yaml/v3"

	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// These match the start of a path in an export, and have the student's name and number.
var (
	// A text entry has no number of its own, and anonymous grading leaves out the name.
	canvasFile = regexp.MustCompile(`^(?:([\pL\pM\pN_]+?)_(?:LATE_)?(\d+)|(?:LATE_)?(anon_\w{5}))_(?:\d+_|(?:text|link)\.html$)`)
	// The file's own name follows, in a folder or not.
	moodleFile = regexp.MustCompile(`^([^/]+?)_(\d+)_assignsubmission_[a-z]+_?/?`)
)

const gradescopeIndex = "submission_metadata.yml"

// courseFiles are the rules that a course hands out. Any other file beside the submissions may be
// the teacher's own solution, so no student is given it.
var courseFiles = []string{"konane.py", "game_rules.py"}

// layout is an export, sorted by whose each file is.
type layout struct {
	// students are by a key of the export's own.
	students map[string]*Submission
	shared   []file
	leftOut  []string
}

// sortOut finds the students of an export, of which name is the last part of the path.
func sortOut(name string, all []file, zipped bool) (l layout, err error) {
	l.students = map[string]*Submission{}
	if inner, wrapper := unwrapped(all); wrapper != "" && (zipped || slices.ContainsFunc(inner, isFromSystem)) {
		return sortOut(wrapper, inner, false)
	}
	fromSystem := slices.ContainsFunc(all, isFromSystem)
	if i := slices.IndexFunc(all, func(f file) bool { return f.name == gradescopeIndex }); i >= 0 {
		if err := l.readGradescope(all[i]); err != nil {
			return l, fmt.Errorf("%s: %w", gradescopeIndex, err)
		}
	}
	var loose []file
	for _, f := range all {
		top, below, inFolder := strings.Cut(f.name, "/")
		switch m := systemPrefix(f.name); {
		case m != nil:
			l.give(m[2]+m[1], cmp.Or(m[1], m[len(m)-1]), m[2], f, f.name[len(m[0]):])
		case inFolder && top != ".." && top != "":
			l.give(top, top, "", f, below)
		case hasExtension(f.name, ".zip") && !inFolder && !fromSystem:
			l.give(top, stem(top), "", f, top)
		case slices.Contains(courseFiles, f.name):
			l.shared = append(l.shared, f)
		case isPython(f.name) || inFolder:
			loose = append(loose, f)
		}
	}
	hasCode := func(s *Submission) bool {
		return slices.ContainsFunc(s.files, func(f file) bool { return hasExtension(f.name, ".py", ".ipynb", ".hs", ".zip") })
	}
	switch {
	case fromSystem || slices.ContainsFunc(lo.Values(l.students), hasCode) && !importsAny(loose, lo.Keys(l.students)):
		l.leftOut = lo.Map(loose, func(f file, _ int) string { return f.name })
	case areApart(loose):
		clear(l.students)
		for _, f := range loose {
			l.give(f.name, stem(f.name), "", f, f.name)
		}
	case len(loose)+len(l.shared) > 0: // it is all one student's
		l.students, l.shared = map[string]*Submission{name: {Spec: runner.Spec{Name: name}, files: all}}, nil
	}
	return l, nil
}

func systemPrefix(name string) []string {
	if m := moodleFile.FindStringSubmatch(name); m != nil {
		return m
	}
	if strings.Contains(name, "/") {
		return nil
	}
	return canvasFile.FindStringSubmatch(name)
}

func isFromSystem(f file) bool { return f.name == gradescopeIndex || systemPrefix(f.name) != nil }

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// unwrapped returns an export's files without the one folder that all but the course's are in, and its name.
func unwrapped(all []file) (inner []file, wrapper string) {
	for _, f := range all {
		top, below, inFolder := strings.Cut(f.name, "/")
		if !slices.Contains(courseFiles, f.name) {
			if !inFolder || isFromSystem(f) || top == ".." || top != cmp.Or(wrapper, top) {
				return nil, ""
			}
			wrapper, f.name = top, below
		}
		if f.name != "" {
			inner = append(inner, f)
		}
	}
	return inner, wrapper
}

// give adds a file to a student's, under the name that it is to have in their folder.
func (l *layout) give(key, name, id string, f file, as string) {
	if l.students[key] == nil {
		l.students[key] = &Submission{Spec: runner.Spec{Name: name}, ID: id}
	}
	if f.name = as; as != "" {
		l.students[key].files = append(l.students[key].files, f)
	}
}

// areApart reports whether some files are the players of several students, and not the parts of one program.
func areApart(loose []file) bool {
	names := lo.Map(loose, func(f file, _ int) string { return stem(f.name) })
	return len(loose) > 1 && !slices.Contains(names, stem(playerFile)) && !importsAny(loose, names)
}

var importLine = regexp.MustCompile(`(?m)^\s*(?:from|import) +(\w+)`)

func importsAny(code []file, modules []string) bool {
	return slices.ContainsFunc(code, func(f file) bool {
		text, _ := f.text() // unpacking it will say why
		return slices.ContainsFunc(importLine.FindAllSubmatch(text, -1), func(m [][]byte) bool { return slices.Contains(modules, string(m[1])) })
	})
}

// readGradescope names the folders of that export, which has the students only in its index.
func (l *layout) readGradescope(index file) error {
	var byFolder map[string]struct {
		Submitters []struct {
			Name string `yaml:":name"`
			ID   string `yaml:":sid"`
		} `yaml:":submitters"`
	}
	text, err := index.text()
	if err == nil {
		err = yaml.Unmarshal(text, &byFolder)
	}
	for folder, entry := range byFolder {
		var names, ids []string
		for _, student := range entry.Submitters {
			names, ids = append(names, student.Name), append(ids, student.ID)
		}
		l.give(folder, cmp.Or(human.List(names), folder), strings.Join(ids, " "), file{}, "")
	}
	return err
}

// listed returns the students in the order of their names, with namesakes told apart.
func (l layout) listed() (all []*Submission) {
	count := lo.CountValuesBy(lo.Values(l.students), func(s *Submission) string { return s.Name })
	taken := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(l.students)) {
		s := l.students[key]
		if withID := fmt.Sprintf("%s (%s)", s.Name, s.ID); count[s.Name] > 1 {
			s.Name, taken[withID] = lo.Ternary(s.ID == "" || taken[withID], key, withID), true
		}
		s.Name, s.ID, all = human.Printable(s.Name), human.Printable(s.ID), append(all, s)
	}
	slices.SortStableFunc(all, func(a, b *Submission) int { return strings.Compare(a.Name, b.Name) })
	return all
}
