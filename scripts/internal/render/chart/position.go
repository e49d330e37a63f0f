package chart

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plybench/plybench/core/game"
)

var (
	wood      = rgb(0xF3E6C8)
	boardLine = draw.LineStyle{Color: rgb(0x7A6A4A), Width: 0.8}
)

// OfPosition draws a board in one of the styles that a game can declare.
func OfPosition(fonts *Fonts, subject, what string, board game.Board, diagram game.Diagram) *Figure {
	const titleRoom, labelRoom = 32, 22
	f := &Figure{Kind: Position, Subject: subject, Title: subject + ": " + what, fonts: fonts, extent: vg.Point{X: width, Y: plotHeight + titleRoom}}
	cell := min((width-2*labelRoom)/vg.Length(board.Width), (plotHeight-labelRoom)/vg.Length(board.Height))
	size := vg.Point{X: vg.Length(board.Width), Y: vg.Length(board.Height)}.Scale(cell)
	corner := vg.Point{X: (width - size.X) / 2, Y: plotHeight - size.Y}
	f.paint = func(c draw.Canvas) {
		title, label := f.textStyle(titleFont), f.textStyle(min(10.5, 0.8*cell))
		title.XAlign, title.YAlign, label.XAlign, label.YAlign = draw.XCenter, draw.YCenter, draw.XCenter, draw.YCenter
		c.FillText(title, vg.Point{X: width / 2, Y: plotHeight + titleRoom/2}, shorten(f.Title, title, width-2*margin))
		c.SetColor(wood)
		c.Fill(vg.Rectangle{Min: corner, Max: corner.Add(size)}.Path())
		d := boardDrawing{c, board, corner, cell}
		d.lines(diagram)
		d.stones()
		d.names(diagram, label)
	}
	return f
}

type boardDrawing struct {
	draw.Canvas
	board  game.Board
	corner vg.Point // at the bottom left
	cell   vg.Length
}

func (d boardDrawing) centre(c game.Cell) vg.Point {
	return d.corner.Add(vg.Point{X: vg.Length(c.Col) + 0.5, Y: vg.Length(d.board.Height-c.Row) - 0.5}.Scale(d.cell))
}

// lines go through the cells of a board of points, and round those of any other.
func (d boardDrawing) lines(diagram game.Diagram) {
	for _, c := range d.board.Cells() {
		at, half := d.centre(c), vg.Point{X: d.cell / 2, Y: d.cell / 2}
		if diagram != game.Lines {
			d.SetLineStyle(boardLine)
			d.Stroke(vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}.Path())
			continue
		}
		directions := []game.Cell{{Col: 1}, {Row: 1}}
		if c.Even() {
			directions = append(directions, game.Cell{Row: 1, Col: 1}, game.Cell{Row: 1, Col: -1})
		}
		for _, direction := range directions {
			if next := c.Step(direction, 1); d.board.Contains(next) {
				d.StrokeLines(boardLine, []vg.Point{at, d.centre(next)})
			}
		}
	}
}

func (d boardDrawing) stones() {
	for _, c := range d.board.Cells() {
		if d.board.At(c) == game.Empty {
			continue
		}
		var stone vg.Path
		radius := 0.34 * d.cell
		stone.Move(d.centre(c).Add(vg.Point{X: radius}))
		stone.Arc(d.centre(c), radius, 0, 2*math.Pi)
		stone.Close()
		d.SetColor(paper)
		if d.board.At(c) == game.DarkStone {
			d.SetColor(ink)
		}
		d.Fill(stone)
		d.SetLineStyle(draw.LineStyle{Color: ink, Width: 0.8})
		d.Stroke(stone)
	}
}

// names labels the columns and rows as moves name them.
func (d boardDrawing) names(diagram game.Diagram, style draw.TextStyle) {
	const digits = "0123456789"
	away := d.cell/2 + style.Font.Size
	for _, c := range d.board.Cells() {
		name := d.board.Name(c)
		column := strings.TrimRight(name, digits)
		row := strings.TrimPrefix(name, column)
		if diagram == game.Columns {
			column, row = strconv.Itoa(c.Col+1), ""
		}
		if c.Row == d.board.Height-1 {
			d.FillText(style, d.centre(c).Sub(vg.Point{Y: away}), column)
		}
		if c.Col == 0 {
			d.FillText(style, d.centre(c).Sub(vg.Point{X: away}), row)
		}
	}
}
