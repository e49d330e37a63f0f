package main

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/plybench/plybench/internal/tuning"
)

const (
	newtonSteps = 10
	// ridge holds near zero a weight that the games say little about, such as that
	// of a feature on a board too full or too empty to occur.
	ridge = 10
)

// fit is a logistic regression of the scores on the features, by Newton's method.
func fit(examples []example, features int) ([]tuning.Weight, error) {
	n := 2 * features // on a full board, then on an empty one
	logits, x := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for range newtonSteps {
		slope, curvature := mat.NewVecDense(n, nil), mat.NewSymDense(n, nil)
		slope.ScaleVec(-ridge, logits)
		for i := range n {
			curvature.SetSym(i, i, ridge)
		}
		for _, e := range examples {
			stage := float64(e.Stage) / tuning.FullBoard
			for i, count := range e.Counts[:features] {
				x.SetVec(i, float64(count)*stage)
				x.SetVec(features+i, float64(count)*(1-stage))
			}
			expected := 1 / (1 + math.Exp(-mat.Dot(logits, x)))
			slope.AddScaledVec(slope, e.score-expected, x)
			curvature.SymRankOne(curvature, expected*(1-expected), x)
		}
		var step mat.VecDense
		if err := step.SolveVec(curvature, slope); err != nil {
			return nil, fmt.Errorf("the fit broke down: %w", err)
		}
		logits.AddVec(logits, &step)
	}
	weight := func(i int) int32 { return int32(math.Round(tuning.Logit * logits.AtVec(i))) }
	weights := make([]tuning.Weight, features)
	for i := range weights {
		weights[i] = tuning.Weight{Full: weight(i), Empty: weight(features + i)}
	}
	return weights, nil
}
