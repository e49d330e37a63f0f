package versus

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

// design is how a sweep took its samples.
type design struct {
	// positions is 0 for one position that is in no set. A turn covers stride of them.
	positions, stride, rounds int
	inTurns                   bool
}

// simulate returns the rows of 100 depths, at which side b really takes factor times as long as a.
// The machine's speed wanders by about a fifth, each batch is off by a further 4%, and each process by 1%.
func (d design) simulate(t *testing.T, factor float64) []Row {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	var speed float64
	for depth := range 100 {
		bias := [2]float64{0.01 * random.NormFloat64(), 0.01*random.NormFloat64() + math.Log(factor)}
		batch := func(side, from int) {
			speed = 0.98*speed + 0.04*random.NormFloat64()
			shared := speed + bias[side] + 0.04*random.NormFloat64()
			for position := from + 1; position <= from+d.stride; position++ {
				set, number := "/set=b", fmt.Sprint(position, " position")
				if d.positions == 0 {
					set, number = "", ""
				}
				ns := 1000 * float64(position) * math.Exp(shared+0.02*random.NormFloat64())
				fmt.Fprintf(&text, "BenchmarkSearch/algo=%c%s/depth=%d 1 %.0f ns/op %s\n", 'a'+side, set, depth, ns, number)
			}
		}
		var starts []int
		for range d.rounds {
			for from := 0; from < max(1, d.positions); from += d.stride {
				starts = append(starts, from)
			}
		}
		for i := range 2 * len(starts) {
			if d.inTurns {
				batch((i+1)/2%2, starts[i/2]) // a b, b a, a b
			} else {
				batch(i/len(starts), starts[i%len(starts)])
			}
		}
	}
	r, err := compare(t, text.String(), "algo", "a")
	assert.NilError(t, err)
	assert.Equal(t, len(r.Rows), 100)
	return r.Rows
}

func TestDriftNamesNoWinnerAndARealDifferenceDoes(t *testing.T) {
	for d, c := range map[design]struct {
		turns int
		// seen is a factor that must be named.
		seen float64
	}{
		{24, 2, 1, true}:   {12, 1.3},
		{24, 12, 6, true}:  {12, 1.3},
		{0, 1, 6, true}:    {6, 1.3},
		{24, 24, 1, false}: {1, 4},
		{24, 24, 6, false}: {1, 4},
		{0, 1, 6, false}:   {1, 4},
	} {
		winners, slower := 0, 0
		for _, row := range d.simulate(t, 1) {
			assert.Equal(t, row.Turns, c.turns, "%+v", d)
			assert.Equal(t, row.Verdict == "cannot tell", row.TimeLow <= 1 && 1 <= row.TimeHigh)
			if row.Verdict != "cannot tell" {
				winners++
			}
		}
		for _, row := range d.simulate(t, c.seen) {
			if row.Verdict == "slower" {
				slower++
			}
		}
		t.Logf("%+v: %d winners among equals, and %d of 100 seen to be %v times slower", d, winners, slower, c.seen)
		assert.Check(t, winners <= 10 && slower >= 95, "%+v", d)
	}
}

func TestOneSampleASideNamesNoWinner(t *testing.T) {
	r, err := compare(t, "BenchmarkSearch/algo=a/depth=4 1 100 ns/op\nBenchmarkSearch/algo=b/depth=4 1 150 ns/op\n", "algo", "a")
	assert.NilError(t, err)
	row := r.Rows[0]
	assert.Equal(t, fmt.Sprintf("%s %.2f %.2f %.2f", row.Verdict, row.TimeLow, row.TimeRatio, row.TimeHigh), "one sample 0.75 1.50 3.00")
}
