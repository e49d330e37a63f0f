// Baseline runs plybench and the C program in ./c in turns, checks that they agree
// wherever the rules fix the answer, and prints how their speeds compare.
//
// Usage: baseline [-rounds N] PLYBENCH BASELINE
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
	"github.com/plybench/plybench/scripts/internal/sys/progress"
)

var rounds = flag.Int("rounds", 5, "how often each pair is run")

// errDisagree marks a wrong value or count, which is a finding and not bad usage.
var errDisagree = errors.New("the programs disagree")

func main() {
	flag.Parse()
	err := errors.New("usage: baseline [-rounds N] PLYBENCH BASELINE")
	if flag.NArg() == 2 && *rounds > 0 {
		err = run(&programs{ours: flag.Arg(0), theirs: flag.Arg(1), theirSeconds: map[string]float64{}})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "baseline:", err)
		if errors.Is(err, errDisagree) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

// contest is one row of the table.
type contest struct {
	name, unit string
	floor      float64
	measure    func() (float64, error)
}

func contests(p *programs) []contest {
	return []contest{
		{"Konane minimax 10, speed against C", "×", 2, p.race("konane", "minimax", 10)},
		{"Konane alphabeta 14, speed against C", "×", 1.5, p.race("konane", "alphabeta", 14)},
		{"Konane pvs, depth in the time of C's alphabeta 14", "", 18, p.depthReached("konane")},
		{"Konane perft 10, speed against C", "×", 1.5, p.race("konane", "perft", 10)},
		{"Fanorona perft 7, speed against C", "×", 1.5, p.race("fanorona", "perft", 7)},
		{"Fanorona minimax 7, speed against C", "×", 1.5, p.race("fanorona", "minimax", 7)},
		{"Fanorona alphabeta 10, nodes a second against C", "×", 1.25, p.race("fanorona", "alphabeta", 10)},
		{"Fanorona pvs, depth in the time of C's alphabeta 10", "", 14, p.depthReached("fanorona")},
		{"Konane 18x18 minimax, nodes a second against 8x8", "×", 0.3, p.largeBoard},
		{"Konane minimax 10, two threads against one", "×", 1.7, p.twoThreads("minimax", 10)},
		{"Konane pvs 18, two threads against one", "×", 1.5, p.twoThreads("pvs", 18)},
	}
}

func run(p *programs) error {
	meter := progress.Start(os.Stderr)
	defer meter.Stop()
	all := contests(p)
	ratios := make([][]float64, len(all))
	for round := range *rounds {
		for i, c := range all {
			meter.Count(c.name, round*len(all)+i, *rounds*len(all))
			result, err := c.measure()
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			ratios[i] = append(ratios[i], result)
		}
	}
	meter.Stop()
	t := document.NewTable(fmt.Sprintf("%s in turns", human.Plural(*rounds, "round")), ">median", ">range", ">floor", "")
	for i, c := range all {
		median, verdict := results.Median(ratios[i]), ""
		if median < c.floor {
			verdict = "below the floor"
		}
		t.Add(c.name, human.Figure(median)+c.unit, human.Figure(slices.Min(ratios[i]))+" to "+human.Figure(slices.Max(ratios[i])), human.Figure(c.floor)+c.unit, verdict)
	}
	fmt.Printf("%s\nEvery value agrees, and so does every count that the rules fix.\n", t)
	return nil
}
