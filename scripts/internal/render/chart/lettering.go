package chart

// This file turns text into outlines, for the scripts that a picture or a PDF cannot set
// letter by letter in the built-in font. Arabic joins its letters and runs from the right,
// Devanagari reorders them, and Chinese needs a font of the user's.

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"gonum.org/v1/plot/vg"
)

// Fonts are the built-in font and then the user's, which the zero value has none of.
// They are for one goroutine at a time.
type Fonts struct {
	added   []*font.Face
	builtIn *font.Face
	missing map[rune]bool

	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
}

var builtInFont = sync.OnceValue(func() *font.Font {
	face, _ := font.ParseTTF(bytes.NewReader(liberationsansregular.TTF)) // it is compiled in
	return face.Font
})

// Add takes a TrueType or OpenType file, or a collection of them.
func (f *Fonts) Add(data []byte) error {
	faces, err := font.ParseTTC(bytes.NewReader(data))
	f.added = append(f.added, faces...)
	return err
}

// Missing lists the characters that were set so far, and that no font has.
func (f *Fonts) Missing() []rune { return slices.Sorted(maps.Keys(f.missing)) }

// IsPlain reports whether the built-in font can set text as it is, with no need for outlines.
func IsPlain(text string) bool {
	for _, r := range text {
		if r >= ' ' && r <= '~' {
			continue
		}
		if _, has := builtInFont().NominalGlyph(r); !has || r >= unicode.ReplacementChar || runsFromTheRight(r) || unicode.In(r, unicode.Mark, unicode.Other) {
			return false
		}
	}
	return true
}

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

func runsFromTheRight(r rune) bool { return classOf(r) == bidi.R || classOf(r) == bidi.AL }

// ResolveFace returns the first font that can draw r. It is the shaper's [shaping.Fontmap].
func (f *Fonts) ResolveFace(r rune) *font.Face {
	if f.builtIn == nil {
		f.builtIn, f.missing = font.NewFace(builtInFont()), map[rune]bool{}
	}
	for _, face := range slices.Concat([]*font.Face{f.builtIn}, f.added) {
		if glyph, has := face.NominalGlyph(r); has {
			if _, drawn := face.GlyphDataOutline(glyph); drawn { // an emoji may be only a bitmap
				return face
			}
		}
	}
	return f.builtIn
}

// em is the size at which all text is shaped, since the shaper rounds to 64ths of its unit.
const em = 64

// lines shapes a paragraph, and breaks it to a width in ems.
func (f *Fonts) lines(text []rune, width float64) []shaping.Line {
	text = slices.Clone(text)
	for i, r := range text {
		if classOf(r) == bidi.B { // the library takes one paragraph at a time
			text[i] = ' '
		}
	}
	// A paragraph runs from the right only if it starts with such a letter, and has none that runs from the left.
	direction := di.DirectionLTR
	if first := slices.IndexFunc(text, unicode.IsLetter); first >= 0 && runsFromTheRight(text[first]) && !slices.ContainsFunc(text, func(r rune) bool { return classOf(r) == bidi.L }) {
		direction = di.DirectionRTL
	}
	var runs []shaping.Output
	for _, part := range f.segmenter.Split(shaping.Input{Text: text, RunEnd: len(text), Direction: direction, Size: fixed.I(em)}, f) {
		run := f.shaper.Shape(part)
		f.makeRoomForMissing(&run, text)
		runs = append(runs, run)
	}
	lines, _ := f.wrapper.WrapParagraph(shaping.WrapConfig{Direction: direction}, int(min(width*em, math.MaxInt32)), text, shaping.NewSliceIterator(runs))
	return lines
}

// Wrap breaks text of some size into lines no wider than width.
func (f *Fonts) Wrap(text string, size, width vg.Length) (lines []string) {
	runes := []rune(text)
	for _, line := range f.lines(runes, float64(width/size)) {
		if len(line) > 0 {
			first, last := line[0].Runes, line[len(line)-1].Runes
			lines = append(lines, string(runes[first.Offset:last.Offset+last.Count]))
		}
	}
	return lines
}

// Outline returns the shape of one line of text, which starts at the origin with y going up, and its width.
func (f *Fonts) Outline(text string, size vg.Length) (outline vg.Path, width vg.Length) {
	runs := slices.Concat(f.lines([]rune(text), math.Inf(1))...)
	slices.SortStableFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	length := func(x fixed.Int26_6) vg.Length { return size * vg.Length(x) / vg.Length(fixed.I(em)) }
	for _, run := range runs {
		for _, g := range run.Glyphs {
			at := vg.Point{X: width + length(g.XOffset), Y: length(g.YOffset)}
			if g.GlyphID == noGlyph {
				outline = append(outline, box(at, length(g.Advance), size)...)
			} else if shape, drawn := run.Face.GlyphDataOutline(g.GlyphID); drawn {
				outline = append(outline, traceOutline(shape, at, size/vg.Length(run.Face.Upem()))...)
			}
			width += length(g.Advance)
		}
	}
	return outline, width
}
