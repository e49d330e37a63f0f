package search

import "sync"

// statsRecorder gathers the [Stats] of one search. Its methods do nothing if it is nil.
type statsRecorder struct {
	Stats
	plies [MaxDepth + 2]struct {
		PlyStats
		below uint64 // the nodes under the expanded ones
	}
	total *Stats
}

// reporting keeps the threads of a search from adding to their total at once.
var reporting sync.Mutex

// enter and leave bracket the search of a node's successors, with the count of nodes so far.
func (r *statsRecorder) enter(ply, successors int, nodes uint64) {
	if r != nil {
		p := &r.plies[ply]
		p.Expanded++
		p.Successors += uint64(successors)
		p.below -= nodes
	}
}

func (r *statsRecorder) leave(ply int, nodes uint64) {
	if r != nil {
		r.plies[ply].below += nodes
	}
}

func (r *statsRecorder) cutoff(first bool) {
	if r != nil {
		r.Cutoffs++
		if first {
			r.FirstMoveCutoffs++
		}
	}
}

func (r *statsRecorder) probed(hit, cutoff bool) {
	if r != nil {
		r.TableProbes++
		if hit {
			r.TableHits++
		}
		if cutoff {
			r.TableCutoffs++
		}
	}
}

func (r *statsRecorder) research() {
	if r != nil {
		r.Researches++
	}
}

func (r *statsRecorder) reset() {
	if r != nil {
		*r = statsRecorder{total: r.total}
	}
}

// report adds a search of so many nodes to the total. One that began below the root leaves out its
// first node, which the search above it has counted.
func (r *statsRecorder) report(from int, nodes uint64) {
	if r == nil {
		return
	}
	stats := r.Stats
	stats.Plies = make([]PlyStats, from)
	for ply := from; nodes > 0; ply++ {
		p := r.plies[ply]
		if ply > from || from == 0 {
			p.Nodes = nodes - p.below
		}
		stats.Plies, nodes = append(stats.Plies, p.PlyStats), p.below
	}
	reporting.Lock()
	defer reporting.Unlock()
	r.total.Add(&stats)
}
