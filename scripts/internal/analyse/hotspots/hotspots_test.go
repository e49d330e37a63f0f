package hotspots

import (
	"slices"
	"testing"

	"github.com/google/pprof/profile"
	"gotest.tools/v3/golden"
)

const (
	module     = "github.com/plybench/plybench/"
	caller     = module + "bench.(*Case[go.shape.struct { a/b.c [2]uint64 }]).repeat"
	value      = module + "core/search.(*pvs[go.shape.struct { a/b.c [2]uint64 }]).value"
	scoreMoves = module + "core/search.(*worker[go.shape.struct { a/b.c [2]uint64 }]).scoreMoves"
	evaluate   = "example.com/mine.(*<eval>).Evaluate"
	moves      = "example.com/mine.rules.Successors"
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
	s := summaryOf(t, []string{caller, value, value, evaluate}, []string{caller, value, scoreMoves, evaluate},
		[]string{caller, value, moves}, []string{value, value, value, moves})
	want := []Share{{"move generation", 0.5, 0}, {"evaluation", 0.25, 0}, {"ordering", 0.25, 0}}
	if !slices.Equal(s.Parts, want) {
		t.Error(s.Parts)
	}
	if top := s.Root.Children; len(top) != 1 || top[0].Name != "search.pvs.value" || top[0].Weight != s.Root.Weight {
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

func TestSampleTypesAreFoundByName(t *testing.T) {
	samples, cpu := &profile.ValueType{Type: "samples", Unit: "count"}, &profile.ValueType{Type: "cpu", Unit: "nanoseconds"}
	for name, c := range map[string]struct {
		types  []*profile.ValueType
		values [2][]int64
	}{
		"time first":     {[]*profile.ValueType{cpu, samples}, [2][]int64{{3e8, 30}, {1e8, 10}}},
		"time alone":     {[]*profile.ValueType{cpu}, [2][]int64{{3e8}, {1e8}}},
		"samples alone":  {[]*profile.ValueType{samples}, [2][]int64{{30}, {10}}},
		"uneven samples": {[]*profile.ValueType{{Type: "alloc_space", Unit: "bytes"}, samples, cpu}, [2][]int64{{0, 20, 3e8}, {9, 20, 1e8}}},
	} {
		p := profileOf([]string{value, moves}, []string{value})
		p.SampleType, p.Period, p.Sample[0].Value, p.Sample[1].Value = c.types, 1e7, c.values[0], c.values[1]
		if s, err := Summarise(p, "test"); err != nil || s.Samples != 40 || s.Parts[0] != (Share{"move generation", 0.75, 0}) {
			t.Errorf("%s: %+v, %v", name, s, err)
		}
	}
}

func TestFramesWithNoSymbolKeepTheirTime(t *testing.T) {
	p := profileOf([]string{"main", "a"}, []string{"main", "b"}, []string{"main", "Board::moves(int*)"}, nil)
	*p.Sample[0].Location[0] = profile.Location{Address: 0x7f10, Mapping: &profile.Mapping{File: "/lib/libc.so.6"}}
	*p.Sample[1].Location[0] = profile.Location{Address: 0x4a0}
	s, err := Summarise(p, "test")
	want := []Share{{"0x4a0", 0.25, 0.25}, {"Board::moves(int*)", 0.25, 0.25}, {"[libc.so.6]", 0.25, 0.25}, {"[no stack]", 0.25, 0.25}}
	if err != nil || !slices.Equal(s.Functions, want) {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestOnlyOurSearchesHaveParts(t *testing.T) {
	other := summaryOf(t, []string{"runtime.main", "main.main", "example.com/chess/search.Negamax", "example.com/chess/eval.Evaluate"})
	own := summaryOf(t, []string{"runtime.main", "main.main", value, "main.(*othello).Successors"})
	if len(other.Parts) > 0 || len(own.Since(other).Parts) > 0 || !slices.Equal(own.Parts, []Share{{"move generation", 1, 0}}) {
		t.Errorf("another program has the parts %v, and a user's game %v", other.Parts, own.Parts)
	}
}

func TestPreemptionBelongsToTheFunctionThatItInterrupts(t *testing.T) {
	s := summaryOf(t, []string{value, moves, "runtime.asyncPreempt"}, []string{value, "runtime.asyncPreempt", "runtime.asyncPreempt2"})
	if want := []Share{{"mine.rules.Successors", 0.5, 0.5}, {"search.pvs.value", 0.5, 1}}; !slices.Equal(s.Functions, want) {
		t.Error(s.Functions)
	}
	if want := []Share{{"move generation", 0.5, 0}, {"search", 0.5, 0}}; !slices.Equal(s.Parts, want) {
		t.Error(s.Parts)
	}
}

func TestTooFewSamplesGiveNoShares(t *testing.T) {
	of := func(evaluating, searching int64) *Summary {
		p := profileOf([]string{value, evaluate}, []string{value})
		p.Sample[0].Value, p.Sample[1].Value = []int64{evaluating, evaluating * 1e7}, []int64{searching, searching * 1e7}
		s, err := Summarise(p, "test")
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	few, enough := of(4, MinSamples-5), of(4, MinSamples-4)
	if !few.TooFew || few.Samples != MinSamples-1 || len(few.Parts)+len(few.Functions)+len(few.Root.Children) > 0 {
		t.Errorf("%+v", few)
	}
	if enough.TooFew || enough.Parts[1].Own != 4.0/MinSamples || enough.Margin() != 0.2 {
		t.Errorf("%+v", enough)
	}
	if a, b := few.Since(enough), enough.Since(few); len(a.Parts)+len(a.Functions)+len(b.Parts)+len(b.Functions) > 0 {
		t.Error(a, b)
	}
	// By Fisher's exact test, 4 of 30 against none has p = 0.11, and 8 of 30 has p = 0.005.
	if a, b := of(4, 26).Since(of(0, 30)).Parts[0], of(8, 22).Since(of(0, 30)).Parts[0]; a.Clear || !b.Clear {
		t.Error(a, b)
	}
}

// A stored profile has the names that the functions had in its own release.
func TestThePartsOfAReleasedProfile(t *testing.T) {
	p, err := profile.ParseData(golden.Get(t, "721d323.pprof"))
	if err != nil {
		t.Fatal(err)
	}
	s, err := Summarise(p, "test")
	if err != nil {
		t.Fatal(err)
	}
	for part, least := range map[Part]float64{Ordering: 0.35, Table: 0.15, Evaluation: 0.15, Moves: 0.05} {
		if !slices.ContainsFunc(s.Parts, func(share Share) bool { return share.Name == string(part) && share.Own >= least }) {
			t.Errorf("%s has under %v: %v", part, least, s.Parts)
		}
	}
}
