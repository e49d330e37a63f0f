package catalog_test

import (
	"strings"
	"testing"

	"github.com/plybench/plybench/bench/catalog"
)

func TestTheBoardThatPlayDrawsReadsBack(t *testing.T) {
	for _, setup := range []catalog.Setup{{Size: "12x10"}, {Size: "26"}, {Game: "fanorona"}, {Game: "fanorona", Size: "3x7"}} {
		state, err := setup.Open()
		if err != nil {
			t.Fatal(err)
		}
		for range 4 {
			want, _, _ := strings.Cut(state.Position(), " ")
			drawn, err := catalog.ReadDiagram("f", strings.Split(state.Draw(false), "\n"))
			if read, _ := drawn.Apply(setup); err != nil || read.Position != want {
				t.Fatalf("%s: %q, %v", want, read.Position, err)
			}
			state = state.After(0)
		}
	}
}
