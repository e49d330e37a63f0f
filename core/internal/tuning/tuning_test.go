package tuning

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/plybench/plybench/core/game"
)

func TestWeightsChangeInStepWithTheStage(t *testing.T) {
	weights := []Weight{{Full: 100, Empty: 20}, {Full: 0, Empty: 8}}
	for stage, want := range map[int32]game.Value{FullBoard: 200, FullBoard / 4: 74, 0: 32} {
		f := Features{Counts: [MaxFeatures]int32{2, -1}, Stage: stage}
		if got := f.Value(weights); got != want {
			t.Errorf("stage %d: got %d, want %d", stage, got, want)
		}
	}
}

func TestAValueIsNeverTakenForAWin(t *testing.T) {
	for count, want := range map[int32]game.Value{500: game.MaxEvaluation, -500: -game.MaxEvaluation} {
		f := Features{Counts: [MaxFeatures]int32{count}}
		if got := f.Value([]Weight{{Full: 100, Empty: 100}}); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestStagingIsWithinOneOfADivision(t *testing.T) {
	for _, cells := range []int{2, 45, 64, game.MaxSide * game.MaxSide} {
		for stones := range cells + 1 {
			if got, want := NewStaging(cells).Stage(stones), int32(FullBoard*stones/cells); got != want && got != want-1 {
				t.Fatalf("%d stones on %d cells: got %d, want %d", stones, cells, got, want)
			}
		}
	}
}

var fitter = Fitter[Features]{Names: []string{"tempo", "stones"}, Describe: func(f *Features) Features { return *f }}

// The fit is of no use unless the evaluation made from it is the sum that was fitted.
func TestAFittedEvaluationIsTheSumOfItsTerms(t *testing.T) {
	p := Features{Counts: [MaxFeatures]int32{1, -8}, Stage: FullBoard / 4}
	terms, logits := fitter.Terms(&p), []float64{0.5, 1, -0.25, 2}
	if want := []float64{0.25, -2, 0.75, -6}; !slices.Equal(terms, want) {
		t.Fatalf("got terms %v, want %v", terms, want)
	}
	want := 0.0
	for i, term := range terms {
		want += Logit * logits[i] * term
	}
	if got := fitter.With(logits).Evaluate(&p); math.Abs(float64(got)-want) > 1 {
		t.Errorf("got %d, want %v", got, want)
	}
}

func TestSourceListsTheRoundedWeightsByName(t *testing.T) {
	const want = "{Full: 128, Empty: -64}, // tempo\n{Full: 3, Empty: 512}, // stones\n}\n"
	if got := fitter.Source([]float64{0.5, 0.01, -0.25, 2}); !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}
