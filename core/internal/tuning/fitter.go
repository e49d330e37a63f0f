package tuning

import (
	"fmt"
	"math"

	"github.com/plybench/plybench/core/game"
)

// Terms returns the inputs of the regression that fits the weights. There are two for
// each of the given number of features: its count times how full the board is, and
// its count times how empty. All of the first kind come first.
func (f *Features) Terms(features int) []float64 {
	terms, stage := make([]float64, 2*features), float64(f.Stage)/FullBoard
	for i, count := range f.Counts[:features] {
		terms[i], terms[features+i] = float64(count)*stage, float64(count)*(1-stage)
	}
	return terms
}

// weightsOf turns the fitted coefficients of [Features.Terms], in logits, into weights.
func weightsOf(logits []float64) []Weight {
	weights := make([]Weight, len(logits)/2)
	for i := range weights {
		weights[i] = Weight{int32(math.Round(Logit * logits[i])), int32(math.Round(Logit * logits[len(weights)+i]))}
	}
	return weights
}

// Fitter is embedded in a tuned evaluation, to give it the methods that fit its weights.
// They use only public types, as the command that calls them lies outside core.
type Fitter[P any] struct {
	Names    []string
	Describe func(*P) Features
}

// Terms is [Features.Terms] for p.
func (t Fitter[P]) Terms(p *P) []float64 {
	f := t.Describe(p)
	return f.Terms(len(t.Names))
}

// With returns the evaluation that has the given coefficients.
func (t Fitter[P]) With(logits []float64) game.Evaluator[P] {
	weights := weightsOf(logits)
	return game.EvaluatorFunc[P](func(p *P) game.Value {
		f := t.Describe(p)
		return f.Value(weights)
	})
}

// Source returns the Go declarations of the given coefficients.
func (t Fitter[P]) Source(logits []float64) string {
	source := "import \"github.com/plybench/plybench/core/internal/tuning\"\n\nvar tunedWeights = [...]tuning.Weight{\n"
	for i, w := range weightsOf(logits) {
		source += fmt.Sprintf("{Full: %d, Empty: %d}, // %s\n", w.Full, w.Empty, t.Names[i])
	}
	return source + "}\n"
}
