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
}

// Answer returns the one cutoff that stands for l: its game cutoff, if it has one.
func (l Line) Answer() Cutoff {
	if g := l.Game; g != nil {
		return Cutoff{GameCutoff, g.Cutoff, g.Basis, g.Complete, g.LimitedBy}
	}
	return l.OnePosition()
}

// OnePosition returns the cutoff of the position that l searches, or of 19 in 20 of its set.
func (l Line) OnePosition() Cutoff {
	f := l.Forecast
	if f.Problem != "" {
		return Cutoff{Kind: OnePositionCutoff}
	}
	at, _ := f.At(max(f.Cutoff, 1)) // that none fits is known from the first depth
	return Cutoff{OnePositionCutoff, f.Cutoff, lo.Ternary(at.Measured, Searched, forecast.Predicted), f.Complete, f.LimitedBy}
}

// Known reports whether there was enough data to tell.
func (c Cutoff) Known() bool { return c.Basis != "" }

// Figure writes the depth.
func (c Cutoff) Figure() string {
	switch {
	case !c.Known():
		return "?"
	case c.Depth == 0:
		return "none"
	}
	return strconv.Itoa(c.Depth)
}

// Grounds writes the basis, and anything but time that bounds the cutoff.
func (c Cutoff) Grounds() string {
	bound := map[results.Reason]string{results.OutOfMemory: ", held by memory", results.Failed: ", fails deeper"}[c.LimitedBy]
	if c.Complete {
		bound = ", complete"
	}
	return cmp.Or(string(c.Basis), "too little data") + bound
}

// Featured returns the boards that the first page of a report is about: the two with game cutoffs, or with
// the most series. A board with no game cutoff is not set beside one of the same game that has.
func (o *Findings) Featured() []Board {
	boards := slices.Clone(o.Boards)
	games := func(b Board) int {
		return lo.CountBy(b.Lines, func(l Line) bool { return l.Game != nil })
	}
	slices.SortStableFunc(boards, func(a, b Board) int { return cmp.Or(games(b)-games(a), len(b.Lines)-len(a.Lines)) })
	if len(boards) > 1 && games(boards[0]) > 0 && games(boards[1]) == 0 && boards[0].Lines[0].Key("game") == boards[1].Lines[0].Key("game") {
		return boards[:1]
	}
	return boards[:min(2, len(boards))]
}
