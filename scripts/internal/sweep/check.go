package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/catalog"
	"github.com/plybench/plybench/scripts/internal/program"
	"github.com/plybench/plybench/scripts/internal/record"
)

// check compares what a program printed with the built-in search of the same
// name. It returns nil if ours does not finish within the limit.
func check(ctx context.Context, one *series, depth int, printed map[string]float64, limit time.Duration) (*record.Checked, error) {
	algo := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(one.spec.Method.Algo))
	// Any exact search has our value, but only these have counts that are fixed.
	ours, countsFixed := catalog.Method{Algo: "minimax", Eval: one.spec.Method.Eval}, true
	if algo != "minimax" && algo != "tree" {
		ours.Algo, countsFixed = "alphabeta", algo == "alphabeta" && one.state.Game().FixedOrder
	}
	subject, err := one.state.Subject(ours)
	if err != nil {
		return nil, fmt.Errorf("--check: %w", err)
	}
	limited, cancel := context.WithTimeout(ctx, max(limit, time.Second))
	defer cancel()
	result, err := subject.Search(limited, depth)
	if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if algo == "tree" {
		result.PeakNodes = result.Nodes
	}
	checked := compareFigures(printed, result, countsFixed)
	if checked.Depth = depth; len(checked.Compared) == 0 {
		return nil, fmt.Errorf("--check: %s printed no \"value:\" line, nor a count that the rules fix, so there is nothing to compare", one.label())
	}
	return checked, nil
}

func compareFigures(printed map[string]float64, ours search.Result, countsFixed bool) *record.Checked {
	type figure struct {
		name string
		ours float64
	}
	figures := []figure{{program.Value, float64(ours.Value)}}
	if countsFixed {
		figures = append(figures, figure{program.Nodes, float64(ours.Nodes)},
			figure{program.Expanded, float64(ours.Expanded)}, figure{program.Peak, float64(ours.PeakNodes)})
	}
	checked := &record.Checked{}
	var differences []string
	for _, f := range figures {
		theirs, ok := printed[f.name]
		if !ok {
			continue
		}
		checked.Compared = append(checked.Compared, f.name)
		// Many programs score a win as infinity.
		sameWin := math.IsInf(theirs, 0) && ours.Value.Decisive() && (theirs > 0) == (f.ours > 0)
		if theirs != f.ours && !sameWin {
			differences = append(differences, fmt.Sprintf("%s is %s, ours is %.0f", f.name, strconv.FormatFloat(theirs, 'f', -1, 64), f.ours))
		}
	}
	checked.Difference = strings.Join(differences, "; ")
	return checked
}
