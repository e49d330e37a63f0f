package elo

import (
	"math"
	"math/rand/v2"
	"testing"

	"gotest.tools/v3/assert"
)

func TestTwoPlayersDifferByTheEloOfTheirScore(t *testing.T) {
	r := Fit(2, []Meeting{{A: 0, B: 1, Points: 7500, Games: 10_000}})
	// The standard error of the difference is 400/ln(10)/sqrt(10000 * 0.75 * 0.25), and each has half.
	assert.Assert(t, math.Abs(r[0].Elo-95.42) < 0.05 && math.Abs(r[0].Elo+r[1].Elo) < 1e-9 && math.Abs(r[0].High-r[0].Elo-3.93) < 0.01, "%+v", r)
}

func TestSweepsAndStrangersHaveFiniteRatings(t *testing.T) {
	r := Fit(5, []Meeting{{0, 1, 1e5, 1e5}, {1, 2, 1e5, 1e5}, {2, 3, 1e5, 1e5}})
	assert.Assert(t, r[0].Elo > r[1].Elo && r[1].Elo > r[4].Elo && r[4].Elo > r[2].Elo && r[2].Elo > r[3].Elo && r[0].High < 10_000, "%+v", r)
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	const players, games, tournaments = 12, 4, 200
	random, held := rand.New(rand.NewPCG(1, 2)), 0
	truth := func(i int) float64 { return 40 * (float64(i) - (players-1)/2.0) }
	for range tournaments {
		var meetings []Meeting
		for a := range players {
			for b := range a {
				m := Meeting{A: a, B: b, Games: games}
				for range games {
					if random.Float64() < logistic((truth(a)-truth(b))/perLogit) {
						m.Points++
					}
				}
				meetings = append(meetings, m)
			}
		}
		for i, r := range Fit(players, meetings) {
			if r.Low <= truth(i) && truth(i) <= r.High {
				held++
			}
		}
	}
	share := float64(held) / (players * tournaments)
	assert.Assert(t, share > 0.93 && share < 0.975, "%.3f", share)
}
