package game_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
)

func TestParseSize(t *testing.T) {
	for text, want := range map[string]string{"9x5": "9x5", "8": "8x8", "7X6": "7x6", "7×6": "7x6"} {
		if got, err := game.ParseSize(text); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "x", "8x", "x8", "-8", "8x8x8", "8.5", "99999999999999999999"} {
		if got, err := game.ParseSize(text); err == nil {
			t.Errorf("%q was read as %s", text, got)
		}
	}
}

func TestCellsAreNamedFromTheBottomLeft(t *testing.T) {
	size := game.Size{Width: 3, Height: 2}
	var names []string
	for _, c := range size.Cells() {
		names = append(names, size.Name(c))
		if got, err := size.ParseCell(strings.ToUpper(size.Name(c))); err != nil || got != c {
			t.Errorf("%v is read back as %v, %v", c, got, err)
		}
	}
	if want := []string{"a2", "b2", "c2", "a1", "b1", "c1"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

func TestParseCellRefuses(t *testing.T) {
	size := game.Size{Width: 3, Height: 2}
	for name, want := range map[string]string{
		"d1": "off the 3x2 board", "a3": "off the", "a0": "off the", "": "not a cell", "a": "not a cell", "1a": "not a cell", "a-1": "not a cell",
	} {
		if _, err := size.ParseCell(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}
