package document

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
	"strings"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/table"
)

// Markdown returns d as GitHub and pandoc read it, and its pictures as PNG files, by their paths
// from the text. They are in the given folder, whose name must need no escaping.
func (d *Document) Markdown(folder string) (text []byte, pictures map[string][]byte, err error) {
	parts := []string{"# " + paragraph(d.Title)}
	for _, line := range d.Byline() {
		parts = append(parts, paragraph(line))
	}
	var figures []*chart.Figure
	var places []int // of the figures among the parts, as their names depend on each other
	for _, s := range d.Sections {
		parts = append(parts, "## "+paragraph(s.Title))
		for _, b := range s.Blocks {
			if b.Flame != nil {
				b.Figures = []*chart.Figure{chart.OfFlame(d.Fonts, b.Flame)}
			}
			for _, f := range b.Figures {
				figures = append(figures, f)
				places = append(places, len(parts))
				parts = append(parts, "")
			}
			if words := b.markdown(); words != "" {
				parts = append(parts, words)
			}
		}
	}
	pictures = map[string][]byte{}
	for i, name := range chart.Names(figures) {
		file := path.Join(folder, name+".png")
		parts[places[i]] = fmt.Sprintf("![%s](%s)", table.EscapeMarkdown(figures[i].Title), file)
		pictures[file], err = figures[i].PNG()
		if err != nil {
			return nil, nil, err
		}
	}
	text = []byte(strings.Join(parts, "\n\n") + "\n\n")
	return append(text, seal(text)...), pictures, nil
}

func (b Block) markdown() string {
	switch {
	case b.Heading != "":
		return "### " + paragraph(b.Heading)
	case b.Warning != "":
		return "> " + paragraph(b.Warning)
	case b.Code != "":
		fence := "```"
		for strings.Contains(b.Code, fence) {
			fence += "`"
		}
		return fence + "\n" + strings.TrimRight(b.Code, "\n") + "\n" + fence
	case b.Table != nil:
		return strings.TrimSpace(b.Table.Markdown())
	case b.Items != nil:
		var items []string
		for _, item := range b.Items {
			items = append(items, "- "+paragraph(item))
		}
		return strings.Join(items, "\n")
	}
	return paragraph(b.Text + b.Note)
}

// lineMarkup is what only means something at the start of a line: a rule, a caption or an item, which
// pandoc also numbers with letters.
var lineMarkup = regexp.MustCompile(`^(\w*)([-+=%(:.)])`)

func paragraph(plain string) string {
	return lineMarkup.ReplaceAllString(table.EscapeMarkdown(strings.Join(strings.Fields(plain), " ")), `$1\$2`)
}

// seal is the last line of the Markdown. It shows whether the rest is still as it was written.
func seal(text []byte) []byte {
	return fmt.Appendf(nil, "<!-- Once this file is edited, plybench leaves it alone. %08x -->\n", crc32.ChecksumIEEE(text))
}

// IsUnedited reports whether text is just what [Document.Markdown] once returned.
func IsUnedited(text []byte) bool {
	end := max(len(text)-len(seal(nil)), 0)
	return bytes.Equal(text[end:], seal(text[:end]))
}
