package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Figures compares what a program prints with the built-in searches. It blames a program
// for its values only where it is sure which evaluation the program has.
type Figures struct {
	limit  time.Duration
	byName map[string]*figuresSoFar
	// values holds the first value that any exact search of the program gave, by problem.
	values map[string]seen
}

type figuresSoFar struct {
	// evaluations are those of ours that have given the program's values so far.
	evaluations []string
	// declared says that the user named the evaluation.
	declared bool
	// likeSibling says that it has had the value of another of the program's searches.
	likeSibling bool
	differs     bool
}

type seen struct {
	algorithm string
	value     float64
}

// NewFigures takes the time after which our own search gives up following the program.
func NewFigures(limit time.Duration) *Figures {
	return &Figures{limit: max(limit, time.Second), byName: map[string]*figuresSoFar{}, values: map[string]seen{}}
}

func startChecking(entry series.Entry) *figuresSoFar {
	c := &figuresSoFar{declared: entry.Method.Eval != ""}
	for _, e := range entry.State.Game().Evaluations {
		if !c.declared || e.Name == entry.Method.Eval {
			c.evaluations = append(c.evaluations, e.Name)
		}
	}
	return c
}

// comparison is the check of one depth.
type comparison struct {
	series.Entry
	results.Checked
	printed map[string]float64
	// theirs is what we declare of the algorithm of that name: nothing, for a name that is not ours.
	theirs search.Algorithm
}

// The figures that are compared, as results name them.
const nodesFigure, expandedFigure, peakFigure, valueFigure = "nodes", "expanded", "peak", "value"

var figureOfUnit = map[string]string{bench.UnitNodes: nodesFigure, bench.UnitExpanded: expandedFigure, bench.UnitPeak: peakFigure, bench.UnitValue: valueFigure}

// Compare checks one sample. It returns nil if the series has already differed, or if ours is too slow to follow it.
func (c *Figures) Compare(ctx context.Context, d *series.Deepening, o series.Outcome) (*results.Checked, error) {
	entry, err := d.Alone()
	if err != nil {
		return nil, err
	}
	printed := map[string]float64{}
	for _, m := range o.Metrics {
		printed[figureOfUnit[m.Unit]] = m.Value
	}
	if c.byName[entry.Name] == nil {
		c.byName[entry.Name] = startChecking(entry)
	}
	state := c.byName[entry.Name]
	if state.differs {
		return nil, nil
	}
	one := comparison{Entry: entry, Checked: results.Checked{Depth: o.Cutoff, Position: d.Position, Compared: []string{}}, printed: printed}
	one.theirs = namesake(entry.Method.Algo)
	limited, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	err = one.withEvaluation(limited, state)
	if err == nil {
		err = one.withWholeTree(limited)
	}
	if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	c.withSibling(&one, state)
	state.differs = one.Difference != ""
	return &one.Checked, nil
}

// namesake returns our algorithm of the name that a program has for its own, or the zero value.
func namesake(name string) search.Algorithm {
	ours, _ := catalog.FindAlgorithm(strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name)))
	return ours
}

func (c *comparison) search(ctx context.Context, visits search.Visits, evaluation string) (search.Result, error) {
	subject, err := c.State.Subject(catalog.Method{Algo: catalog.Textbook(visits), Eval: evaluation})
	if err != nil {
		return search.Result{}, err
	}
	return subject.Search(ctx, c.Depth)
}

func (c *comparison) blame(difference string) {
	if c.Difference != "" && difference != "" {
		c.Difference += "; "
	}
	c.Difference += difference
}

// withEvaluation compares the value, and the counts of alpha-beta, which both depend on the evaluation.
func (c *comparison) withEvaluation(ctx context.Context, state *figuresSoFar) error {
	_, hasValue := c.printed[valueFigure]
	countsFixed := c.theirs.Visits == search.AlphaBetaTree && c.State.Game().FixedOrder && len(c.countsPrinted()) > 0
	if !hasValue && !countsFixed {
		return nil
	}
	var fitting, otherValues, otherCounts []string
	for _, evaluation := range state.evaluations {
		ours, err := c.search(ctx, search.AlphaBetaTree, evaluation)
		if err != nil {
			return err
		}
		counts := ""
		if countsFixed {
			counts = c.otherCounts(ours.Counts)
		}
		if value := c.otherValue(ours.Value); value != "" || !hasValue && counts != "" {
			otherValues = append(otherValues, cmp.Or(value, counts))
		} else {
			fitting, otherCounts = append(fitting, evaluation), append(otherCounts, counts)
		}
	}
	state.evaluations = fitting
	switch {
	case len(fitting) == 0 && state.declared && len(otherValues) > 0:
		c.blame(otherValues[0])
		return nil
	case len(fitting) == 0:
		c.OwnEvaluation = true
		return nil
	case hasValue:
		c.Compared = append(c.Compared, valueFigure)
	}
	switch {
	case !countsFixed:
	case slices.Contains(otherCounts, ""):
		c.Compared = append(c.Compared, c.countsPrinted()...)
	case state.declared:
		c.blame(otherCounts[0])
	default:
		c.Suspect = otherCounts[0]
	}
	return nil
}

// withWholeTree makes the comparisons that hold whatever the evaluation.
func (c *comparison) withWholeTree(ctx context.Context) error {
	nodes, hasNodes := c.printed[nodesFigure]
	bounded := c.theirs.Visits == search.AlphaBetaTree && hasNodes && !slices.Contains(c.Compared, nodesFigure)
	if !bounded && (c.theirs.Visits != search.WholeTree || len(c.countsPrinted()) == 0) {
		return nil
	}
	if bounded { // a pruned search soon goes deeper than the whole tree can be counted
		const glance = 100 * time.Millisecond
		brief, cancel := context.WithTimeout(ctx, glance)
		defer cancel()
		if whole, err := c.search(brief, search.WholeTree, ""); err == nil && nodes > float64(whole.Nodes) {
			c.blame(fmt.Sprintf("nodes is %.0f, but the whole tree has only %d", nodes, whole.Nodes))
		} else if err == nil {
			c.Compared = append(c.Compared, results.NodesBounded)
		}
		return nil
	}
	whole, err := c.search(ctx, search.WholeTree, "")
	if err != nil {
		return err
	}
	if c.theirs.HoldsTree {
		whole.PeakNodes = whole.Nodes
	}
	c.Compared = append(c.Compared, c.countsPrinted()...)
	c.blame(c.otherCounts(whole.Counts))
	return nil
}

// withSibling holds two exact searches of one program to the same value, once they have shown
// that they share an evaluation.
func (c *Figures) withSibling(one *comparison, state *figuresSoFar) {
	value, hasValue := one.printed[valueFigure]
	if !hasValue || !one.theirs.Exact {
		return
	}
	problem := fmt.Sprint(one.Setup.KeyPath(), one.Method.Eval, one.Depth)
	switch first, found := c.values[problem]; {
	case !found || first.algorithm == one.Method.Algo:
		c.values[problem] = seen{one.Method.Algo, value}
	case first.value == value:
		state.likeSibling = true
		if one.OwnEvaluation {
			one.Compared = append(one.Compared, "the value of its "+first.algorithm)
		}
	case state.likeSibling && one.Difference == "":
		one.blame(fmt.Sprintf("value is %v, but its %s gives %v", value, first.algorithm, first.value))
	}
}

func (c *comparison) otherValue(ours game.Value) string {
	theirs, printed := c.printed[valueFigure]
	// Programs score a win as infinity, or as any large number.
	sameWin := ours.Decisive() && math.Abs(theirs) >= 1000 && (theirs > 0) == (ours > 0)
	if !printed || theirs == float64(ours) || sameWin {
		return ""
	}
	return fmt.Sprintf("value is %s, ours is %d", strconv.FormatFloat(theirs, 'f', -1, 64), ours)
}

func (c *comparison) countsPrinted() []string {
	return slices.DeleteFunc([]string{nodesFigure, expandedFigure, peakFigure}, func(name string) bool {
		_, printed := c.printed[name]
		return !printed
	})
}

func (c *comparison) otherCounts(ours search.Counts) string {
	counts := map[string]uint64{nodesFigure: ours.Nodes, expandedFigure: ours.Expanded, peakFigure: ours.PeakNodes}
	var differences []string
	for _, name := range c.countsPrinted() {
		if c.printed[name] != float64(counts[name]) {
			differences = append(differences, fmt.Sprintf("%s is %.0f, ours is %d", name, c.printed[name], counts[name]))
		}
	}
	return strings.Join(differences, "; ")
}
