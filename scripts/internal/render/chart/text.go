package chart

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

func (f *Figure) textStyle(size vg.Length) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: anyScript{plot.DefaultTextHandler, f.fonts}}
}

// setFont changes a style of gonum's, and keeps its alignment.
func (f *Figure) setFont(style *text.Style, size vg.Length) {
	style.Font, style.Handler = f.textStyle(size).Font, f.textStyle(size).Handler
}

// anyScript is a [text.Handler] that knows the width of text in any script.
type anyScript struct {
	text.Handler
	fonts *Fonts
}

func (h anyScript) Box(line string, f font.Font) (width, height, depth vg.Length) {
	width, height, depth = h.Handler.Box(line, f)
	if !IsPlain(line) {
		_, width = h.fonts.Outline(line, f.Size)
	}
	return width, height, depth
}

// Draw corrects the alignment, which gonum works out from the built-in font.
func (h anyScript) Draw(c vg.Canvas, lines string, style text.Style, at vg.Point) {
	h.Handler.Draw(writer{c, func(face font.Face, at vg.Point, line string) {
		at.X += vg.Length(style.XAlign) * (style.Width(line) - face.Width(line))
		c.FillString(face, at, line)
	}}, lines, style, at)
}

// writer is a canvas with its own way to write a line of text.
type writer struct {
	vg.Canvas
	write func(face font.Face, at vg.Point, line string)
}

func (w writer) FillString(face font.Face, at vg.Point, line string) { w.write(face, at, line) }

// shorten cuts the middle out of s until it fits. Names differ most at their ends.
func shorten(s string, style text.Style, room vg.Length) string {
	runes := []rune(s)
	for keep := min(len(runes), 200) / 2; style.Width(s) > room && keep > 0; keep-- {
		s = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return s
}

// wrap breaks a title that is too long after its subject.
func wrap(title string, style text.Style, room vg.Length) string {
	i := strings.LastIndex(title, ": ")
	if style.Width(title) <= room || i < 0 {
		return shorten(title, style, room)
	}
	return shorten(title[:i+1], style, room) + "\n" + shorten(title[i+2:], style, room)
}
