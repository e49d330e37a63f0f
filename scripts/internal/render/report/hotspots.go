package report

import (
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

func (s Source) hotSpots() (blocks []block) {
	const functions = 5
	for _, p := range s.Profiles {
		blocks = append(blocks, block{Heading: p.Title}, text("The profile has %s.", summary.Samples(p)))
		if !p.TooFew {
			graph := chart.OfFlame(s.Fonts, p)
			blocks = append(blocks, block{Figures: []*chart.Figure{graph}}, text("%s.", human.Capital(summary.Parts(p))), tableBlock(summary.Functions(p, functions)))
		}
	}
	if blocks != nil {
		blocks = append(blocks, block{Note: "In a flame graph a function stands above those that it calls, and is as wide as its share of the time. All plies are folded into one."})
	}
	return blocks
}
