//go:build unix

package human

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

func TestAnAbsolutePathLosesItsFolders(t *testing.T) {
	t.Setenv("HOME", "/home/j.doe 2")
	for text, want := range map[string]string{
		`File "/home/ann/My Class (1)/O'Brien/p.py", line 3`:        `File "p.py", line 3`,
		"/home/j.doe 2/p.py:3: UserWarning: 1/2":                    "p.py:3: UserWarning: 1/2",
		"cd /home/j.doe 2 && ls":                                    "cd ~ && ls",
		"/usr/bin/python3 ai/p.py {depth} 2>/var/log/x >/dev/null":  "python3 ai/p.py {depth} 2>x >/dev/null",
		"java -cp /a/x.jar:/b/y.jar -I/c/d --book=/e/f":             "java -cp x.jar:y.jar -Id --book=f",
		"--engine '/a/b c/go' --position 'BW/WB b'":                 "--engine 'go' --position 'BW/WB b'",
		"/a/p.py,python=/b/python ['/c/d', '/e/f'] file:///g/h.js":  "p.py,python=python ['d', 'f'] file://h.js",
		`C:\Users\Ann Lee\OneDrive - Uni\p.py, 'D:\\a\\b', \\s\c\d`: `p.py, 'b', d`,
		"/a/p.py took 3 ns/op":                                      "p.py took 3 ns/op",
	} {
		assert.Check(t, WithoutPaths(text) == want, "%q gives %q", text, WithoutPaths(text))
	}
	for _, text := range []string{"BWBW/W..B/..../WBWB b", "Search/game=a/depth=2", "./a/b ../c/d ~/e/f $(pwd)/g/h", "https://example.org/a/b", "1 / 2 / 3", "cmd /c dir", "|/|\\|/|\n| / | / |"} {
		assert.Check(t, WithoutPaths(text) == text && Alias(text) == text, "%q gives %q", text, WithoutPaths(text))
	}
}

func TestAPathWithinTheCurrentFolderStillLeadsToItsFile(t *testing.T) {
	top := t.TempDir()
	home := filepath.Join(top, "ann")
	assert.NilError(t, os.Mkdir(home, 0o777))
	t.Setenv("HOME", home)
	t.Chdir(home)
	assert.Equal(t, WithoutPaths(home+"/ai/p.py"), "./ai/p.py")
	alias := Alias(home + "/ai/p.py")
	t.Chdir(top)
	assert.Equal(t, WithoutPaths(home+"/ai/p.py"), "p.py")
	assert.Equal(t, Alias(home+"/ai/p.py"), alias)
}

func TestAliasesTellProgramsApart(t *testing.T) {
	t.Setenv("HOME", "/home/ann")
	one, other := Alias("--player /a/p.py"), Alias("--player /b/p.py")
	assert.Check(t, one != other && strings.HasPrefix(one, "--player p.py #"), one)
	assert.Equal(t, Alias(one), one)
	assert.DeepEqual(t,
		Aliases([]string{"greedy", "/x/mine.py,depth=2", "/x/bob/p.py", "/home/ann/p.py", "/x/v/q.py", "/y/v/q.py", "/x/r.py", "r.py"}),
		[]string{"greedy", "mine.py,depth=2", "bob/p.py", "p.py", Alias("/x/v/q.py"), Alias("/y/v/q.py"), "x/r.py", "r.py"})
}
