package diagram

import (
	"strings"
	"testing"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positionfile"
)

func TestTheBoardThatPlayDrawsReadsBack(t *testing.T) {
	for _, setup := range []catalog.Setup{{Size: "12x10"}, {Size: "26"}, {Game: "fanorona"}, {Game: "fanorona", Size: "3x7"}} {
		state, err := setup.Open()
		if err != nil {
			t.Fatal(err)
		}
		for range 4 {
			want, _, _ := strings.Cut(state.Position(), " ")
			if p, err := positionfile.Read(strings.NewReader(Draw(state, false)), "f"); err != nil || p.Text != want {
				t.Fatalf("%s: %q, %v", want, p.Text, err)
			}
			state = state.After(0)
		}
	}
}
