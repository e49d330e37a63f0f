package document

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/plybench/plybench/scripts/internal/render/chart"
)

// Markdown returns d as GitHub and pandoc read it. Its [Document.Pictures] are in the given folder,
// whose name must need no escaping.
func (d *Document) Markdown(folder string) []byte {
	parts := []string{"# " + paragraph(d.Title)}
	for _, line := range d.Byline() {
		parts = append(parts, paragraph(line))
	}
	paths := picturePaths(folder, d.Figures())
	for _, s := range d.Sections {
		parts = append(parts, "## "+paragraph(s.Title))
		for _, b := range s.Blocks {
			for _, f := range b.Figures {
				parts, paths = append(parts, fmt.Sprintf("![%s](%s)", EscapeMarkdown(f.Title), paths[0])), paths[1:]
			}
			if words := b.markdown(); words != "" {
				parts = append(parts, words)
			}
		}
	}
	return []byte(strings.Join(parts, "\n\n") + "\n")
}

// Pictures returns those of the Markdown as PNG files, by their paths from the text.
func (d *Document) Pictures(folder string) (pictures map[string][]byte, err error) {
	figures, pictures := d.Figures(), map[string][]byte{}
	for i, path := range picturePaths(folder, figures) {
		pictures[path], err = figures[i].PNG()
		if err != nil {
			return nil, err
		}
	}
	return pictures, nil
}

func picturePaths(folder string, figures []*chart.Figure) (paths []string) {
	for _, name := range chart.Names(figures) {
		paths = append(paths, path.Join(folder, name+".png"))
	}
	return paths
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
	return lineMarkup.ReplaceAllString(EscapeMarkdown(strings.Join(strings.Fields(plain), " ")), `$1\$2`)
}
