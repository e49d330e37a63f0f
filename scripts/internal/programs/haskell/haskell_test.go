package haskell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// The tests that need GHC are in scripts/cli/testdata/haskell.txt.

func projectWith(t *testing.T, name, ai, config string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), name)
	assert.NilError(t, os.CopyFS(folder, fstest.MapFS{
		aiFile:                  {Data: []byte(ai)},
		rulesFile:               {Data: []byte("data Course = COMP1100 | COMP1130\n")},
		"src/Search/Tree.hs":    {Data: []byte("next = applyMove COMP1130\n")},
		"tournament_config.txt": {Data: []byte("Play 1130 rules:" + config + "\n")},
	}))
	return folder
}

func TestOnlyAProjectOfCOMP1130MayPass(t *testing.T) {
	for _, c := range []struct{ ai, config, pass string }{
		{`ais = [("default", WithLookahead (best COMP1100))]`, "no", "false"},
		{`best COMP1130 _ _ = error "Not in COMP1130"`, "no", "false"},
		{"  COMP1130 -> undefined", "no", "false"},
		{"-- applyMove COMP1130\n{- best\nCOMP1130\n-}", "no", "false"},
		{`ais = [("default", WithLookahead (best COMP1130))]`, "no", "true"},
		{"course = COMP1130\r\n", "no", "true"},
		{"  | isJust (applyMove COMP1130 Pass s) = Pass", "no", "true"},
		{"import qualified Search.Tree as T", "no", "true"},
		{"", "yes", "true"},
	} {
		got := customs(projectWith(t, "p", c.ai, c.config) + ":default")
		assert.DeepEqual(t, got.Switches, map[string]string{"ply": "step", "pass": c.pass})
	}
}

func TestAPlayerIsAFolderANameAndSettings(t *testing.T) {
	folder := projectWith(t, "a, b=c", "", "no")
	for rest, want := range map[string][2]string{
		"":                       {"", ""},
		":depth=3":               {"", "depth=3"},
		":alpha, beta":           {":alpha, beta", ""},
		":mine,depth=3,name=a/b": {":mine", "depth=3,name=a/b"},
	} {
		spec, settings, ok := read(folder + rest)
		assert.Assert(t, ok, rest)
		assert.Equal(t, [2]string{spec.Program, settings}, [2]string{folder + want[0], want[1]})
	}
	_, _, ok := read(folder + "s")
	assert.Assert(t, !ok)
}

func TestTheMarkedEntryIsNeverPassedOver(t *testing.T) {
	deep, greedy, marked := runner.Search{Name: "deep"}, runner.Search{Name: "greedy", NoDepth: true}, runner.Search{Name: "default", NoDepth: true}
	listed := []runner.Search{deep, greedy, marked}
	assert.DeepEqual(t, choose(listed, ""), []runner.Search{marked, deep})
	assert.DeepEqual(t, choose(listed, "greedy"), []runner.Search{greedy})
}

func TestTheTrailIsOfThisTurnAlone(t *testing.T) {
	for moves, want := range map[string]string{
		"d2-e3A e5-f4A":        " /f4/e5 ",
		"d2-e3A e5-f4A pass":   " / ",
		"d2-e3A e5-f4A f4-g5W": " / ", // it can capture no more
		"d2-e3A e5-f4A f4-g5W f2-g3A c3-d2A pass e2-f2W f2-e3A": " /e3/f2/e2 ",
	} {
		state, err := catalog.Setup{Game: courseGame, Moves: moves, Switches: map[string]string{"ply": "step"}}.Open()
		assert.NilError(t, err)
		got, err := describe(state, 1)
		assert.NilError(t, err)
		assert.Equal(t, got[len("w ")+len(boardOf(state)):], want)
	}
}

func TestAMissingCompilerIsNoFaultOfTheProject(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := open(t.Context(), runner.Spec{Program: projectWith(t, "p", "", "no")}, runner.Host{})
	assert.ErrorContains(t, err, "no ghc on the PATH")
	assert.Assert(t, runner.IsMisuse(err))
}

// The course takes any move after 21 earlier boards to draw, so one board too many would hide a capture from the search.
func TestTheBoardBeforeThePaikasIsLeftOutNearTheirLimit(t *testing.T) {
	state, err := catalog.Setup{
		Game: courseGame, Position: "B......../........./........./........./W........ w", Moves: "a1-b1 a5-b5 b1-c1", Switches: map[string]string{"ply": "step"},
	}.Open()
	assert.NilError(t, err)
	for depth, boards := range map[int]int{17: 4, 18: 3} {
		got, err := describe(state, depth)
		assert.NilError(t, err)
		assert.Equal(t, len(strings.Fields(got)[3:]), boards)
	}
}
