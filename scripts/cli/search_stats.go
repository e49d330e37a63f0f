package cli

import (
	"math"

	"github.com/plybench/plybench/core/search"
)

// searchStats is [search.Stats] as --json prints it.
type searchStats struct {
	Plies     []plyStats `json:"plies"`
	Branching float64    `json:"branching"`
	Minimal   float64    `json:"minimal_nodes"`
	Cutoffs   uint64     `json:"cutoffs"`
	// FirstMoveCutoffs is a share of Cutoffs, from 0 to 1.
	FirstMoveCutoffs float64 `json:"first_move_cutoffs"`
	TableProbes      uint64  `json:"table_probes"`
	TableHits        uint64  `json:"table_hits"`
	TableCutoffs     uint64  `json:"table_cutoffs"`
	Researches       uint64  `json:"researches"`

	// Source is what it describes.
	Source *search.Stats `json:"-"`
}

// plyStats is the counts at one distance from the root.
type plyStats struct {
	Ply      int    `json:"ply"`
	Nodes    uint64 `json:"nodes"`
	Expanded uint64 `json:"expanded"`
}

func describeStats(s *search.Stats) *searchStats {
	described := &searchStats{
		Branching: s.Branching(), Minimal: math.Round(s.MinimalTree()),
		Cutoffs: s.Cutoffs, FirstMoveCutoffs: float64(s.FirstMoveCutoffs) / float64(max(s.Cutoffs, 1)),
		TableProbes: s.TableProbes, TableHits: s.TableHits, TableCutoffs: s.TableCutoffs, Researches: s.Researches,
		Source: s,
	}
	for ply, p := range s.Plies {
		described.Plies = append(described.Plies, plyStats{ply, p.Nodes, p.Expanded})
	}
	return described
}
