package python

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// watch is how a search is counted.
type watch struct {
	// Plan is the bridge's own, from a close look at some short searches. If there is none, Unseen says why.
	Plan   string `json:"plan"`
	Unseen string `json:"unseen"`
	// costly says that counting last took more than mostOverhead.
	costly bool
}

// counts are those of one search.
type counts struct {
	Nodes    float64 `json:"nodes"`
	Expanded float64 `json:"expanded"`
	Peak     float64 `json:"peak"`
	Deepest  int     `json:"deepest"`
	// Unseen says why none of them can be trusted, and NoPeak why the peak cannot.
	Unseen string `json:"unseen"`
	NoPeak string `json:"no_peak"`
	// Overhead is an estimate of the seconds that went on counting.
	Overhead float64 `json:"overhead"`
}

// mostOverhead is the share of a search's time that the estimate may be. It keeps a time within 5% of
// a bare call even if the wrappers cost over twice as much within the search as they did alone.
const mostOverhead = 0.02

// count does a search and counts it. One run serves for both if counting costs it next to nothing.
// Otherwise the time is that of a bare run, and a second run counts each position and depth once.
func (p *player) count(ctx context.Context, r runner.Request) (runner.Sample, error) {
	ask := p.requestAt(r, request{Do: "scout"})
	search := fmt.Sprint(ask.Search, ask.Game, ask.Turns[0].Width, ask.Turns[0].Height)
	w, scouted := p.watches[search]
	if !scouted {
		w = p.scout(ctx, r.State, ask)
	}
	defer func() { p.watches[search] = w }()
	key := fmt.Sprint(search, ask.Turns, ask.Depth, ask.Seed)
	c := p.counted[key]
	if w.Plan != "" && c == nil && (!w.costly || r.Trace) {
		s, got, err := p.search(ctx, r, request{Plan: w.Plan})
		w.costly, c = got.Counts != nil && got.Counts.Overhead > mostOverhead*s.Seconds(), got.Counts
		// A crash may be the watcher's doing, so it has to happen without that too.
		if ctx.Err() != nil || err == nil && s.Fault != runner.Crashed && (!w.costly || r.Trace) {
			return c.addTo(s, r), ctx.Err()
		}
		if !s.Finished() {
			c = nil
		}
	}
	s, _, err := p.search(ctx, r, request{})
	if err != nil || !s.Finished() {
		return s, err
	}
	if w.Plan != "" && c == nil {
		c = p.countAside(ctx, r, w.Plan, s)
		w.costly = c.Overhead > mostOverhead*s.Seconds()
	}
	p.counted[key] = c
	return cmp.Or(c, &counts{Unseen: w.Unseen}).addTo(s, r), ctx.Err()
}

// countAside runs a search that has been timed once more, for its counts.
func (p *player) countAside(ctx context.Context, r runner.Request, plan string, timed runner.Sample) *counts {
	r.Limit = 10 * (timed.Took() + time.Second)
	again, got, _ := p.search(ctx, r, request{Plan: plan, Aside: true}) // any error leaves it unfinished
	if !again.Finished() || got.Counts == nil {
		return &counts{Unseen: "it does not run to its end while it is watched"}
	}
	return got.Counts
}

// scout has the bridge plan how to count a search, from early positions of each side if there are rules.
func (p *player) scout(ctx context.Context, state catalog.State, ask request) (w watch) {
	const longest = 5 * time.Minute // the bridge has a far shorter limit on each search
	if state != nil {
		ask.Turns = earlyTurns(state)
	}
	defer p.Close()
	if err := p.ready(ctx, true); err != nil {
		return watch{Unseen: err.Error()}
	}
	got, err := p.running.ask(ctx, longest, ask)
	if err != nil || got.Error != nil {
		return watch{Unseen: "it does not run to its end while it is watched"}
	}
	return got.watch
}

// earlyTurns returns a position for each side that is past any opening, has many moves, and has no threat yet.
func earlyTurns(like catalog.State) []turn {
	const plies, stride = 4, 3 // the stride keeps stones apart where all moves are alike
	setup := like.Setup()
	state, err := catalog.Setup{Game: setup.Game, Size: setup.Size, Switches: setup.Switches}.Open()
	if err != nil { // such a board can only be given as a position
		state = like
	}
	before := state
	for ply := 0; ply < plies && state.MoveCount() > 0; ply++ {
		best := state.After(ply * stride % state.MoveCount())
		for i := range state.MoveCount() {
			if next := state.After(i); !next.InMidTurn() && (best.InMidTurn() || next.MoveCount() > best.MoveCount()) {
				best = next
			}
		}
		before, state = state, best
	}
	return []turn{turnOf(state), turnOf(before)}
}

// addTo gives a sample those of the counts that can be trusted, and says why of the others.
func (c *counts) addTo(s runner.Sample, r runner.Request) runner.Sample {
	if c == nil {
		return s
	}
	unseen := c.Unseen
	if c.Expanded == 0 && (r.State == nil || r.State.MoveCount() > 0) {
		unseen = cmp.Or(unseen, "it made no search of this position")
	}
	if r.Trace {
		s.Reach = &runner.Reach{Unseen: true}
	}
	if unseen != "" {
		s.Warning = runner.NoCounts(unseen)
		return s
	}
	if r.Trace {
		s.Reach = &runner.Reach{Deepest: c.Deepest, PastCutoff: c.Deepest > r.Depth}
	}
	s.Add(max(c.Nodes, 1), bench.UnitNodes)
	s.Add(c.Expanded, bench.UnitExpanded)
	if c.NoPeak == "" {
		s.Add(c.Peak, bench.UnitPeak)
	} else {
		s.Warning = c.NoPeak + ", so its peak nodes cannot be seen"
	}
	return s
}
