package elo

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gotest.tools/v3/assert"
)

// The counts and figures are those of the logistic pentanomial cases in fastchess's own tests.
func TestTheLLRIsThatOfFastchess(t *testing.T) {
	for _, c := range []struct {
		pairs            Pentanomial
		elo0, elo1, want float64
	}{
		{Pentanomial{223, 9863, 21279, 10037, 246}, 0.5, 2.5, -3.07},
		{Pentanomial{871, 26175, 55983, 26678, 821}, 0, 2, -4.98},
	} {
		got := SPRT{c.elo0, c.elo1, 0.05, 0.05}.Judge(c.pairs)
		assert.Assert(t, math.Abs(got.LLR-c.want) < 0.005 && got.Result == H0 && math.Abs(got.Upper-2.944) < 0.001, "%+v", got)
	}
}

// The figures are what Fishtest's LLR_logistic returns. Few pairs, and counts of zero, are where approximations part from it.
func TestTheLLROfAFewPairsIsThatOfFishtest(t *testing.T) {
	for pairs, want := range map[Pentanomial]float64{{3, 0, 20, 0, 12}: 0.5770447722, {10, 45, 120, 61, 14}: 1.1973427745} {
		got := SPRT{0, 10, 0.05, 0.05}.Judge(pairs).LLR
		assert.Assert(t, math.Abs(got-want) < 1e-9, "%v gives %v", pairs, got)
	}
}

func TestPairsThatAllEndAlikeAreDecidedButNotAtOnce(t *testing.T) {
	test := SPRT{0, 10, 0.05, 0.05}
	assert.Equal(t, test.Judge(Pentanomial{}).LLR, 0.0)
	for points, want := range map[float64]Verdict{0: H0, 1: H0, 1.5: H1, 2: H1} {
		var pairs Pentanomial
		n := 0
		for ; test.Judge(pairs).Result == Undecided && n < 1000; n++ {
			pairs.Add(points)
		}
		assert.Assert(t, test.Judge(pairs).Result == want && n > 90 && n < 120, "%v points: %+v after %d pairs", points, test.Judge(pairs), n)
	}
}

func TestWhatIsNoTestIsRefused(t *testing.T) {
	assert.NilError(t, SPRT{-5, 0, 0.01, 0.2}.Check())
	for _, bad := range []SPRT{{5, 5, 0.05, 0.05}, {math.NaN(), 5, 0.05, 0.05}, {0, math.Inf(1), 0.05, 0.05}, {0, 5, 0, 0.05}, {0, 5, 0.05, 0.5}} {
		assert.Assert(t, bad.Check() != nil, "%+v", bad)
	}
}

var runs = flag.Int("runs", 0, "simulate this many tests in each case, and add cases with closer bounds")

// simulate runs a test between players that truly differ by elo. A share of the games is drawn,
// and each opening favours one side by up to bias, which the pairing must cancel.
func simulate(test SPRT, elo, draws, bias float64, random *rand.Rand) Verdict {
	mean := 1 / (1 + math.Pow(10, -elo/400))
	var pairs Pentanomial
	for {
		favour, points := bias*(2*random.Float64()-1), 0.0
		for _, wins := range []float64{mean + favour - draws/2, mean - favour - draws/2} {
			switch x := random.Float64(); {
			case x < wins:
				points++
			case x < wins+draws:
				points += 0.5
			}
		}
		pairs.Add(points)
		if verdict := test.Judge(pairs).Result; verdict != Undecided {
			return verdict
		}
	}
}

func TestErrorRatesAreAsAsked(t *testing.T) {
	type scene struct{ elo1, draws, bias float64 }
	scenes := []scene{{40, 0, 0.3}}
	if *runs > 0 {
		scenes = append(scenes, scene{10, 0, 0}, scene{10, 0, 0.4}, scene{10, 0.6, 0.1}, scene{40, 0.6, 0.1})
	}
	n := max(*runs, 1000)
	for i, s := range scenes {
		test, random := SPRT{0, s.elo1, 0.05, 0.05}, rand.New(rand.NewPCG(uint64(i), 1))
		for j, wrong := range []Verdict{H1, H0} {
			errors := 0
			for range n {
				if simulate(test, float64(j)*s.elo1, s.draws, s.bias, random) == wrong {
					errors++
				}
			}
			rate := float64(errors) / float64(n)
			t.Logf("%+v: %s is wrongly accepted in %.1f%% of %d tests", s, wrong, 100*rate, n)
			assert.Check(t, rate >= 0.03 && rate <= 0.07)
		}
	}
}

func TestEachErrorRateSetsItsOwnBound(t *testing.T) {
	s := SPRT{Elo1: 10, Alpha: 0.01, Beta: 0.2}.Judge(Pentanomial{})
	if got := fmt.Sprintf("%.3f %.3f", s.Lower, s.Upper); got != "-1.599 4.382" { // the logarithms of 0.2/0.99 and 0.8/0.01
		t.Errorf("the bounds are %s", got)
	}
}
