// Package elo turns the scores of games into ratings, and tests one rating against another.
package elo

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// z95 is the half-width of a 95% interval of a normal variable.
const z95 = 1.96

// Rate turns the mean score of each pair into an Elo difference and its 95% interval.
//
// The two games of a pair share an opening, so the pair is the unit. The interval is
// Agresti and Coull's, with the pairs' own variance: it imagines about two more pairs
// won and two lost, which keeps it wide and finite when every pair ends alike.
// Pairs that repeat an opening move for move add nothing, so only independent of
// them count.
func Rate(pairs []float64, independent int) (elo, low, high float64) {
	const imagined = z95 * z95
	n := float64(independent)
	mean, variance := stat.PopMeanVariance(pairs, nil)
	centre := (n*mean + imagined/2) / (n + imagined)
	square := (n*(variance+mean*mean) + imagined/2) / (n + imagined)
	margin := z95 * math.Sqrt((square-centre*centre)/(n+imagined))

	// A clean sweep has no finite Elo, so it counts as a quarter of a pair short of one.
	edge := 0.25 / n
	return eloOf(mean, edge), eloOf(min(centre-margin, mean), edge/2), eloOf(max(centre+margin, mean), edge/2)
}

func eloOf(score, edge float64) float64 {
	score = min(max(score, edge), 1-edge)
	return 400 * math.Log10(score/(1-score))
}
