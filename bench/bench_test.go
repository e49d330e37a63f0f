package bench_test

import (
	"testing"

	"github.com/plybench/plybench/bench/catalog"
)

func eachChosen(b *testing.B, visit func(catalog.Subject, catalog.State, []int)) {
	b.Helper()
	grid, err := chosenGrid()
	if err != nil {
		b.Fatal(err)
	}
	eachSeries(b, grid, visit)
}

func BenchmarkSearch(b *testing.B) {
	eachChosen(b, func(subject catalog.Subject, _ catalog.State, depths []int) { subject.Run(b, depths...) })
}

// eachBoard visits each starting position of the grid once.
func eachBoard(b *testing.B, visit func(name string, state catalog.State)) {
	b.Helper()
	seen := map[string]bool{}
	eachChosen(b, func(_ catalog.Subject, state catalog.State, _ []int) {
		if name := state.Setup().KeyPath(); !seen[name] {
			seen[name] = true
			visit(name, state)
		}
	})
}

// BenchmarkSuccessors times the making of all the moves of one position.
func BenchmarkSuccessors(b *testing.B) {
	eachBoard(b, func(name string, state catalog.State) {
		micro := state.Micro()
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			b.ReportMetric(float64(micro.Successors(b.N))/float64(b.N), "moves/op")
		})
	})
}

// BenchmarkEvaluate times one call of each evaluation.
func BenchmarkEvaluate(b *testing.B) {
	eachBoard(b, func(name string, state catalog.State) {
		micro := state.Micro()
		for _, eval := range state.Game().Evaluations {
			evaluate, err := micro.Evaluator(eval.Name)
			if err != nil {
				b.Fatal(err)
			}
			b.Run(name+"/eval="+eval.Name, func(b *testing.B) {
				b.ReportAllocs()
				evaluate(b.N)
			})
		}
	})
}
