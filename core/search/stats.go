package search

import "math"

// Stats say why a search cost what it did. See [Options.Stats].
type Stats struct {
	// Plies is by distance from the root.
	Plies []PlyStats
	// Cutoffs is the nodes at which a move was too good for the others to matter, and FirstMoveCutoffs
	// those at which it was the first one tried. A search with a table leaves out its last ply.
	Cutoffs, FirstMoveCutoffs uint64
	// TableProbes is the nodes that were looked up, TableHits those that were found, and
	// TableCutoffs those that then needed no search.
	TableProbes, TableHits, TableCutoffs uint64
	// Researches is how often a narrow window had to be followed by another search of the same node.
	Researches uint64
}

// PlyStats is the work at one distance from the root.
type PlyStats struct {
	Nodes, Expanded uint64
	// Successors is how many the expanded nodes had, visited or not.
	Successors uint64
}

// Add adds the statistics of another search.
func (s *Stats) Add(other *Stats) {
	for ply, p := range other.Plies {
		if ply == len(s.Plies) {
			s.Plies = append(s.Plies, PlyStats{})
		}
		sum := &s.Plies[ply]
		sum.Nodes += p.Nodes
		sum.Expanded += p.Expanded
		sum.Successors += p.Successors
	}
	s.Cutoffs += other.Cutoffs
	s.FirstMoveCutoffs += other.FirstMoveCutoffs
	s.TableProbes += other.TableProbes
	s.TableHits += other.TableHits
	s.TableCutoffs += other.TableCutoffs
	s.Researches += other.Researches
}

// Branching returns the effective branching factor: the number of moves at each node of a uniform
// tree with as many nodes and plies. It is 0 for a search of no plies.
func (s *Stats) Branching() float64 {
	var nodes float64
	for _, p := range s.Plies {
		nodes += float64(p.Nodes)
	}
	if len(s.Plies) < 2 {
		return 0
	}
	low, high := 0.0, nodes
	for range 128 {
		b, uniform := (low+high)/2, 0.0
		for range s.Plies {
			uniform = uniform*b + 1
		}
		if uniform < nodes {
			low = b
		} else {
			high = b
		}
	}
	return high
}

// MinimalTree returns the nodes that alpha-beta would visit if its first move were always the best,
// by Knuth and Moore's formula, in a tree that branches at each ply as this one did on average.
func (s *Stats) MinimalTree() float64 {
	// One side tries all its moves while the other tries one, and then the other way round.
	nodes, pvTable := 0.0, [2]float64{1, 1}
	for ply, p := range s.Plies {
		nodes += pvTable[0] + pvTable[1] - 1
		pvTable[ply%2] *= math.Max(1, float64(p.Successors)/float64(max(p.Expanded, 1)))
	}
	return nodes
}
