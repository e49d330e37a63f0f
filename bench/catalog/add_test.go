package catalog_test

import (
	"context"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

type definition = game.Definition[stones]

func addPile(t *testing.T) {
	t.Helper()
	catalog.Scratch(t)
	assert.NilError(t, catalog.AddGame(pileGame()))
}

func searchOf(t *testing.T, spec catalog.Spec, depth int) (series string, r search.Result) {
	t.Helper()
	subject, _, err := spec.Open()
	assert.NilError(t, err)
	r, err = subject.Search(t.Context(), depth)
	assert.NilError(t, err)
	return subject.Series(), r
}

func TestAddGameNamesEachMistake(t *testing.T) {
	catalog.Scratch(t)
	before := len(catalog.Games())
	for _, c := range []struct {
		want  string
		spoil func(*definition)
	}{
		{`"My Game" must be lower-case`, func(d *definition) { d.Name = "My Game" }},
		{`"" must be lower-case`, func(d *definition) { d.Name = "" }},
		{"the name is taken", func(d *definition) { d.Name = "konane" }},
		{"the name is taken", func(d *definition) { d.Name = "fanorona" }},
		{"needs Initial and Open", func(d *definition) { d.Initial = nil }},
		{"needs Initial and Open", func(d *definition) { d.Open = nil }},
		{"needs an evaluation", func(d *definition) { d.Evaluations = nil }},
		{"Chains need Join", func(d *definition) { d.Chains = &game.Chains{} }},
		{`evaluation "absent" for a player`, func(d *definition) { d.GreedyEvaluation = "absent" }},
		{`evaluation "absent" for a player`, func(d *definition) { d.BestEvaluation = "absent" }},
		{`"count" needs a name of its own`, func(d *definition) { d.Evaluations = append(d.Evaluations, d.Evaluations[0]) }},
		{"and New", func(d *definition) { d.Evaluations[0].New = nil }},
		{`"a,b" must be lower-case`, func(d *definition) { d.Evaluations[0].Name = "a,b" }},
		{`switch "depth" needs a name of its own`, func(d *definition) { d.Switches[0].Name = "depth" }},
		{`switch "most" needs a name of its own`, func(d *definition) { d.Switches = append(d.Switches, d.Switches[0]) }},
		{"two values or more", func(d *definition) { d.Switches[0].Values = []string{"3"} }},
		{`"a/b" must be lower-case`, func(d *definition) { d.Switches[0].Values[1] = "a/b" }},
	} {
		d := pileGame()
		c.spoil(&d)
		assert.ErrorContains(t, catalog.AddGame(d), c.want)
		assert.Equal(t, len(catalog.Games()), before, "a game that is refused must not be listed")
	}
}

func TestAPlainGameNeedsNoBoardOrSize(t *testing.T) {
	addPile(t)
	state := open(t, catalog.Setup{Game: "Pile", Moves: "1, 3"})
	assert.Equal(t, state.Position(), "6 dark")
	assert.Equal(t, state.Size(), game.Size{})
	assert.Equal(t, strings.TrimSpace(state.Draw(false)), "6 dark")
	assert.DeepEqual(t, state.Setup(), catalog.Setup{Game: "pile", Moves: "1 3", Switches: switches{}})
	assert.Equal(t, open(t, catalog.Setup{Game: "pile", Position: "10 dark"}).Setup().KeyPath(), "game=pile")
	assert.Equal(t, open(t, catalog.Setup{Game: "pile", Position: "2 light"}).Mover(), game.Light)

	series, r := searchOf(t, catalog.Spec{Setup: catalog.Setup{Game: "pile"}, Method: catalog.Method{Algo: "minimax"}}, 2)
	assert.Equal(t, series, "Search/game=pile/algo=minimax")
	assert.Equal(t, r.Nodes, uint64(1+3+9))

	specs, err := catalog.Plan{Games: []string{"pile"}, Algos: []string{"pvs"}, Study: true}.Specs()
	assert.NilError(t, err)
	assert.Assert(t, len(specs) == 1 && specs[0].Setup.Size == "", specs)

	for want, setup := range map[string]catalog.Setup{
		"pile has no sizes":                           {Game: "pile", Size: "8"},
		"--side does not apply to pile":               {Game: "pile", Side: "w"},
		`move 2, "4": that many cannot be taken`:      {Game: "pile", Moves: "1 4"},
		`move 2, "1": the game has already ended`:     {Game: "pile", Position: "1 dark", Moves: "1 1"},
		`unknown most "9": choose from 3, 2`:          {Game: "pile", Switches: switches{"most": "9"}},
		"--most=2 does not apply to konane":           {Switches: switches{"most": "2"}},
		"--nonsense=true does not apply to pile":      {Game: "pile", Switches: switches{"nonsense": "true"}},
		`unknown game "heap": choose from konane, fa`: {Game: "heap"},
	} {
		_, err := setup.Open()
		assert.ErrorContains(t, err, want)
	}
}

func TestASwitchReachesTheRulesAndTheName(t *testing.T) {
	addPile(t)
	for _, c := range []struct {
		switches switches
		path     string
		moves    int
	}{
		{switches{"most": "2"}, "game=pile/most=2", 2},
		{switches{"most": "3"}, "game=pile", 3},
		{switches{"ply": "turn"}, "game=pile", 3}, // the default of another game's switch
	} {
		state := open(t, catalog.Setup{Game: "pile", Switches: c.switches})
		assert.Equal(t, state.Setup().KeyPath(), c.path)
		assert.Equal(t, state.MoveCount(), c.moves)
	}
}

func TestAddEvaluation(t *testing.T) {
	addPile(t)
	assert.NilError(t, catalog.AddEvaluation("pile", evaluation("fixed", func(*stones) game.Value { return 42 })))
	series, r := searchOf(t, catalog.Spec{Setup: catalog.Setup{Game: "pile"}, Method: catalog.Method{Algo: "alphabeta", Eval: "fixed"}}, 1)
	assert.Equal(t, series, "Search/game=pile/algo=alphabeta/eval=fixed")
	assert.Equal(t, r.Value, game.Value(-42))

	assert.ErrorContains(t, catalog.AddEvaluation("heap", evaluation("new", count)), `unknown game "heap"`)
	assert.ErrorContains(t, catalog.AddEvaluation("konane", evaluation("new", count)), "konane has no positions of type catalog_test.stones")
	assert.ErrorContains(t, catalog.AddEvaluation("pile", evaluation("fixed", count)), "needs a name of its own")
	assert.ErrorContains(t, catalog.AddEvaluation("pile", evaluation("New", count)), "must be lower-case")
	assert.ErrorContains(t, catalog.AddEvaluation("pile", game.Evaluation[stones]{Name: "new"}), "and New")
	_, err := open(t, catalog.Setup{Game: "pile"}).Subject(catalog.Method{Algo: "minimax", Eval: "new"})
	assert.Error(t, err, `unknown evaluation "new": pile has count, fixed`)
}

// biased is minimax, with so much added to its value.
type biased struct {
	search.Searcher[stones]
	bias game.Value
}

func (s biased) Search(ctx context.Context, path []stones, depth int) (search.Result, error) {
	r, err := s.Searcher.Search(ctx, path, depth)
	r.Value += s.bias
	return r, err
}

func biasedBy(bias game.Value) catalog.NewSearcher[stones] {
	return func(g game.Game[stones], e game.Evaluator[stones], o search.Options) (search.Searcher[stones], error) {
		minimax, err := search.New("minimax", g, e, o)
		return biased{minimax, bias}, err
	}
}

func TestAddAlgorithm(t *testing.T) {
	addPile(t)
	mine := search.Algorithm{Name: "mine", Deepens: true}
	assert.NilError(t, catalog.AddAlgorithm(mine, biasedBy(100)))
	series, r := searchOf(t, catalog.Spec{Setup: catalog.Setup{Game: "pile"}, Method: catalog.Method{Algo: "mine", TableBytes: 4096}}, 0)
	assert.Equal(t, series, "Search/game=pile/algo=mine/hash=4KiB")
	assert.Equal(t, r.Value, game.Value(10%7+100))

	for _, name := range []string{"mine", "minimax", "best", "human"} {
		assert.ErrorContains(t, catalog.AddAlgorithm(search.Algorithm{Name: name, Deepens: true}, biasedBy(0)), "the name is taken", name)
	}
	minimax, err := catalog.FindAlgorithm("minimax")
	assert.NilError(t, err)
	assert.ErrorContains(t, catalog.AddAlgorithm(minimax, biasedBy(0)), "the name is taken")
	assert.ErrorContains(t, catalog.AddAlgorithm(search.Algorithm{Name: "A*"}, biasedBy(0)), "must be lower-case")
	assert.ErrorContains(t, catalog.AddAlgorithm[stones](search.Algorithm{Name: "empty"}, nil), "needs a constructor")

	// Another position type may have the name, if it declares the same.
	assert.ErrorContains(t, catalog.AddAlgorithm(search.Algorithm{Name: "mine"}, search.NewSelective[int]), "the name is taken")
	assert.NilError(t, catalog.AddAlgorithm(mine, search.NewSelective[int]))
	assert.DeepEqual(t, catalog.Algorithms(), append(search.Algorithms(), search.MonteCarlo(), mine))

	_, err = open(t, catalog.Setup{}).Subject(catalog.Method{Algo: "mine"})
	assert.ErrorContains(t, err, "mine was not added for this board of konane")
	assert.ErrorContains(t, catalog.Method{Algo: "mine", Threads: 2}.Check(), "runs on one thread")
}

// endless is a pile that does not say when it is over.
type endless struct{ pile }

func (endless) Outcome(*stones) game.Outcome { return game.Ongoing }

func TestVerifySaysHowAGameBreaksItsContract(t *testing.T) {
	opening := func(d *definition, open func(position string) (game.Rules[stones], stones)) {
		d.Open = func(position string, _ map[string]string) (game.Rules[stones], stones, error) {
			rules, start := open(position)
			return rules, start, nil
		}
	}
	for want, spoil := range map[string]func(*definition){
		"Outcome": func(d *definition) {
			opening(d, func(string) (game.Rules[stones], stones) { return endless{pile{3}}, stones{left: 10} })
		},
		`its Open reads "7 dark", which Format returned, as "6 dark"`: func(d *definition) {
			opening(d, func(position string) (game.Rules[stones], stones) { return pile{3}, stones{left: len(position)} })
		},
		"Open returns neither rules nor an error": func(d *definition) {
			opening(d, func(string) (game.Rules[stones], stones) { return nil, stones{} })
		},
		"MaxEvaluation": func(d *definition) {
			d.Evaluations[0] = evaluation("huge", func(*stones) game.Value { return game.Won })
		},
	} {
		t.Run(want, func(t *testing.T) {
			catalog.Scratch(t)
			d := pileGame()
			spoil(&d)
			assert.NilError(t, catalog.AddGame(d))
			state, err := catalog.Setup{Game: "pile"}.Open()
			if err == nil {
				err = state.Verify()
			}
			assert.ErrorContains(t, err, "pile breaks its contract: ")
			assert.ErrorContains(t, err, want)
		})
	}
}

func TestVerifyChecksWhatTheMethodsName(t *testing.T) {
	addPile(t)
	assert.NilError(t, catalog.AddEvaluation("pile", evaluation("huge", func(*stones) game.Value { return game.Won })))
	assert.NilError(t, catalog.AddAlgorithm(search.Algorithm{Name: "sound", Exact: true}, biasedBy(0)))
	assert.NilError(t, catalog.AddAlgorithm(search.Algorithm{Name: "wrong", Exact: true}, biasedBy(1)))
	assert.NilError(t, catalog.AddAlgorithm(search.Algorithm{Name: "rough"}, biasedBy(1)))
	state := open(t, catalog.Setup{Game: "pile"})
	assert.NilError(t, state.Verify(catalog.Method{Algo: "sound"}, catalog.Method{Algo: "rough", Eval: "count"}))
	assert.ErrorContains(t, state.Verify(catalog.Method{Algo: "wrong"}), "the exact algorithm wrong breaks its contract")
	assert.ErrorContains(t, state.Verify(catalog.Method{Algo: "pvs", Eval: "huge"}), "the evaluation huge breaks its contract")
}
