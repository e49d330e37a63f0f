package summary

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Stats shows where the nodes of a search went, and how well it pruned.
func Stats(s *search.Stats) string {
	count := func(n uint64) string { return human.Count(float64(n)) }
	share := func(part, whole uint64) string { return human.Percent(float64(part) / float64(max(whole, 1))) }
	plies, nodes := document.NewTable(">ply", ">nodes", ">expanded", ">moves each"), uint64(0)
	for ply, p := range s.Plies {
		moves := ""
		if p.Expanded > 0 {
			moves = human.Figure(float64(p.Successors) / float64(p.Expanded))
		}
		plies.Add(strconv.Itoa(ply), count(p.Nodes), count(p.Expanded), moves)
		nodes += p.Nodes
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\nbranching     %s, effective\n", plies, human.Figure(s.Branching()))
	fmt.Fprintf(&text, "minimal tree  about %s nodes; this search took %s times that\n", human.Figure(s.MinimalTree()), human.Figure(float64(nodes)/max(s.MinimalTree(), 1)))
	if s.Cutoffs > 0 {
		fmt.Fprintf(&text, "cutoffs       %s, of which %s by the first move\n", count(s.Cutoffs), share(s.FirstMoveCutoffs, s.Cutoffs))
	}
	if s.TableProbes > 0 {
		fmt.Fprintf(&text, "table         %s probes, %s hits (%s), %s cutoffs (%s)\n", count(s.TableProbes),
			count(s.TableHits), share(s.TableHits, s.TableProbes), count(s.TableCutoffs), share(s.TableCutoffs, s.TableProbes))
	}
	if s.TableProbes > 0 || s.Researches > 0 {
		fmt.Fprintf(&text, "re-searches   %s\n", count(s.Researches))
	}
	return text.String()
}
