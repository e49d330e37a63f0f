package cli

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

func TestPprofsPagesAreServedOnLoopback(t *testing.T) {
	function := &profile.Function{ID: 1, Name: "example.com/mine.(*rules[go.shape.struct { dark uint64 }]).Successors"}
	location := &profile.Location{ID: 1, Line: []profile.Line{{Function: function}}}
	cpu := &profile.ValueType{Type: "cpu", Unit: "nanoseconds"}
	p := &profile.Profile{
		SampleType: []*profile.ValueType{cpu}, PeriodType: cpu, Function: []*profile.Function{function}, Location: []*profile.Location{location},
		Sample: []*profile.Sample{{Value: []int64{1e9}, Location: []*profile.Location{location}}},
	}
	listener, err := listenOnLoopback("0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- servePprof(ctx, listener, p) }()
	for _, c := range []struct{ path, host, want string }{{"/", "", "Successors"}, {"/top", "", `"mine.rules.Successors"`}, {"/graph", "", "Successors"}, {"/top", "rebound.invalid:80", "use 127.0.0.1"}} {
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
	stop()
	if <-ended != nil {
		t.Error("the server did not end cleanly")
	}
}
