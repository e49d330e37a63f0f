package search

import "sync"

// observer gathers the [Stats] of one walk. Its methods do nothing if it is nil.
type observer struct {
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
func (o *observer) enter(ply, successors int, nodes uint64) {
	if o != nil {
		p := &o.plies[ply]
		p.Expanded++
		p.Successors += uint64(successors)
		p.below -= nodes
	}
}

func (o *observer) leave(ply int, nodes uint64) {
	if o != nil {
		o.plies[ply].below += nodes
	}
}

func (o *observer) cut(first bool) {
	if o != nil {
		o.Cutoffs++
		if first {
			o.FirstMoveCutoffs++
		}
	}
}

func (o *observer) probed(hit, settled bool) {
	if o != nil {
		o.TableProbes++
		if hit {
			o.TableHits++
		}
		if settled {
			o.TableCutoffs++
		}
	}
}

func (o *observer) searchedAgain() {
	if o != nil {
		o.Researches++
	}
}

func (o *observer) reset() {
	if o != nil {
		*o = observer{total: o.total}
	}
}

// report adds a walk of so many nodes to the total. One that began below the root leaves out its
// first node, which the walk above it has counted.
func (o *observer) report(from int, nodes uint64) {
	if o == nil {
		return
	}
	walk := o.Stats
	walk.Plies = make([]PlyStats, from)
	for ply := from; nodes > 0; ply++ {
		p := o.plies[ply]
		if ply > from || from == 0 {
			p.Nodes = nodes - p.below
		}
		walk.Plies, nodes = append(walk.Plies, p.PlyStats), p.below
	}
	reporting.Lock()
	defer reporting.Unlock()
	o.total.Add(&walk)
}
