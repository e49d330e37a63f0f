package document

import (
	"fmt"
	"image/color"
	"strings"
	"unicode/utf16"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"gonum.org/v1/plot/vg"

	"github.com/plybench/plybench/scripts/internal/render/chart"
)

// The families of font in a PDF.
const sans, mono = "sans", "mono"

// face is a way to set text.
type face struct {
	family, style string
	size          float64
	ink           color.NRGBA
}

const leading = 1.35

func (f face) lineHeight() float64 { return f.size * leading }

func (p printer) use(f face) {
	if f.family == mono {
		p.AddUTF8FontFromBytes(mono, "", liberationmonoregular.TTF) // only once, and only where it is needed
	}
	p.SetFont(f.family, f.style, f.size)
	p.SetTextColor(int(f.ink.R), int(f.ink.G), int(f.ink.B))
}

func (p printer) width(f face, text string) float64 {
	if !chart.IsPlain(text) {
		_, width := p.fonts.Outline(text, vg.Length(f.size))
		return width.Points()
	}
	p.use(f)
	return p.GetStringWidth(text)
}

func (p printer) wrap(f face, text string, width float64) []string {
	width = max(width, 2*f.size)
	if !chart.IsPlain(text) {
		return p.fonts.Wrap(text, vg.Length(f.size), vg.Length(width))
	}
	p.use(f)
	p.SetCellMargin(0)
	return p.SplitText(text, width)
}

// put sets one line with its top at y.
func (p printer) put(f face, x, y float64, text string) { p.write(f, x, y+f.size, text) }

func (p printer) write(f face, x, baseline float64, text string) {
	p.use(f)
	if chart.IsPlain(text) {
		p.Text(x, baseline, text)
		return
	}
	// Outlines cannot be searched or copied, so the words go with them, on unseen dots of the same width.
	const fill, unseen = 0, 3
	outline, width := p.fonts.Outline(text, vg.Length(f.size))
	p.RawWriteStr("/Span <</ActualText " + hexString(text) + ">> BDC")
	p.SetTextRenderingMode(unseen)
	p.Text(x, baseline, strings.Repeat(".", max(1, int(width.Points()/p.GetStringWidth(".")))))
	p.SetTextRenderingMode(fill)
	p.RawWriteStr("EMC")
	c := &canvas{pdf: p, pen: pen{x: x, y: baseline, scale: 1, colour: f.ink}}
	c.Fill(outline)
	if f.style == "B" {
		c.SetLineWidth(vg.Length(f.size / 30))
		c.Stroke(outline)
	}
}

// hexString writes text as a PDF's own strings have it: UTF-16, the high byte first.
func hexString(text string) string {
	var hex strings.Builder
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		fmt.Fprintf(&hex, "%04X", unit)
	}
	return "<" + hex.String() + ">"
}
