package document

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/plybench/plybench/scripts/internal/render/chart"
)

// drawFigure draws f, as vectors, with its top left corner at x and y.
func (p printer) drawFigure(f *chart.Figure, x, y, width float64) {
	w, h := f.Size()
	scale := width / w.Points()
	f.Draw(&canvas{pdf: p, pen: pen{x: x, y: y + h.Points()*scale, scale: scale, colour: black, width: 1}})
	p.SetAlpha(1, "Normal")
	p.SetDashPattern(nil, 0)
}

// canvas is a [vg.Canvas] on a page of our own PDF. gonum's makes a whole document,
// and garbles µ.
type canvas struct {
	pdf printer
	pen
	saved []pen
}

// pen is the state of a canvas: where its origin is on the page, and how it draws.
type pen struct {
	x, y, scale, angle float64
	colour             color.NRGBA
	width              vg.Length
	dashes             []vg.Length
}

func (p pen) onPage(at vg.Point) (x, y float64) {
	sin, cos := math.Sincos(p.angle)
	return p.x + p.scale*(cos*at.X.Points()-sin*at.Y.Points()), p.y - p.scale*(sin*at.X.Points()+cos*at.Y.Points())
}

func (c *canvas) SetLineWidth(w vg.Length)                    { c.width = w }
func (c *canvas) SetLineDash(dashes []vg.Length, _ vg.Length) { c.dashes = dashes }
func (c *canvas) Rotate(radians float64)                      { c.angle += radians }
func (c *canvas) Translate(by vg.Point)                       { c.x, c.y = c.onPage(by) }
func (c *canvas) Push()                                       { c.saved = append(c.saved, c.pen) }
func (c *canvas) Pop()                                        { c.pen, c.saved = c.saved[len(c.saved)-1], c.saved[:len(c.saved)-1] }

func (c *canvas) Scale(_, _ float64) { c.pdf.SetErrorf("a figure cannot be stretched in the PDF") }

func (c *canvas) DrawImage(vg.Rectangle, image.Image) {
	c.pdf.SetErrorf("a figure cannot hold an image in the PDF")
}

func (c *canvas) SetColor(colour color.Color) {
	c.colour = black
	if colour != nil {
		c.colour = color.NRGBAModel.Convert(colour).(color.NRGBA)
	}
}

func (c *canvas) Stroke(path vg.Path) {
	if c.width <= 0 {
		return
	}
	var dashes []float64
	for _, d := range c.dashes {
		dashes = append(dashes, d.Points()*c.scale)
	}
	c.pdf.SetDashPattern(dashes, 0)
	c.pdf.SetLineWidth(c.width.Points() * c.scale)
	c.pdf.SetDrawColor(int(c.colour.R), int(c.colour.G), int(c.colour.B))
	c.trace(path, "D")
}

func (c *canvas) Fill(path vg.Path) {
	c.pdf.SetFillColor(int(c.colour.R), int(c.colour.G), int(c.colour.B))
	c.trace(path, "F")
}

func (c *canvas) trace(path vg.Path, style string) {
	if len(path) == 0 {
		return
	}
	c.pdf.SetAlpha(float64(c.colour.A)/0xFF, "Normal")
	for _, part := range path {
		switch x, y := c.onPage(part.Pos); part.Type {
		case vg.MoveComp:
			c.pdf.MoveTo(x, y)
		case vg.ArcComp:
			radius, from := part.Radius.Points()*c.scale, degrees(part.Start+c.angle)
			c.pdf.ArcTo(x, y, radius, radius, 0, from, from+degrees(part.Angle))
		case vg.CurveComp: // only glyphs have curves, and theirs are cubic
			x1, y1 := c.onPage(part.Control[0])
			x2, y2 := c.onPage(part.Control[len(part.Control)-1])
			c.pdf.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			c.pdf.ClosePath()
		default:
			c.pdf.LineTo(x, y)
		}
	}
	c.pdf.DrawPath(style)
}

func degrees(radians float64) float64 { return radians * 180 / math.Pi }

func (c *canvas) FillString(f font.Face, at vg.Point, text string) {
	x, y := c.onPage(at)
	c.pdf.SetAlpha(1, "Normal")
	c.pdf.TransformBegin()
	c.pdf.TransformRotate(degrees(c.angle), x, y)
	c.pdf.write(face{sans, "", f.Font.Size.Points() * c.scale, c.colour}, x, y, text)
	c.pdf.TransformEnd()
	c.pdf.SetFillColor(c.pdf.GetFillColor()) // the library does not know that the end of a transform restores the fill
}
