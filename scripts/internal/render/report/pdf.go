package report

import (
	"bytes"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"

	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/flame"
)

// An A4 page, in points.
const (
	pageWidth, pageHeight = 595.28, 841.89
	pageMargin            = 50
	textWidth             = pageWidth - 2*pageMargin
	pageBottom            = pageHeight - pageMargin
	leading               = 1.35
	gap                   = 7
	family                = "sans"
)

// face is a way to set text.
type face struct {
	style string
	size  float64
	ink   color.NRGBA
}

var (
	black, grey = color.NRGBA{0x1A, 0x1A, 0x1A, 0xFF}, color.NRGBA{0x55, 0x55, 0x55, 0xFF}
	blue, red   = color.NRGBA{0x00, 0x60, 0x9A, 0xFF}, color.NRGBA{0xA8, 0x42, 0x00, 0xFF}

	titleFace, sectionFace, headingFace = face{"B", 20, black}, face{"B", 13.5, black}, face{"B", 11, black}
	bodyFace, warningFace, noteFace     = face{"", 10, black}, face{"B", 10, red}, face{"", 8.5, grey}
)

// typesetter lays a document out from the top of a page down.
type typesetter struct {
	*fpdf.Fpdf
	y float64
	// headings wait for what follows them, so that none is left at the foot of a page.
	headings []heading
}

type heading struct {
	face
	text string
}

func (d *document) pdf() ([]byte, error) {
	t := &typesetter{Fpdf: fpdf.New("P", "pt", "A4", "")}
	t.AddUTF8FontFromBytes(family, "", liberationsansregular.TTF)
	t.AddUTF8FontFromBytes(family, "B", liberationsansbold.TTF)
	t.AddUTF8FontFromBytes(family, "I", liberationsansitalic.TTF)
	t.SetTitle(settable(d.Title), true)
	t.SetCreator("plybench", true)
	t.SetCreationDate(d.Date)
	t.SetModificationDate(d.Date)
	t.SetCatalogSort(true)
	t.SetAutoPageBreak(false, 0)
	t.newPage()
	t.paragraph(titleFace, 0, d.Title)
	t.paragraph(face{"", 10, grey}, 0, d.Byline)
	for _, s := range d.Sections {
		t.headings = append(t.headings, heading{sectionFace, s.Title})
		for _, b := range s.Blocks {
			t.block(b)
		}
	}
	var out bytes.Buffer
	err := t.Output(&out)
	return out.Bytes(), err
}

func (t *typesetter) block(b block) {
	if b.Heading != "" {
		t.headings = append(t.headings, heading{headingFace, b.Heading})
	}
	t.paragraph(bodyFace, 0, b.Text)
	t.paragraph(warningFace, 0, b.Warning)
	t.paragraph(noteFace, 0, b.Note)
	if b.Code != "" {
		t.code(b.Code)
	}
	for _, item := range b.Items {
		t.paragraph(bodyFace, 12, item)
	}
	if b.Table != nil {
		t.table(b.Table)
	}
	if b.Flame != nil {
		t.flame(b.Flame)
	}
	t.figures(b.Figures)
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
		height += float64(len(t.wrap(h.face, h.text, textWidth)))*h.size*leading + 2*gap
	}
	turned = t.y+height > pageBottom && t.y > pageMargin
	if turned {
		t.newPage()
	}
	for _, h := range waiting {
		t.y += gap
		if h.face == sectionFace {
			t.Bookmark(h.text, 0, t.y)
		}
		t.paragraph(h.face, 0, h.text)
	}
	return turned
}

// settable replaces what the PDF library cannot encode.
func settable(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0xFFFD || r < ' ' {
			return '?'
		}
		return r
	}, text)
}

func (t *typesetter) use(f face) {
	t.SetFont(family, f.style, f.size)
	t.SetTextColor(int(f.ink.R), int(f.ink.G), int(f.ink.B))
}

func (t *typesetter) width(f face, text string) float64 {
	t.use(f)
	return t.GetStringWidth(settable(text))
}

func (t *typesetter) wrap(f face, text string, width float64) []string {
	t.use(f)
	t.SetCellMargin(0)
	return t.SplitText(settable(text), max(width, 2*f.size))
}

// put sets one line with its top at y.
func (t *typesetter) put(f face, x, y float64, text string) {
	t.use(f)
	t.Text(x, y+f.size, settable(text))
}

func (t *typesetter) fill(c color.NRGBA, x, y, width, height float64) {
	t.SetFillColor(int(c.R), int(c.G), int(c.B))
	t.Rect(x, y, width, height, "F")
}

// paragraph with an indent is an item of a list.
func (t *typesetter) paragraph(f face, indent float64, text string) {
	if text == "" {
		return
	}
	lines := t.wrap(f, text, textWidth-indent)
	t.need(float64(min(len(lines), 4)) * f.size * leading)
	if indent > 0 {
		t.put(f, pageMargin+2, t.y, "•")
	}
	for _, line := range lines {
		t.need(f.size * leading)
		t.put(f, pageMargin+indent, t.y, line)
		t.y += f.size * leading
	}
	t.y += gap - indent/3
}

// code keeps its lines on one page, if they fit on one.
func (t *typesetter) code(text string) {
	const mono, size = "mono", 9
	t.AddUTF8FontFromBytes(mono, "", liberationmonoregular.TTF) // only once, and only where it is needed
	t.SetFont(mono, "", size)
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, t.SplitText(settable(strings.TrimRight(line, "\n")), textWidth)...)
	}
	t.need(float64(len(lines)) * size * leading)
	for _, line := range lines {
		t.need(size * leading)
		t.use(bodyFace)
		t.SetFont(mono, "", size)
		t.Text(pageMargin, t.y+size, line)
		t.y += size * leading
	}
	t.y += gap
}

func (t *typesetter) figures(all []*chart.Figure) {
	const width = textWidth / 2
	for row := range slices.Chunk(all, 2) {
		height := width * max(row[0].Aspect(), row[len(row)-1].Aspect())
		t.need(height)
		for i, f := range row {
			drawFigure(t.Fpdf, f, pageMargin+float64(i)*width, t.y, width)
		}
		t.y += height + gap
	}
}

func (t *typesetter) flame(f *flame.Graph) {
	scale := textWidth / f.Width
	t.need(f.Height * scale)
	for _, b := range f.Boxes {
		x, y := pageMargin+b.X*scale, t.y+b.Y*scale
		t.fill(b.Fill, x, y, max(b.Width-1, 0.5)*scale, (flame.BoxHeight-1)*scale)
		t.put(face{"", flame.FontSize * scale, black}, x+2, y+0.7, b.Label)
	}
	t.y += f.Height*scale + gap
}
