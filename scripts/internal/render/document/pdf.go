package document

import (
	"bytes"
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"

	"github.com/plybench/plybench/scripts/internal/render/chart"
)

// An A4 page, in points.
const (
	pageWidth, pageHeight = 595.28, 841.89
	pageMargin            = 48
	textWidth             = pageWidth - 2*pageMargin
	pageBottom            = pageHeight - pageMargin
	gap                   = 7
)

var (
	black, grey = color.NRGBA{0x1A, 0x1A, 0x1A, 0xFF}, color.NRGBA{0x55, 0x55, 0x55, 0xFF}
	blue, red   = color.NRGBA{0x00, 0x60, 0x9A, 0xFF}, color.NRGBA{0xA8, 0x42, 0x00, 0xFF}

	titleFace, sectionFace, headingFace = face{sans, "B", 19, black}, face{sans, "B", 13.5, black}, face{sans, "B", 11, black}
	bodyFace, warningFace, noteFace     = face{sans, "", 10, black}, face{sans, "B", 10, red}, face{sans, "", 8.5, grey}
	bylineFace, codeFace                = face{sans, "", 10, grey}, face{mono, "", 9, black}
)

// printer puts marks on the pages of a PDF.
type printer struct {
	*fpdf.Fpdf
	fonts *chart.Fonts
}

func (p printer) fill(c color.NRGBA, x, y, width, height float64) {
	p.SetFillColor(int(c.R), int(c.G), int(c.B))
	p.Rect(x, y, width, height, "F")
}

// typesetter lays a document out from the top of a page down.
type typesetter struct {
	printer
	y float64
	// headings wait for what follows them, so that none is left at the foot of a page.
	headings []heading
}

type heading struct {
	face
	text string
}

// PDF returns d on A4 pages.
func (d *Document) PDF() ([]byte, error) {
	t := &typesetter{printer: printer{fpdf.New("P", "pt", "A4", ""), d.Fonts}}
	t.AddUTF8FontFromBytes(sans, "", liberationsansregular.TTF)
	t.AddUTF8FontFromBytes(sans, "B", liberationsansbold.TTF)
	t.AddUTF8FontFromBytes(sans, "I", liberationsansitalic.TTF)
	t.SetTitle(basicPlane(d.Title), true)
	t.SetCreator("plybench", true)
	t.SetCreationDate(d.Date)
	t.SetModificationDate(d.Date)
	t.SetCatalogSort(true)
	t.SetAutoPageBreak(false, 0)
	t.newPage()
	t.paragraph(titleFace, 0, d.Title)
	for _, line := range d.Byline() {
		t.y -= gap - 1
		t.paragraph(bylineFace, 0, line)
	}
	for _, s := range d.Sections {
		if s.NewPage {
			t.newPage()
		}
		t.headings = append(t.headings, heading{sectionFace, s.Title})
		for _, b := range s.Blocks {
			t.block(b)
		}
	}
	var out bytes.Buffer
	err := t.Output(&out)
	return out.Bytes(), err
}

// basicPlane replaces what the library cannot encode in a file's properties.
func basicPlane(text string) string {
	return strings.Map(func(r rune) rune { return min(r, unicode.ReplacementChar) }, text)
}

func (t *typesetter) block(b Block) {
	if b.Heading != "" {
		t.headings = append(t.headings, heading{headingFace, b.Heading})
	}
	t.paragraph(bodyFace, 0, b.Text)
	t.paragraph(warningFace, 0, b.Warning)
	t.paragraph(noteFace, 0, b.Note)
	if b.Code != "" {
		t.code(b.Code)
	}
	for i, item := range b.Items {
		if i > 0 {
			t.y -= gap / 2.0
		}
		t.paragraph(bodyFace, 12, item)
	}
	if b.Table != nil {
		t.table(b.Table)
	}
	if b.IsFlame() {
		t.figureRow(textWidth, b.Figures...)
	} else {
		t.figures(b.Figures)
	}
}

func (t *typesetter) newPage() {
	t.AddPage()
	t.put(noteFace, pageWidth/2, pageBottom+16, strconv.Itoa(t.PageNo()))
	t.y = pageMargin
}

// need makes room for something that must not be split, and sets any headings above
// it. It reports whether that took a new page.
func (t *typesetter) need(height float64) (turned bool) {
	waiting := t.headings
	t.headings = nil
	for _, h := range waiting {
		height += float64(len(t.wrap(h.face, h.text, textWidth)))*h.lineHeight() + 2*gap
	}
	turned = t.y+height > pageBottom && t.y > pageMargin
	if turned {
		t.newPage()
	}
	for _, h := range waiting {
		if t.y > pageMargin {
			t.y += gap
		}
		if h.face == sectionFace {
			t.use(h.face) // the library encodes a bookmark as it does the current font
			t.Bookmark(basicPlane(h.text), 0, t.y)
		}
		t.paragraph(h.face, 0, h.text)
		t.y -= gap / 3.0
	}
	return turned
}

// paragraph with an indent is an item of a list.
func (t *typesetter) paragraph(f face, indent float64, text string) {
	if text == "" {
		return
	}
	lines := t.wrap(f, text, textWidth-indent)
	t.need(float64(min(len(lines), 4)) * f.lineHeight())
	if indent > 0 {
		t.put(f, pageMargin+2, t.y, "•")
	}
	t.lines(f, indent, lines)
}

func (t *typesetter) lines(f face, indent float64, lines []string) {
	for _, line := range lines {
		t.need(f.lineHeight())
		t.put(f, pageMargin+indent, t.y, line)
		t.y += f.lineHeight()
	}
	t.y += gap
}

// code keeps its lines on one page, if they fit on one.
func (t *typesetter) code(text string) {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, t.wrap(codeFace, cmp.Or(strings.TrimRight(line, "\n"), " "), textWidth)...)
	}
	t.need(float64(len(lines)) * codeFace.lineHeight())
	t.lines(codeFace, 0, lines)
}

// figures go two to a row. One by itself is larger, as far as the page has room for it.
func (t *typesetter) figures(all []*chart.Figure) {
	const least, most = 0.4 * textWidth, 0.66 * textWidth
	if len(all) == 1 {
		width := min((pageBottom-t.y-1)/all[0].Aspect(), most)
		if width < least || len(t.headings) > 0 {
			width = most
		}
		t.figureRow(width, all[0])
		return
	}
	for row := range slices.Chunk(all, 2) {
		t.figureRow(textWidth/2, row...)
	}
}

func (t *typesetter) figureRow(each float64, row ...*chart.Figure) {
	height := each * max(row[0].Aspect(), row[len(row)-1].Aspect())
	t.need(height)
	left := (pageWidth - each*float64(len(row))) / 2
	for i, f := range row {
		t.drawFigure(f, left+float64(i)*each, t.y, each)
	}
	t.y += height + gap
}
