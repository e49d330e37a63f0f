package main

import (
	"encoding/json"
	"os"
	"time"

	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
)

func dump(entry series.Entry, spend time.Duration, s forecast.Survey, played gamesByDepth) {
	type pos struct {
		N, W, S map[int]float64
		T       []float64
		G       []int
	}
	idx := map[*forecast.Surveyed]*pos{}
	var all []*pos
	for g, game := range s.Games {
		for _, p := range game {
			if len(p.Measured) == 0 {
				continue
			}
			if idx[p] == nil {
				idx[p] = &pos{N: map[int]float64{}, W: map[int]float64{}, S: map[int]float64{}, T: p.Tree.Sizes}
				all = append(all, idx[p])
				for _, m := range p.Measured {
					idx[p].N[m.Depth], idx[p].W[m.Depth], idx[p].S[m.Depth] = m.Nodes, m.Expanded, m.Seconds[0]
				}
			}
			idx[p].G = append(idx[p].G, g)
		}
	}
	f, _ := os.OpenFile(os.Getenv("DUMP"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	defer f.Close()
	json.NewEncoder(f).Encode(map[string]any{"label": entry.Label(), "spend": spend.Seconds(), "games": len(s.Games), "pos": all, "truth": played, "costs": forecast.Fitted.Costs(s, 100)})
}
