package submissions

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

// tree has the content of files by their names.
type tree map[string]string

func (files tree) zipped(t *testing.T) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(name)
		assert.NilError(t, err)
		_, err = w.Write([]byte(files[name]))
		assert.NilError(t, err)
	}
	assert.NilError(t, archive.Close())
	return data.String()
}

func (files tree) written(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a,b")
	for name, text := range files {
		assert.NilError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		assert.NilError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

// unpacked has a line for each student: their name and number, and then their files or their problem.
func unpacked(t *testing.T, export string, o Options) (lines []string) {
	t.Helper()
	class, err := Read(export, "", o)
	assert.NilError(t, err)
	for _, s := range class.Submissions {
		var names []string
		assert.NilError(t, fs.WalkDir(os.DirFS(s.Dir), ".", func(name string, d fs.DirEntry, err error) error {
			if d.Type().IsRegular() {
				names = append(names, name)
			}
			return err
		}))
		if s.Problem != nil {
			names = []string{s.Problem.Error()}
		}
		lines = append(lines, fmt.Sprintf("%s|%s|%s", s.Name, s.ID, strings.Join(append(names, s.Remarks...), " ")))
	}
	assert.NilError(t, class.Close())
	assert.Assert(t, !exists(class.Submissions[0].Dir))
	return append(lines, class.Warnings...)
}

var trusted = Options{Trust: true}

func TestEachLayoutGivesTheSameAsAFolderAsAZipAndAsAZippedFolder(t *testing.T) {
	inner := tree{"hw/player.py": "", "__MACOSX/hw/._player.py": ""}.zipped(t)
	for name, c := range map[string]struct {
		files tree
		want  []string
	}{
		"canvas": {tree{
			"ann_11_901_konane-1.py": "", "ann_11_902_player-1.py": "", "ann_11_903_player-2.py": "", "bo_de_LATE_12_904_hw.zip": inner,
			"cy_13_text.html": "", "cy_14_905_book-2.txt": "", "anon_a1B2c_906_my (1).py": "",
		}, []string{
			"ann|11|konane.py player-1.py player.py", "anon_a1B2c||my.py", "bo_de|12|hw.zip hw.zip.d/hw/player.py", "cy (13)|13|", "cy (14)|14|book-2.txt book.txt",
		}},
		"moodle": {tree{
			"Ann Lee_21_assignsubmission_file_/player.py": "", "Ann Lee_21_assignsubmission_onlinetext_/onlinetext.html": "", "konane.py": "",
			"Bo_22_assignsubmission_file/src/konane.py": "", "Çé_23_assignsubmission_file_mine.ipynb": "",
		}, []string{"Ann Lee|21|konane.py onlinetext.html player.py", "Bo|22|src/konane.py", "Çé|23|konane.py mine.ipynb"}},
		"gradescope": {tree{
			"submission_1/player.py": "", "submission_3/player.py": "",
			gradescopeIndex: "submission_1:\n  :submitters:\n  - :name: Ann\n    :sid: 007\n  - :name: Bo\n    :sid: '8'\nsubmission_2:\n  :submitters:\n  - :name: Cy\n",
		}, []string{"Ann and Bo|007 8|player.py", "Cy||", "submission_3||player.py"}},
		"subfolders": {tree{"Doe, J/player.py": "", "Doe, J/.git/HEAD": "", "empty/notes.txt": "", "late.zip": inner, "marks.csv": ""},
			[]string{"Doe, J||player.py", "empty||notes.txt", "late||late.zip late.zip.d/hw/player.py"}},
		"files": {tree{"ann.py": "import konane", "bo.py": "", "konane.py": ""}, []string{"ann||ann.py konane.py", "bo||bo.py konane.py"}},
	} {
		wrapped := tree{}
		for file, text := range c.files {
			wrapped["export/"+file] = text
		}
		zips := tree{"flat.zip": c.files.zipped(t), "wrapped.ZIP": wrapped.zipped(t)}.written(t)
		for _, export := range []string{c.files.written(t), zips + "/flat.zip", zips + "/wrapped.ZIP"} {
			t.Run(name, func(t *testing.T) { assert.DeepEqual(t, unpacked(t, export, trusted), c.want) })
		}
	}
}

func TestOneStudentsFolderIsOneSubmission(t *testing.T) {
	for _, files := range []tree{{"player.py": "", "test.py": ""}, {"konane.py": ""}, {"mine.py": "import helps", "helps.py": ""}, {"mine.py": "from util import x", "util/x.py": ""}} {
		assert.DeepEqual(t, unpacked(t, files.written(t), trusted), []string{"a,b||" + strings.Join(slices.Sorted(maps.Keys(files)), " ")})
	}
}

func TestOnlyTheCoursesFilesAndThoseNamedAreShared(t *testing.T) {
	export := tree{"ann/player.py": "", "solution.py": "", "konane.py": ""}.written(t)
	got := unpacked(t, export, Options{Trust: true, Shared: []string{tree{"board.py": ""}.written(t) + "/board.py"}})
	assert.Equal(t, got[0], "ann||board.py konane.py player.py")
	assert.Assert(t, strings.Contains(got[1], "nobody's, solution.py"), got)
}

func TestABadArchiveCostsOnlyItsOwnEntrant(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "big", UncompressedSize64: 1 << 50})
	assert.NilError(t, err)
	assert.NilError(t, archive.Close())
	deep := ""
	for range mostZips + 1 {
		deep = tree{"in.zip": deep}.zipped(t)
	}
	files := tree{
		"ann/player.py": "", "bomb/hw.zip": bomb.String(), "deep/hw.zip": deep, "torn/hw.zip": "PK",
		"up/hw.zip": tree{`..\..\evil.py`: ""}.zipped(t), "sly/../ann/player.py": "",
	}
	got := unpacked(t, tree{"class.zip": files.zipped(t)}.written(t)+"/class.zip", trusted)
	assert.Equal(t, len(got), 6)
	for i, want := range []string{"ann||player.py", "past the limit of 100 MiB", "past the limit", "outside its folder", "not a valid zip", "outside its folder"} {
		assert.Assert(t, strings.Contains(got[i], want), got[i])
	}
}

func TestALinkOutOfASubmissionIsFollowedOnlyIfTrusted(t *testing.T) {
	export := tree{"ann/player.py": "", "bo/secret.py": ""}.written(t)
	if os.Symlink("../bo/secret.py", export+"/ann/theirs.py") != nil || os.Symlink("player.py", export+"/ann/own.py") != nil {
		t.Skip("links cannot be made here")
	}
	for trust, want := range map[bool][]string{true: {"own.py", "player.py", "theirs.py"}, false: {"own.py", "player.py"}} {
		class := &Class{}
		assert.NilError(t, class.unpack(export, Submission{}.Spec, Options{Trust: trust}))
		assert.DeepEqual(t, slices.Sorted(slices.Values(class.Submissions[0].own)), want)
		assert.NilError(t, class.Close())
	}
}
