package sweep

import (
	"fmt"
	"slices"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/check"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// track is one series of the sweep, and what is known of it so far.
type track struct {
	*series.Entry
	// positions has one for each of a set, or just one. stop is that of the whole series.
	positions []*series.Deepening
	stop      *results.Stop

	writer *results.Writer
	// figures is nil unless they are to be checked.
	figures *check.Figures
	suffix  string
	// whose names its program, if the sweep has several.
	whose string

	announced, checked, warned bool
	surveyed, gamesSurveyed    bool
	unrepeatable               map[attempt]bool
	// complete counts, by depth, the positions of a set that would do no more work any deeper.
	complete map[int]int
	// secondsToStop is the expected cost of the depths not yet tried, or negative if stale.
	secondsToStop float64
}

// attempt is a depth of one position.
type attempt struct{ position, depth int }

func newTrack(entry *series.Entry, memory int64) *track {
	t := &track{Entry: entry, positions: entry.Deepenings(), suffix: results.Suffix(), unrepeatable: map[attempt]bool{}, complete: map[int]int{}, secondsToStop: -1}
	t.positions[0].Memory = float64(memory)
	return t
}

// Label names the series in a message.
func (t *track) Label() string { return t.Entry.Label() + t.whose }

func (t *track) close(stop *results.Stop) {
	t.stop = stop
	for _, d := range t.positions {
		d.Done = true
	}
}

func (t *track) deepest() (depth int) {
	for _, m := range t.positions[0].Measured {
		depth = m.Depth
	}
	return depth
}

// missing returns how many more samples a position is to have at a depth that it has reached.
func (t *track) missing(settings results.Settings, d *series.Deepening, depth int) int {
	taken := d.Samples(depth)
	if taken == nil || t.unrepeatable[attempt{d.Position, depth}] {
		return 0
	}
	return max(0, samplesFor(settings, taken[0])-len(taken))
}

// recall takes up what an earlier run recorded, and returns how many samples that is.
func (t *track) recall(recorded *results.Series) (samples int) {
	t.announced, t.surveyed = recorded.Start != nil, recorded.Estimates != nil
	t.gamesSurveyed, t.checked = recorded.Game != nil, recorded.PlayCheck != nil && recorded.PlayCheck.Checked > 0
	for _, stop := range recorded.Unrepeatable {
		t.unrepeatable[attempt{0, stop.Depth}] = stop.Reason != results.Failed // a failure is tried again
	}
	for _, p := range slices.Concat(recorded.Points, recorded.SetPoints) {
		t.suffix = p.Suffix // a requeued job may be given more or fewer cores
	}
	if d := t.positions[0]; t.Set == nil {
		memory := d.Memory
		d.Evidence = forecast.EvidenceOf(recorded)
		d.Memory = memory
		for _, m := range d.Measured {
			samples += len(m.Seconds)
		}
	}
	inSet := func(position int) bool { return t.Set != nil && position >= 1 && position <= len(t.positions) }
	for _, p := range recorded.SetPoints {
		nodes := p.ByPosition(bench.UnitNodes)
		for _, sample := range p.Readings(bench.UnitTime) {
			if inSet(sample.Position) {
				t.positions[sample.Position-1].Add(forecast.Measurement{Depth: p.Depth, Seconds: []float64{sample.Value / 1e9}, Nodes: nodes[sample.Position]})
				samples++
			}
		}
	}
	for _, stop := range recorded.LeftOut {
		if inSet(stop.Position) {
			t.positions[stop.Position-1].Stop = &stop
		}
	}
	if recorded.Stop != nil {
		t.close(recorded.Stop)
	}
	return samples
}

// stopOfSet returns why a series over a set ends with a depth that it has been through, or nil. Unless a
// last depth was asked for, it ends once fewer than 19 positions in 20 are left.
func (t *track) stopOfSet(settings results.Settings, depth int) *results.Stop {
	size, out := len(t.positions), 0
	var example results.Stop
	for _, d := range slices.Backward(t.positions) {
		if d.Stop != nil && d.Stop.Depth <= depth {
			out, example = out+1, *d.Stop
		}
	}
	switch {
	case out == size || settings.To == 0 && size-out < results.NineteenInTwenty(size):
		example.Detail = fmt.Sprintf("%d of %s were left out, such as number %d: %s", out, human.Plural(size, "position"), example.Position, example.Detail)
		example.Depth, example.Position = depth, 0
		return &example
	case depth == settings.To:
		return reached(depth)
	case settings.To == 0 && t.complete[depth] == size-out:
		return results.CompleteAt(depth)
	}
	return nil
}
