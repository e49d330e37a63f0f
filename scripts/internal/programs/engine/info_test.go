package engine

import (
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

func heard(lines string) *progress {
	p := &progress{figures: map[string]float64{}}
	for line := range strings.SplitSeq(lines, ";") {
		p.read(strings.Fields(line))
	}
	return p
}

func TestTheValueIsThatOfTheBestLineAtTheLastDepth(t *testing.T) {
	for lines, want := range map[string]map[string]float64{
		"depth 9 score cp -31 nodes 1200 nps 5 time 3 pv e2e4":                       {bench.UnitNodes: 1200, bench.UnitValue: -31},
		"depth 9 multipv 1 score cp 30 nodes 7;depth 9 multipv 2 score cp 5 nodes 8": {bench.UnitNodes: 8, bench.UnitValue: 30},
		"depth 9 score cp 30;nodes 8 time 3":                                         {bench.UnitNodes: 8, bench.UnitValue: 30},
		"depth 9;score cp 30":                                                        {bench.UnitValue: 30},
		"depth 9 score cp 30;depth 8 score cp 5":                                     {bench.UnitValue: 30},
		"depth 9 score cp 5 lowerbound;depth 9 score cp 30":                          {bench.UnitValue: 30},
		"depth 8 score cp 30;depth 9 score cp 5 upperbound nodes 8":                  {bench.UnitNodes: 8},
		"depth 8 score cp 30;depth 9 nodes 8":                                        {bench.UnitNodes: 8},
		"depth 9 score cp 30;depth 9 score mate 2 nodes 77":                          {bench.UnitNodes: 77},
		"depth 9 currmove e2e4;string searched nodes 5;nodes;nodes -1":               {},
	} {
		assert.DeepEqual(t, heard(lines).figures, want)
	}
}

func TestASampleSaysHowDeepTheEngineWentAndWhetherItHadAProof(t *testing.T) {
	for lines, want := range map[string]runner.Sample{
		"depth 4 score cp 1;depth 5 seldepth 12 score cp 2":            {Depth: 5},
		"depth 5 multipv 1 score cp 2;depth 5 multipv 2 score mate -1": {Depth: 5},
		"depth 5 score mate 3": {Depth: 5, Proven: true},
		"nodes 100":            {},
	} {
		var got runner.Sample
		heard(lines).addTo(&got, nil)
		assert.Assert(t, got.Depth == want.Depth && got.Proven == want.Proven, "%s: %+v", lines, got)
	}
}
