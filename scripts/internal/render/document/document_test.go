package document

import (
	"bytes"
	"html"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/scripts/internal/render/chart"
)

var awkward = []string{
	"*a* _b_ `c` [d](e) ![f](g) <i>h</i> &amp; \\n $x$ ~y~ ^z^ @me [^1] {#id}", "# a", "- a", "+ a", "1. a", "a) b", "(i) a", "% a", ": a", "Table: a",
	"--player a---b ...", "a | b", "===", "http://a.example www.example.com :smile:", "```", "<!-- a -->", "می\u200cخواهم 张伟",
}

func holding(text string) *Document {
	cells := NewTable(text, "b")
	cells.Add(text, "c")
	return &Document{Title: text, Author: text, Fonts: new(chart.Fonts), Sections: []Section{{Title: text, Blocks: []Block{
		{Heading: text}, {Text: text}, {Table: cells}, {Note: text}, {Warning: text}, {Items: []string{text}}, {Code: text},
	}}}}
}

func TestTextStaysTextThroughPandoc(t *testing.T) {
	if _, err := exec.LookPath("pandoc"); err != nil {
		t.Skip("pandoc is not installed")
	}
	var all []byte
	for _, text := range awkward {
		all = append(append(all, holding(text).Markdown("figures")...), '\n')
	}
	for _, dialect := range []string{"markdown", "gfm"} {
		pandoc := exec.CommandContext(t.Context(), "pandoc", "--from", dialect, "--to", "html", "--wrap", "none")
		pandoc.Stdin = bytes.NewReader(all)
		page, err := pandoc.Output()
		assert.NilError(t, err)
		seen := map[string]int{}
		for _, element := range regexp.MustCompile(`<(?:h\d|p|th|td|li|code)\b[^>]*>([^<]*)</`).FindAllSubmatch(page, -1) {
			seen[html.UnescapeString(string(element[1]))]++
		}
		for _, text := range awkward {
			assert.Check(t, seen[text] == 11, "%s keeps %q in %d of its 11 places", dialect, text, seen[text])
		}
	}
}

func TestThePDFTakesAnyScriptAndSaysWhatItLacks(t *testing.T) {
	d := holding(strings.Repeat("张 😀\n\nשלום ", 40))
	file, err := d.PDF()
	assert.NilError(t, err)
	assert.Check(t, bytes.HasPrefix(file, []byte("%PDF")))
	assert.Equal(t, string(d.Fonts.Missing()), "张😀")
	assert.Equal(t, hexString("a😀"), "<FEFF0061D83DDE00>")
}

func TestNoLineOfAParagraphIsMarkup(t *testing.T) {
	assert.Equal(t, paragraph("a\n- b\n\n    c"), "a - b c")
}
