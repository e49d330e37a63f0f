package gate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
)

// rankBudget bounds the steps of one test. It allows every rank up to 50 samples a side.
const rankBudget = 5e7

// leastP stands for a chance too small for a float64.
const leastP = 1e-300

// rankTest returns the exact chance that high would rank as far above low as it does, or
// further, if the samples had been dealt to the two sides at random. It is the one-sided
// Mann-Whitney test, with equal values sharing their mean rank.
func rankTest(low, high []float64) float64 {
	if len(high) > len(low) { // the work grows with the side that is counted
		low, high = negated(high), negated(low)
	}
	classes := rankClasses(low, high)
	observed, left := 0, len(low)+len(high)
	for _, c := range classes {
		observed += c.score * c.high
	}

	// chance[k][sum] is that of having dealt k samples with that sum of scores to high, from the classes so far.
	chance, next := make([][]float64, len(high)+1), make([][]float64, len(high)+1)
	chance[0] = []float64{1}
	for _, c := range classes[:len(classes)-1] {
		for k := range next {
			next[k] = next[k][:0]
		}
		for k, sums := range chance {
			wanted := len(high) - k
			for take := max(0, wanted-(left-c.size)); take <= min(wanted, c.size) && len(sums) > 0; take++ {
				weight := math.Exp(logChoose(c.size, take) + logChoose(left-c.size, wanted-take) - logChoose(left, wanted))
				next[k+take] = addShifted(next[k+take], sums, take*c.score, weight)
			}
		}
		chance, next, left = next, chance, left-c.size
	}

	p, top := 0.0, classes[len(classes)-1].score
	for k, sums := range chance { // the last class gives high all that it still lacks
		for sum, weight := range sums {
			if sum+(len(high)-k)*top >= observed {
				p += weight
			}
		}
	}
	return min(1, max(p, leastP))
}

// addShifted adds weight times from[i] to to[i+shift], and lengthens to if need be.
func addShifted(to, from []float64, shift int, weight float64) []float64 {
	to = append(to, make([]float64, max(0, shift+len(from)-len(to)))...)
	floats.AddScaled(to[shift:shift+len(from)], weight, from)
	return to
}

// rankClass is samples that the test does not tell apart, and how many of them are high's.
type rankClass struct{ score, size, high int }

// rankClasses sorts the samples into classes, from the lowest. Where every rank would take
// too long, neighbouring ranks are merged, down to two classes, which is the median test.
// The merging is blind to sides, so the test stays exact.
func rankClasses(low, high []float64) (classes []rankClass) {
	all, own := slices.Sorted(slices.Values(slices.Concat(low, high))), slices.Sorted(slices.Values(high))
	n, total := float64(len(high)), float64(len(all))
	levels := 2 * len(all) // mean ranks come in halves
	for levels > 2 && float64(levels)*n*n*min(total, n*float64(levels)) > rankBudget {
		levels = max(2, levels*3/4)
	}
	for start, end := 0, 0; start < len(all); start = end {
		for end < len(all) && all[end] == all[start] {
			end++
		}
		score := int(float64(start+end) * float64(levels) / (2 * total))
		if start == 0 || classes[len(classes)-1].score != score {
			classes = append(classes, rankClass{score: score})
		}
		c := &classes[len(classes)-1]
		c.size += end - start
		for ; len(own) > 0 && own[0] == all[start]; own = own[1:] {
			c.high++
		}
	}
	return classes
}

func negated(values []float64) []float64 {
	opposite := make([]float64, len(values))
	for i, x := range values {
		opposite[i] = -x
	}
	return opposite
}

func logChoose(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
