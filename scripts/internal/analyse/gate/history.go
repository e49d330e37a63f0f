package gate

import (
	"math"
	"slices"
)

// History is how some benchmarks changed over a run of commits.
type History struct {
	// Commits are from the oldest.
	Commits []Commit `json:"-"`
	// Steps are in the order of their commits.
	Steps   []Step    `json:"steps"`
	Skipped []Skipped `json:"skipped"`
	// Measured is how many of the commits have samples, and Built how many this run had to build.
	Measured  int         `json:"measured"`
	Built     int         `json:"built"`
	Timelines []*Timeline `json:"-"`
}

// Commit is one of a history's.
type Commit struct {
	Hash    string `json:"commit"`
	Subject string `json:"subject"`
}

// Short returns as much of the hash as people quote.
func (c Commit) Short() string { return c.Hash[:7] }

// Skipped is a commit that lacks some or all of the benchmarks.
type Skipped struct {
	Commit
	Why string `json:"why"`
}

// Step is a change in one metric. Its commit is the first that is known to have it.
type Step struct {
	Name    string `json:"name"`
	Package string `json:"package"`
	Unit    string `json:"unit"`
	Commit
	// Among are the skipped commits just before, any of which may be the cause instead.
	Among []Commit `json:"among,omitempty"`
	Old   float64  `json:"old"`
	New   float64  `json:"new"`
	// Ratio is nil for a change from zero.
	Ratio *float64 `json:"ratio"`
	Worse bool     `json:"worse"`
}

// Timeline is one metric of one benchmark, at the commits that were measured.
type Timeline struct {
	Name, Package, Unit string
	Points              []TimelinePoint
}

// TimelinePoint is at an index of [History.Commits].
type TimelinePoint struct {
	At    int
	Value float64
	Step  bool
}

// Steps reports whether a row shows a change, for better or worse.
func (r Row) Steps() bool { return r.Verdict == Regression || r.Verdict == Better }

// Moves is [Row.Steps], or else a time that has moved past the threshold and could not be told from noise.
func (r Row) Moves(threshold float64) bool {
	return r.Steps() || r.Noisy && math.Abs(math.Log(r.New/r.Old)) > math.Log1p(threshold)
}

// Add takes the row of two commits that follow any that the history has for that metric.
// A time goes on from the last by its ratio, so that the machine's drift between comparisons is not drawn.
func (h *History) Add(name string, r Row, from, to int) {
	i := slices.IndexFunc(h.Timelines, func(t *Timeline) bool { return t.Name == name && t.Package == r.Package && t.Unit == r.Unit })
	if i < 0 {
		i, h.Timelines = len(h.Timelines), append(h.Timelines, &Timeline{name, r.Package, r.Unit, []TimelinePoint{{At: from, Value: r.Old}}})
	}
	t, point := h.Timelines[i], TimelinePoint{to, r.New, r.Steps()}
	step := Step{Name: name, Package: r.Package, Unit: r.Unit, Commit: h.Commits[to], Among: h.Commits[from+1 : to], Old: r.Old, New: r.New, Worse: r.Verdict == Regression}
	if r.Old != 0 {
		step.Ratio = new(r.New / r.Old)
	}
	if r.Noisy && step.Ratio != nil {
		point.Value = t.Points[len(t.Points)-1].Value * *step.Ratio
	}
	if t.Points = append(t.Points, point); point.Step {
		h.Steps = append(h.Steps, step)
		slices.SortStableFunc(h.Steps, func(a, b Step) int { return slices.Index(h.Commits, a.Commit) - slices.Index(h.Commits, b.Commit) })
	}
}
