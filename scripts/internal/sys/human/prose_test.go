package human

import (
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Plural(1, "sample"), "1 sample"}, {Plural(0, "sample"), "0 samples"}, {Plural(1200, "match"), "1,200 matches"},
		{Plural(5, "series"), "5 series"}, {Plies(1), "1 ply"}, {Plies(2), "2 plies"},
		{List(nil), ""}, {List([]string{"a", "b"}), "a and b"}, {List([]string{"a", "b", "c"}), "a, b and c"},
		{Capital(""), ""}, {Capital("dark wins"), "Dark wins"},
		{Printable("µ 日本 <b>"), "µ 日本 <b>"}, {Printable("a\x1b[2J\n\xff\u202e"), "a�[2J���"},
	} {
		assert.Equal(t, c[0], c[1])
	}
}

func TestWrapFillsLinesOf78AndSplitsNoWord(t *testing.T) {
	full := "  " + strings.Repeat("abcdef ", 10) + "abcdef"
	assert.Equal(t, Wrap(slices.Repeat([]string{"abcdef"}, 12), "  "), full+"\n  abcdef")
	long := strings.Repeat("x", 100)
	assert.Equal(t, Wrap([]string{long, "y"}, ""), long+"\ny")
}
