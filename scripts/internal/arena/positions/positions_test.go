package positions

import (
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

func generate(t *testing.T, setup catalog.Setup, count int) *Set {
	t.Helper()
	start, err := setup.Open()
	assert.NilError(t, err)
	set, err := Generate(t.Context(), start, count, 1)
	assert.NilError(t, err)
	return set
}

// People quote figures for "--positions N", so the sets must stay as they are.
func TestTheSetsNeverChange(t *testing.T) {
	var text string
	for _, g := range catalog.Games() {
		text += "# " + g.Name + "\n" + strings.Join(generate(t, catalog.Setup{Game: g.Name}, 5).Texts(), "\n") + "\n"
	}
	golden.Assert(t, text, "sets.txt")
}

func TestPositionsDifferAreUnfinishedAndSpanTheGame(t *testing.T) {
	for _, setup := range []catalog.Setup{{Size: "6"}, {Game: "fanorona", Size: "5", Switches: map[string]string{"ply": "step"}}, {Game: "connect4", Moves: "44"}} {
		set := generate(t, setup, 200)
		// Read back with no position flags, a line is still the same position.
		read, err := Of(catalog.Setup{}, set.Texts()).In(t.Context(), catalog.Setup{Game: setup.Game, Size: setup.Size, Switches: setup.Switches})
		assert.NilError(t, err)
		seen, plies := map[string]bool{}, []float64{}
		assert.NilError(t, set.Each(t.Context(), func(i int, state catalog.State) error {
			again, err := read.Open(i)
			assert.Assert(t, err == nil && again.Position() == state.Position() && state.Outcome() == game.Ongoing && !state.InMidTurn(), state.Setup())
			seen[state.Position()], plies = true, append(plies, float64(state.Ply()))
			return nil
		}))
		first, middle, last := stat.Mean(plies[:40], nil), stat.Mean(plies[80:120], nil), stat.Mean(plies[160:], nil)
		assert.Assert(t, len(seen) == 200 && 1.5*first < middle && 1.3*middle < last, "%d positions, at plies %g, %g and %g", len(seen), first, middle, last)
	}
}

func TestASetHasOneIDHoweverItIsSpelt(t *testing.T) {
	var ids []string
	for _, text := range []string{"d5 e5 b5-d5\na8\n", "\uFEFF# mine\r\nD5, E5\tb5-d5 # a remark\r\n\r\nA8"} {
		lines, err := ReadLines("-", strings.NewReader(text))
		assert.NilError(t, err)
		set, err := lines.In(t.Context(), catalog.Setup{})
		assert.NilError(t, err)
		ids = append(ids, set.ID())
	}
	assert.Equal(t, ids[0], ids[1])
}

func TestASecondWordIsAScoreInConnectFour(t *testing.T) {
	set, err := Of(catalog.Setup{}, []string{"4453 -2", "44"}).In(t.Context(), catalog.Setup{Game: "connect4"})
	assert.NilError(t, err)
	assert.Assert(t, set.Lines[0].Text == "4453" && *set.Lines[0].Score == -2 && set.Lines[1].Score == nil)
	_, err = Of(catalog.Setup{}, []string{"4", "4 4 5"}).In(t.Context(), catalog.Setup{Game: "connect4"})
	assert.ErrorContains(t, err, ":2: write the moves without spaces")
}

// readSet returns each position of a set file, with its score if it has one.
func readSet(t *testing.T, gameName, text string) (string, error) {
	t.Helper()
	set, err := ReadLines("-", strings.NewReader(text))
	if err == nil {
		set, err = set.In(t.Context(), catalog.Setup{Game: gameName})
	}
	if err != nil {
		return "", err
	}
	var read []string
	for _, line := range set.Lines {
		if read = append(read, line.Text); line.Score != nil {
			read = append(read, fmt.Sprint("=", *line.Score))
		}
	}
	return strings.Join(read, " "), nil
}

func TestConnectFourSetsAsTheyAreSaved(t *testing.T) {
	const board = "......./......./......./......./W....../BB....W"
	record := "x,o,b,b,b,b,x," + strings.Repeat("b,", 29) + "o,b,b,b,b,b,win"
	var header string
	for i := range 42 {
		header += fmt.Sprintf("%c%d,", 'a'+i/6, 1+i%6)
	}
	for text, want := range map[string]string{
		record:                                board,
		header + "class\n" + record:           board,
		strings.ReplaceAll(record, ",", "\t"): board,
		strings.ToUpper(strings.ReplaceAll(strings.TrimSuffix(record, ",win"), ",", ";")): board,
		"moves,score\n4453,-2\n4,1\n,\n": "4453 =-2 4 =1",
		`"4453";"2"`:                     "4453 =2",
		"4,4\n[4, 4, 5]":                 "44 445",
	} {
		got, err := readSet(t, "connect4", text)
		assert.NilError(t, err, text)
		assert.Equal(t, got, want)
	}
	for _, c := range [][3]string{
		{"connect4", record[2:], ":1: a list of cells"},
		{"connect4", strings.Repeat("0,", 40) + "1,-1", ":1: a list of cells"},
		{"connect4", "1,4453,-2", ":1: write the moves"},
		{"connect4", "44,1\n,-2", ":2: the line does not start with moves"},
		{"connect4", "1 4453", ":1: write the moves"},
		{"connect4", ".......\n...BW..", ":1: the line has no move"},
		{"konane", record, ":1: illegal move"},
		{"konane", "b b w b b", ":1: illegal move"},
		{"konane", "[Event \"?\"]\n\n1. d5 e5", ":1: this is PGN"},
	} {
		_, err := readSet(t, c[0], c[1])
		assert.ErrorContains(t, err, c[2], c[1])
	}
}
