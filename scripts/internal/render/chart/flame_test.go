package chart

import (
	"encoding/xml"
	"fmt"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"

	"github.com/plybench/plybench/scripts/internal/analyse/hotspots"
)

func frame(name string, part hotspots.Part, samples int64, children ...*hotspots.Frame) *hotspots.Frame {
	return &hotspots.Frame{Name: name, Part: part, Weight: samples, Children: children}
}

func TestABoxIsAsWideAsItsShareAndLiesUnderItsCaller(t *testing.T) {
	graph := flameOf(&hotspots.Summary{
		Title: "<b>mine</b>", Samples: 1000,
		Parts: []hotspots.Share{{Name: string(hotspots.Evaluation), Own: 0.5}, {Name: string(hotspots.Moves), Own: 0.25}},
		Root: frame("all", hotspots.Search, 1000,
			frame("game.Successors", hotspots.Moves, 250, frame("a<b&c", hotspots.Moves, 100)),
			frame("too.narrow", hotspots.Table, 3),
			frame("game.Evaluate", hotspots.Evaluation, 500)),
	})
	var boxes []string
	for _, b := range graph.Boxes[:len(graph.Boxes)-2] { // the last two are the key
		boxes = append(boxes, fmt.Sprintf("row %g, %.2f wide from %.2f, %s", b.Y/flameBoxHeight, b.Width/graph.Width, b.X/graph.Width, b.Title))
	}
	assert.DeepEqual(t, boxes, []string{
		"row 0, 1.00 wide from 0.00, all: 100%",
		"row 1, 0.50 wide from 0.00, game.Evaluate: 50%",
		"row 1, 0.25 wide from 0.50, game.Successors: 25%",
		"row 2, 0.10 wide from 0.50, a<b&c: 10%",
	})
	assert.NilError(t, xml.Unmarshal(graph.SVG(), new(struct{})))
	golden.Assert(t, string(graph.SVG()), "flame.svg.golden")
}

func TestADeepStackIsCutOff(t *testing.T) {
	root := frame("leaf", hotspots.Search, 1)
	for range 100 {
		root = frame("caller", hotspots.Search, 1, root)
	}
	assert.Equal(t, len(flameOf(&hotspots.Summary{Samples: 1, Root: root}).Boxes), maxRows)
}

func TestANameLosesItsStartFirst(t *testing.T) {
	for room, want := range map[int]string{20: "search.pvs.évaluer", 11: "pvs.évaluer", 7: "évaluer", 5: "éval…", 3: ""} {
		assert.Equal(t, fitted("search.pvs.évaluer", room), want)
	}
}
