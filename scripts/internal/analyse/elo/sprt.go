package elo

import (
	"errors"
	"fmt"
	"math"
)

// Pentanomial counts pairs of games by what the first player made of them: 0, ½, 1, 1½ or 2 points.
type Pentanomial [5]int

// Add counts a pair in which the first player made so many points.
func (p *Pentanomial) Add(points float64) { p[int(2*points)]++ }

// Verdict is what a test has decided.
type Verdict string

// The verdicts.
const (
	H0        Verdict = "H0"
	H1        Verdict = "H1"
	Undecided Verdict = "undecided"
)

// SPRT weighs H0, that the first player is Elo0 stronger in logistic Elo, against H1, that it is Elo1.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
	// Alpha is the chance of accepting H1 when H0 is true, and Beta the reverse.
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
}

// maxElo keeps an expected score well away from 0 and 1.
const maxElo = 1000

// Check reports why t is no test.
func (t SPRT) Check() error {
	switch {
	case !(math.Abs(t.Elo0) <= maxElo && math.Abs(t.Elo1) <= maxElo):
		return fmt.Errorf("each Elo must be from -%d to %[1]d", maxElo)
	case t.Elo0 >= t.Elo1:
		return errors.New("the first Elo must be below the second")
	case !(t.Alpha > 0 && t.Alpha < 0.5 && t.Beta > 0 && t.Beta < 0.5):
		return errors.New("each error rate must be above 0 and below 50%")
	}
	return nil
}

// SPRTStatus is how a test stands.
type SPRTStatus struct {
	Result Verdict `json:"result"`
	// LLR is the log-likelihood ratio of H1 to H0. The test ends when it reaches Lower or Upper.
	LLR   float64 `json:"llr"`
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	SPRT
}

// Judge returns how t stands after the given pairs, by Wald's bounds.
func (t SPRT) Judge(pairs Pentanomial) SPRTStatus {
	s := SPRTStatus{Result: Undecided, Lower: math.Log(t.Beta / (1 - t.Alpha)), Upper: math.Log((1 - t.Beta) / t.Alpha), SPRT: t}
	if pairs != (Pentanomial{}) {
		s.LLR = logLikelihood(pairs, t.Elo1) - logLikelihood(pairs, t.Elo0)
	}
	switch {
	case s.LLR >= s.Upper:
		s.Result = H1
	case s.LLR <= s.Lower:
		s.Result = H0
	}
	return s
}

// unseen stands in for a count of zero, as in Fishtest, so that any mean score is possible.
const unseen = 1e-3

// logLikelihood is that of the counts under the likeliest distribution of pair scores whose mean
// is what elo predicts, less a term that is the same for any elo. This is Van den Bergh's
// generalised test: that distribution divides each observed share by 1 + θ(score - mean).
func logLikelihood(pairs Pentanomial, elo float64) (sum float64) {
	mean := 1 / (1 + math.Pow(10, -elo/400))
	var counts, gaps [len(pairs)]float64
	for i, n := range pairs {
		counts[i], gaps[i] = max(float64(n), unseen), float64(i)/4-mean
	}
	// Between these ends every share is positive, and the mean falls as θ grows.
	low, high := -1/(1-mean), 1/mean
	for range 50 {
		theta, excess := (low+high)/2, 0.0
		for i, gap := range gaps {
			excess += counts[i] * gap / (1 + theta*gap)
		}
		if excess > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	for i, gap := range gaps {
		sum -= counts[i] * math.Log1p((low+high)/2*gap)
	}
	return sum
}
