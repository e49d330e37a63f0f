package study

import (
	"context"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// anyGame is a player that was written for no game in particular.
type anyGame struct{ runner.Runner }

func (anyGame) Traits() runner.Traits {
	return runner.Traits{Searches: []runner.Search{{Name: "mine"}}}
}

func (anyGame) Admit(context.Context, ...runner.Request) error  { return nil }
func (anyGame) UsualGame(context.Context, bool) (string, error) { return "connect4", nil }

func TestAPlayerIsStudiedOnSeveralSizesAndCheckedOnOne(t *testing.T) {
	for _, c := range []struct {
		sizes  []string
		boards int
		main   string
	}{{nil, 3, "7x6"}, {[]string{"8x7", "7x6"}, 2, "7x6"}, {[]string{"6x5", "5x4"}, 2, "6x5"}} {
		var s Sweep
		var err error
		s.Entries, err = series.Plan{Plan: catalog.Plan{Study: true, Sizes: c.sizes}}.Entries(t.Context(), &programs.Program{Runner: anyGame{}, Spec: theirs})
		assert.NilError(t, err)
		assert.Equal(t, len(s.Entries), c.boards)
		assert.Equal(t, len(s.mainEntries()), 1)
		assert.Equal(t, s.mainEntries()[0].Setup.Size, c.main)
	}
}
