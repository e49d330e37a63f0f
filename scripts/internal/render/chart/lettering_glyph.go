package chart

import (
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	runewidth "golang.org/x/text/width"
	"gonum.org/v1/plot/vg"
)

// noGlyph is what every font gives for a character that it lacks.
const noGlyph = 0

// makeRoomForMissing notes the characters that a run lacks, and gives each about the width that it
// has in a font, since a browser fits its own glyphs to the room that an SVG leaves them.
func (f *Fonts) makeRoomForMissing(run *shaping.Output, text []rune) {
	for i := range run.Glyphs {
		g := &run.Glyphs[i]
		if g.GlyphID != noGlyph {
			continue
		}
		var room int
		for _, r := range text[g.TextIndex() : g.TextIndex()+g.RunesCount()] {
			if _, has := run.Face.NominalGlyph(r); !has && unicode.IsGraphic(r) {
				f.missing[r] = true
			}
			if kind := runewidth.LookupRune(r).Kind(); kind == runewidth.EastAsianWide || kind == runewidth.EastAsianFullwidth {
				room += em
			} else if !unicode.In(r, unicode.Mn, unicode.Cf) {
				room += em / 2
			}
		}
		g.Advance, g.XOffset, g.YOffset = fixed.I(room/g.GlyphsCount()), 0, 0
	}
	run.RecomputeAdvance()
}

// box is the hollow rectangle that stands for a missing character.
func box(at vg.Point, advance, size vg.Length) vg.Path {
	rectangle := func(inset vg.Length) vg.Path {
		return vg.Rectangle{Min: at.Add(vg.Point{X: advance/8 + inset, Y: inset}), Max: at.Add(vg.Point{X: advance*7/8 - inset, Y: 0.7*size - inset})}.Path()
	}
	hole := rectangle(min(size/20, advance/4))
	hole[1], hole[3] = hole[3], hole[1] // the other way round, so that it is not filled
	return append(rectangle(0), hole...)
}

// traceOutline returns the outline of a glyph in lines and cubic curves, which is what a PDF has.
func traceOutline(shape font.GlyphOutline, origin vg.Point, unit vg.Length) (path vg.Path) {
	var from vg.Point
	for _, segment := range shape.Segments {
		var points []vg.Point
		for _, p := range segment.ArgsSlice() {
			points = append(points, origin.Add(vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)}.Scale(unit)))
		}
		to := points[len(points)-1]
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.Move(to)
		case opentype.SegmentOpLineTo:
			path.Line(to)
		case opentype.SegmentOpQuadTo:
			towardsControl := func(end vg.Point) vg.Point { return end.Add(points[0].Sub(end).Scale(2.0 / 3)) }
			path.CubeTo(towardsControl(from), towardsControl(to), to)
		case opentype.SegmentOpCubeTo:
			path.CubeTo(points[0], points[1], to)
		}
		from = to
	}
	return path
}
