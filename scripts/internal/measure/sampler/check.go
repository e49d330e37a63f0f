package sampler

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/plan"
	"github.com/plybench/plybench/scripts/internal/programs/command"
	"github.com/plybench/plybench/scripts/internal/results"
)

// check compares what a program printed with the built-in search of the same
// name. It returns nil if ours does not finish within the limit.
func check(ctx context.Context, entry plan.Entry, depth int, printed map[string]float64, limit time.Duration) (*results.Checked, error) {
	// A name that is not one of ours declares nothing, and so fixes no count.
	theirs, _ := catalog.FindAlgorithm(strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(entry.Method.Algo)))
	ours, countsFixed := catalog.Method{Algo: visiting(search.WholeTree), Eval: entry.Method.Eval}, true
	if theirs.Visits != search.WholeTree {
		ours.Algo, countsFixed = visiting(search.AlphaBetaTree), theirs.Visits == search.AlphaBetaTree && entry.State.Game().FixedOrder
	}
	subject, err := entry.State.Subject(ours)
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
	if theirs.HoldsTree {
		result.PeakNodes = result.Nodes
	}
	checked := compareFigures(printed, result, countsFixed)
	checked.Depth = depth
	if len(checked.Compared) == 0 {
		return nil, fmt.Errorf("--check: %s printed no \"value:\" line, nor a count that the rules fix, so there is nothing to compare", entry.Label())
	}
	return checked, nil
}

func compareFigures(printed map[string]float64, ours search.Result, countsFixed bool) *results.Checked {
	type figure struct {
		name string
		ours float64
	}
	figures := []figure{{command.Value, float64(ours.Value)}}
	if countsFixed {
		figures = append(figures, figure{command.Nodes, float64(ours.Nodes)},
			figure{command.Expanded, float64(ours.Expanded)}, figure{command.Peak, float64(ours.PeakNodes)})
	}
	checked := &results.Checked{}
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
