package chart

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

var svgText = regexp.MustCompile(`<text `)

// SVG returns the figure as a standalone SVG file. Each line of text is given its length, so
// that nothing overlaps in a viewer that has another font than the one it was laid out in.
func (f *Figure) SVG() ([]byte, error) {
	if f.flame != nil {
		return f.flame.SVG(), nil
	}
	canvas := vgsvg.New(f.Size())
	var lengths []vg.Length
	f.Draw(writer{canvas, func(face font.Face, at vg.Point, line string) {
		lengths = append(lengths, f.textStyle(face.Font.Size).Width(line))
		canvas.FillString(face, at, line)
	}})
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	svg := svgText.ReplaceAllFunc(out.Bytes(), func([]byte) []byte {
		length := lengths[0]
		lengths = lengths[1:]
		return fmt.Appendf(nil, `<text textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, length)
	})
	return bytes.ReplaceAll(svg, []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif")), err
}

const dotsAnInch = 170

// PNG returns the figure as a PNG file.
func (f *Figure) PNG() ([]byte, error) {
	if f.png != nil {
		return f.png, nil
	}
	canvas := vgimg.NewWith(vgimg.UseWH(f.Size()), vgimg.UseDPI(dotsAnInch))
	f.Draw(writer{canvas, func(face font.Face, at vg.Point, line string) {
		if IsPlain(line) {
			canvas.FillString(face, at, line)
			return
		}
		outline, _ := f.fonts.Outline(line, face.Font.Size)
		canvas.Push()
		canvas.Translate(at)
		canvas.Fill(outline)
		canvas.Pop()
	}})
	var out bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(&out)
	f.png = out.Bytes()
	return f.png, err
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// Slug makes a file name of any text. It cannot leave its folder.
func Slug(text string) string {
	const longest = 80
	slug := unsafeInName.ReplaceAllString(strings.ToLower(text), "-")
	return strings.Trim(slug[:min(len(slug), longest)], "-")
}

// Names returns a different file name for each figure, without an extension.
func Names(figures []*Figure) []string {
	names := make([]string, len(figures))
	for i, f := range figures {
		base := strings.TrimPrefix(Slug(f.Subject)+"-"+string(f.Kind), "-")
		names[i] = base
		for n := 2; slices.Contains(names[:i], names[i]); n++ {
			names[i] = fmt.Sprintf("%s-%d", base, n)
		}
	}
	return names
}
