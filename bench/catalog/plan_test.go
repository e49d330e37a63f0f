package catalog_test

import (
	"strings"
	"testing"

	"github.com/plybench/plybench/bench/catalog"
)

func TestPlanGivesEachValueToWhatItSuits(t *testing.T) {
	list := strings.Fields
	for want, plan := range map[string]catalog.Plan{
		"konane/size=8x8/algo=minimax konane/size=8x8/algo=alphabeta": {},
		"konane/size=4x4/algo=pvs konane/size=5x5/algo=pvs fanorona/size=5x5/algo=pvs": {
			Games: list("konane fanorona"), Sizes: list("4 5"), Algos: list("pvs"),
		},
		"konane/size=8x8/algo=pvs/eval=movable fanorona/size=9x5/algo=pvs/ply=step/eval=center": {
			Games: list("konane fanorona"), Algos: list("pvs"), Evals: list("movable center"), Switches: map[string][]string{"ply": {"step"}},
		},
		"konane/size=8x8/algo=alphabeta konane/size=8x8/algo=pvs/threads=2/without=scout": {
			Algos: list("alphabeta pvs"), Threads: []int{2}, Without: list("scout"),
		},
		"size 30x30 does not suit":    {Games: list("konane fanorona"), Sizes: list("5 30")},
		`unknown evaluation "center"`: {Evals: list("center")},
		"does not apply to konane":    {Switches: map[string][]string{"ply": {"step"}}},
		"runs on one thread":          {Algos: list("alphabeta"), Threads: []int{2}},
	} {
		all, err := plan.Specs()
		var names []string
		for _, s := range all {
			subject, _, _ := s.Open()
			names = append(names, strings.TrimPrefix(subject.Series(), "Search/game="))
		}
		if got := strings.Join(names, " "); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}
