package report

import (
	"github.com/plybench/plybench/scripts/internal/render/chart"
	"github.com/plybench/plybench/scripts/internal/render/summary"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// hotSpots leaves out a profile with too few samples to mean anything.
func (s Source) hotSpots() (blocks []block) {
	const functions = 5
	for _, p := range s.Profiles {
		if !p.TooFew {
			blocks = append(blocks, block{Heading: p.Title}, text("The profile has %s.", summary.Samples(p)),
				block{Figures: []*chart.Figure{chart.OfFlame(s.Fonts, p)}}, text("%s.", human.Capital(summary.Parts(p))), tableBlock(summary.Functions(p, functions)))
		}
	}
	if blocks != nil {
		blocks = append(blocks, block{Note: "In a flame graph a function stands above those that it calls, and is as wide as its share of the time. All plies are folded into one."})
	}
	return blocks
}
