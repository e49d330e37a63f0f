package hotspots

import (
	"slices"
	"testing"

	"github.com/google/pprof/profile"
)

const (
	module    = "github.com/plybench/plybench/"
	caller    = module + "bench.(*Case[go.shape.struct { a/b.c [2]uint64 }]).repeat"
	value     = module + "core/search.(*pvs[go.shape.struct { a/b.c [2]uint64 }]).value"
	rankMoves = module + "core/search.(*pvs[go.shape.struct { a/b.c [2]uint64 }]).rankMoves"
	evaluate  = "example.com/mine.(*<eval>).Evaluate"
	moves     = "example.com/mine.rules.Successors"
)

// profileOf has a hundred samples of each stack, which is given outermost first.
func profileOf(stacks ...[]string) *profile.Profile {
	cpu := &profile.ValueType{Type: "cpu", Unit: "nanoseconds"}
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, cpu}, PeriodType: cpu}
	for _, stack := range stacks {
		sample := &profile.Sample{Value: []int64{100, 1e9}}
		for _, name := range stack {
			id := uint64(len(p.Function) + 1)
			function := &profile.Function{ID: id, Name: name}
			location := &profile.Location{ID: id, Line: []profile.Line{{Function: function}}}
			p.Function, p.Location = append(p.Function, function), append(p.Location, location)
			sample.Location = append([]*profile.Location{location}, sample.Location...)
		}
		p.Sample = append(p.Sample, sample)
	}
	return p
}

func summaryOf(t *testing.T, stacks ...[]string) *Summary {
	t.Helper()
	s, err := Summarise(profileOf(stacks...), "test")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTimeGoesToThePartThatAskedForIt(t *testing.T) {
	s := summaryOf(t, []string{caller, value, value, evaluate}, []string{caller, value, rankMoves, evaluate},
		[]string{caller, value, moves}, []string{value, value, value, moves})
	want := []Share{{"move generation", 0.5, 0}, {"evaluation", 0.25, 0}, {"ordering", 0.25, 0}}
	if !slices.Equal(s.Parts, want) {
		t.Error(s.Parts)
	}
	if top := s.Root.Children; len(top) != 1 || top[0].Name != "search.pvs.value" || top[0].Samples != s.Samples {
		t.Errorf("all plies, with or without their callers, should fold into one frame: %+v", top)
	}
}

func TestADiffSaysWhatGrewAndShrank(t *testing.T) {
	old := summaryOf(t, []string{value, moves}, []string{value, moves}, []string{value})
	got := summaryOf(t, []string{value, evaluate}, []string{value, moves}, []string{value}).Since(old).Parts
	const third = 1.0 / 3
	if want := []Change{{"evaluation", 0, third, true}, {"move generation", 2 * third, third, true}, {"search", third, third, false}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
