package hotspot

import (
	"context"
	"encoding/xml"
	"io"
	"net/http"
	"strings"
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
	if got := s.PartsText(); got != "move generation 50%, evaluation 25%, ordering 25%" {
		t.Error(got)
	}
	flame := s.Flame()
	if box := flame.Boxes[1]; box.Label != "search.pvs.value" || box.Width != flame.Width {
		t.Errorf("all plies, with or without their callers, should fold into one box: %+v", box)
	}
	if err := xml.Unmarshal(flame.SVG(), new(struct{})); err != nil {
		t.Error(err)
	}
}

func TestADiffSaysWhatGrewAndShrank(t *testing.T) {
	old := summaryOf(t, []string{value, moves}, []string{value, moves}, []string{value})
	got := strings.Join(strings.Fields(summaryOf(t, []string{value, evaluate}, []string{value, moves}, []string{value}).Since(old).String()), " ")
	for _, want := range []string{"evaluation 0% 33% grew", "move generation 67% 33% shrank", "search 33% 33% within noise"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestPprofsPagesAreServedOnLoopback(t *testing.T) {
	listener, err := Listen("0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener, profileOf([]string{value, moves})) }()
	for _, c := range []struct{ path, host, want string }{{"/", "", "Successors"}, {"/top", "", "Successors"}, {"/top", "rebound.invalid:80", "use 127.0.0.1"}} {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+listener.Addr().String()+c.path, nil)
		request.Host = c.host
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if page, _ := io.ReadAll(response.Body); response.Body.Close() != nil || !strings.Contains(string(page), c.want) {
			t.Errorf("%s: %s, and no %q", c.path, response.Status, c.want)
		}
	}
	if stop(); <-ended != nil {
		t.Error("the server did not end cleanly")
	}
}
