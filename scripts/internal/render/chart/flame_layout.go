package chart

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"image/color"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// flameGraph is a flame graph, laid out in units that a picture may scale. Callers are
// above their callees, and a box is as wide as its share of the time.
type flameGraph struct {
	Title         string
	Width, Height float64
	Boxes         []flameBox
}

// flameBox is one frame of a flame graph, or one entry of its key.
type flameBox struct {
	X, Y, Width float64
	// Label is what fits of Title.
	Label, Title string
	Fill         color.NRGBA
}

// The measures of a flame graph.
const (
	flameBoxHeight = 19
	FontSize       = 12

	flameWidth  = 760
	letterWidth = 0.56 * FontSize
	maxRows     = 24
	// narrowest leaves out a stray sample, whose deep stack would add rows with nothing to see.
	narrowest = 3
)

// fills are tints of Okabe and Ito's palette, pale enough to write on.
var fills = map[hotspots.Part]color.NRGBA{
	hotspots.Moves: {0x9F, 0xD3, 0xF2, 0xFF}, hotspots.Evaluation: {0xF2, 0xC5, 0x66, 0xFF}, hotspots.Ordering: {0x8C, 0xD4, 0xBF, 0xFF},
	hotspots.Table: {0xE3, 0xB5, 0xCF, 0xFF}, hotspots.Search: {0xDD, 0xDD, 0xDD, 0xFF}, hotspots.Runtime: {0xF5, 0xEF, 0x9E, 0xFF},
}

// flameOf lays out the flame graph of s.
func flameOf(s *hotspots.Summary) flameGraph {
	f := flameGraph{Title: s.Title, Width: flameWidth}
	if s.TooFew {
		const why = "Too few samples for a flame graph; profile for longer"
		f.add(0, 0, flameWidth, why, why, hotspots.Search)
		return f
	}
	var place func(at *hotspots.Frame, x float64, row int)
	place = func(at *hotspots.Frame, x float64, row int) {
		share := float64(at.Weight) / float64(s.Root.Weight)
		if share*flameWidth < narrowest || row == maxRows {
			return
		}
		f.add(x, float64(row*flameBoxHeight), share*flameWidth, at.Name, fmt.Sprintf("%s: %s", at.Name, human.Percent(share)), at.Part)
		slices.SortFunc(at.Children, func(a, b *hotspots.Frame) int {
			return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Name, b.Name))
		})
		for _, child := range at.Children {
			place(child, x, row+1)
			x += flameWidth * float64(child.Weight) / float64(s.Root.Weight)
		}
	}
	place(s.Root, 0, 0)
	x, y := 0.0, f.Height+flameBoxHeight/2
	for _, p := range s.Parts {
		label := p.Name + " " + human.Percent(p.Own)
		width := letterWidth * float64(len(label)+2)
		f.add(x, y, width, label, label, hotspots.Part(p.Name))
		x += width + letterWidth
	}
	return f
}

func (f *flameGraph) add(x, y, width float64, label, title string, part hotspots.Part) {
	box := flameBox{x, y, width, fitted(label, int(width/letterWidth)-1), title, fills[part]}
	f.Boxes, f.Height = append(f.Boxes, box), max(f.Height, y+flameBoxHeight)
}

// fitted shortens a function's name to so many letters. Its last part says the most.
func fitted(name string, room int) string {
	for utf8.RuneCountInString(name) > room {
		_, rest, dotted := strings.Cut(name, ".")
		switch {
		case room < 4:
			return ""
		case !dotted:
			return string([]rune(name)[:room-1]) + "…"
		}
		name = rest
	}
	return name
}

// SVG returns the graph as a standalone file. Pointing at a box shows its whole name.
func (f flameGraph) SVG() []byte {
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" font-family="Liberation Sans,Arial,Helvetica,sans-serif" font-size="%[3]d">`+"\n", f.Width, f.Height, FontSize)
	fmt.Fprintf(&svg, "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n", html.EscapeString(f.Title))
	for _, b := range f.Boxes {
		fmt.Fprintf(&svg, `<g><title>%s</title><rect x="%.1f" y="%g" width="%.1f" height="%d" fill="#%02x%02x%02x" stroke="#fff"/><text x="%.1f" y="%g" fill="#1a1a1a">%s</text></g>`+"\n",
			html.EscapeString(b.Title), b.X, b.Y, b.Width, flameBoxHeight, b.Fill.R, b.Fill.G, b.Fill.B, b.X+letterWidth/2, b.Y+FontSize+1.5, html.EscapeString(b.Label))
	}
	return append(svg.Bytes(), "</svg>\n"...)
}
