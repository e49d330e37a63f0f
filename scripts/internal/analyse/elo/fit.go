package elo

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Meeting is the games between two players, who are given by their indices.
type Meeting struct {
	A, B int
	// Points are those of A, out of Games.
	Points, Games float64
}

// Rating is a player's Elo above the mean of the field, with its 95% interval.
type Rating struct{ Elo, Low, High float64 }

const (
	// perLogit is the Elo by which the odds of winning grow e-fold.
	perLogit = 400 / math.Ln10
	// imaginedGames are drawn by each player against one of strength 0. They keep a player
	// that won or lost every game finite, and tie together players that never met.
	imaginedGames = 1.0
)

// Fit returns the ratings that make all the results likeliest, in the model of Bradley and
// Terry with a draw as half a win. The intervals come from the curvature at that maximum.
func Fit(players int, meetings []Meeting) []Rating {
	if players == 0 {
		return nil
	}
	strengths := make([]float64, players)
	var curvature mat.Cholesky
	var step mat.VecDense
	for range 200 { // Newton's method, which needs about ten
		slope, bend := derivatives(strengths, meetings)
		// Neither can fail: the imagined games make the matrix diagonally dominant.
		curvature.Factorize(bend)
		_ = curvature.SolveVecTo(&step, mat.NewVecDense(players, slope))
		longest := step.Norm(math.Inf(1))
		floats.AddScaled(strengths, 1/max(1, longest), step.RawVector().Data) // a long step could overshoot
		if longest < 1e-9 {
			break
		}
	}
	var covariance mat.SymDense
	_ = curvature.InverseTo(&covariance)
	n, mean := float64(players), stat.Mean(strengths, nil)
	ofMean := mat.Sum(&covariance) / (n * n)
	ratings := make([]Rating, players)
	for i, strength := range strengths {
		withMean := floats.Sum(mat.Row(nil, i, &covariance)) / n
		margin := z95 * perLogit * math.Sqrt(max(0, covariance.At(i, i)-2*withMean+ofMean))
		elo := perLogit * (strength - mean)
		ratings[i] = Rating{elo, elo - margin, elo + margin}
	}
	return ratings
}

// derivatives returns the gradient of the log-likelihood, and minus its Hessian.
func derivatives(strengths []float64, meetings []Meeting) ([]float64, *mat.SymDense) {
	slope, bend := make([]float64, len(strengths)), mat.NewSymDense(len(strengths), nil)
	add := func(i, j int, x float64) { bend.SetSym(i, j, bend.At(i, j)+x) }
	for i, strength := range strengths {
		p := logistic(strength)
		slope[i] = imaginedGames * (0.5 - p)
		add(i, i, imaginedGames*p*(1-p))
	}
	for _, m := range meetings {
		p := logistic(strengths[m.A] - strengths[m.B])
		surprise, weight := m.Points-m.Games*p, m.Games*p*(1-p)
		slope[m.A] += surprise
		slope[m.B] -= surprise
		add(m.A, m.A, weight)
		add(m.B, m.B, weight)
		add(m.A, m.B, -weight)
	}
	return slope, bend
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
