package plan

import (
	"context"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/programs/python"
)

// DeepeningAlgorithm names the first built-in search that is exact and deepens, and so can play to a clock.
func DeepeningAlgorithm() string {
	all := catalog.Algorithms()
	return all[slices.IndexFunc(all, func(a search.Algorithm) bool { return a.Exact && a.Deepens })].Name
}

// KnowsRules reports whether a game is in the catalog.
func KnowsRules(game string) bool {
	_, err := catalog.FindGame(game)
	return err == nil
}

// playerSizes are the boards of a player's study, as in the courses that use konane.py.
var playerSizes = []string{"4", "6", "8"}

// Narrow keeps the defaults of p to the one game that a player or an engine plays. overSet says
// that the series are to be over a set, and drawn that the start was read from a diagram.
func Narrow(ctx context.Context, p catalog.Plan, theirs *given.Program, overSet, drawn bool) (catalog.Plan, error) {
	if theirs == nil || theirs.AsCommand != nil {
		return p, nil
	}
	boardNamed := len(p.Sizes)+len(p.Switches) > 0 || p.Start.Side != "" || drawn
	switch {
	case theirs.AsPlayer != nil:
		if p.Study && !overSet && !boardNamed && p.Start.Position+p.Start.Moves == "" {
			p.Sizes = slices.Clone(playerSizes)
		}
		if len(p.Games) == 0 {
			p.Games = []string{python.Game}
		}
	case len(p.Games) == 0:
		p.Games = []string{catalog.Games()[0].Name}
		if boardNamed || theirs.Uses("{game}") {
			break
		}
		chess, err := theirs.AsEngine.SpeaksUCI(ctx, program.Request{})
		if err != nil {
			return p, err
		}
		if chess {
			p.Games = []string{"chess"}
		}
	}
	p.Study = false
	return p, nil
}

// OverSets is [Entries] and then [Over]. It keeps to the usual boards, or to the board of a set
// file, unless p says otherwise. file is nil if the sets are to be generated.
func OverSets(p catalog.Plan, theirs *given.Program, file *positions.Set, open func(catalog.Setup) (*positions.Set, error)) ([]Entry, error) {
	if file != nil && len(p.Games) == 0 {
		p.Games = []string{catalog.Games()[0].Name}
	}
	if file != nil && len(p.Sizes) == 0 && p.Start.Position == "" && !slices.ContainsFunc(p.Games, func(g string) bool { return !KnowsRules(g) }) {
		p.Sizes = file.SizeShown()
	}
	entries, err := Entries(p, theirs)
	if err != nil {
		return nil, err
	}
	if p.Study && len(p.Sizes) == 0 && len(p.Switches) == 0 && p.Start.Position == "" {
		entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.State != nil && !e.Setup.Usual() })
	}
	return entries, Over(entries, open)
}

// ChooseWholeGames asks for the game cutoff of a study's series: on the usual boards, or on all
// if the user has named them.
func ChooseWholeGames(entries []Entry, theirs *given.Program, boardsNamed bool) {
	for i, e := range entries {
		entries[i].WholeGame = e.Set == nil && e.NoGames(theirs) == nil && (e.Setup.Usual() || boardsNamed || e.Setup.Position != "")
	}
}

// SamplesOfEach returns how many samples each position of a set needs, up to most. The positions
// of a large set are samples enough.
func SamplesOfEach(setSize, most int) int {
	const inAll = 60
	return max(1, min(most, inAll/setSize))
}
