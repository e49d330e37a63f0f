package cutoffs

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Kind is the name of a cutoff.
type Kind string

// The two kinds.
const (
	GameCutoff        Kind = "game cutoff"
	OnePositionCutoff Kind = "one-position cutoff"
)

// Searched is the basis of a one-position cutoff that was run to its end.
const Searched forecast.Basis = "searched"

// Cutoff is a cutoff as it is shown.
type Cutoff struct {
	Kind Kind
	// Depth is 0 if none fits. Basis is empty if there is too little data to tell.
	Depth     int
	Basis     forecast.Basis
	Complete  bool
	LimitedBy results.Reason
	// NoDepth says that the search cannot be given a cutoff, and so has none.
	NoDepth bool
}

// Answer returns the one cutoff that stands for l: its game cutoff, if it has one.
func (l Line) Answer() Cutoff {
	if g := l.Game; g != nil {
		return Cutoff{Kind: GameCutoff, Depth: g.Cutoff, Basis: g.Basis, Complete: g.Complete, LimitedBy: g.LimitedBy}
	}
	return l.OnePosition()
}

// OnePosition returns the cutoff of the position that l searches, or of 19 in 20 of its set.
func (l Line) OnePosition() Cutoff {
	f := l.Forecast
	if f.Problem != "" || !l.TakesDepth() {
		return Cutoff{Kind: OnePositionCutoff, NoDepth: !l.TakesDepth()}
	}
	at, _ := f.At(max(f.Cutoff, 1)) // that none fits is known from the first depth
	return Cutoff{Kind: OnePositionCutoff, Depth: f.Cutoff, Basis: lo.Ternary(at.Measured, Searched, forecast.Predicted), Complete: f.Complete, LimitedBy: f.LimitedBy}
}

// Known reports whether there was enough data to tell.
func (c Cutoff) Known() bool { return c.Basis != "" }

// Figure writes the depth.
func (c Cutoff) Figure() string {
	switch {
	case !c.Known() && !c.NoDepth:
		return "?"
	case c.Depth == 0:
		return "none"
	}
	return strconv.Itoa(c.Depth)
}

// Grounds writes the basis, and anything but time that bounds the cutoff.
func (c Cutoff) Grounds() string {
	if c.NoDepth {
		return "it takes no depth"
	}
	bound := map[results.Reason]string{results.OutOfMemory: ", held by memory", results.Failed: ", fails deeper"}[c.LimitedBy]
	if c.Complete {
		bound = ", complete"
	}
	return cmp.Or(string(c.Basis), "too little data") + bound
}

// Featured returns the boards that a report is about: one for each game, and two at most. It is the game's
// usual board if that was measured, and otherwise the largest of those with the most series.
func (o *Findings) Featured() []Board {
	merit := func(b Board) []float64 {
		first := b.Lines[0]
		g, known := first.Keys.Game()
		keys, _ := Split(first.Series)
		return []float64{
			lo.Ternary(known && first.Key("size") == g.Size.String(), 1.0, 0),
			float64(len(b.Lines)), extent(first.Key("size")), -float64(len(keys)), // with the fewest rules changed
		}
	}
	boards := slices.Clone(o.Boards)
	slices.SortStableFunc(boards, func(a, b Board) int { return slices.Compare(merit(b), merit(a)) })
	boards = lo.UniqBy(boards, func(b Board) [2]string { return [2]string{b.Lines[0].Base, b.Lines[0].Key("game")} })
	return boards[:min(2, len(boards))]
}
