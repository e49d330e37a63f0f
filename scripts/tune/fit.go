package main

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

const (
	newtonSteps = 10
	// ridge holds near zero a weight that the games say little about, such as that
	// of a feature on a board too full or too empty to occur.
	ridge = 10
)

// fit is a logistic regression of the scores on the terms, by Newton's method.
func fit(examples []example) ([]float64, error) {
	if len(examples) == 0 {
		return nil, errors.New("the games gave no position to fit on; play more")
	}
	n := len(examples[0].terms)
	logits := mat.NewVecDense(n, nil)
	for range newtonSteps {
		slope, curvature := mat.NewVecDense(n, nil), mat.NewSymDense(n, nil)
		slope.ScaleVec(-ridge, logits)
		for i := range n {
			curvature.SetSym(i, i, ridge)
		}
		for _, e := range examples {
			x := mat.NewVecDense(n, e.terms)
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
	return logits.RawVector().Data, nil
}
