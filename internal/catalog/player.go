package catalog

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/core/search"
)

// The players that are not named after an algorithm.
const (
	First  = "first"
	Random = "random"
	Greedy = "greedy"
	Best   = "best"
)

// Style says how to play. Its Algo is an algorithm or one of the names above.
type Style struct {
	Method
	player.Limit
}

// Player chooses a move in any state that follows from the one it was made for.
type Player func(ctx context.Context, s State) (player.Choice, error)

func (s *state[P]) Player(style Style, source rand.Source) (Player, error) {
	p, err := s.newPlayer(style, source)
	return func(ctx context.Context, now State) (player.Choice, error) {
		return p.Choose(ctx, now.(*state[P]).path)
	}, err
}

func (s *state[P]) newPlayer(style Style, source rand.Source) (player.Player[P], error) {
	eval := s.Game().Evaluations[0]
	build := func(g game.Game[P], e game.Evaluator[P], o search.Options) (search.Searcher[P], error) {
		return search.New(style.Algo, g, e, o)
	}
	switch style.Algo {
	case First:
		return player.First[P](s.rules), nil
	case Random:
		return player.Random[P](s.rules, source), nil
	case Greedy:
		material, err := s.rules.Evaluator("material")
		return player.Greedy(s.rules, material), err
	case Best:
		eval, build = "tuned", search.NewSelective[P]
	}
	evaluator, err := s.rules.Evaluator(cmp.Or(style.Eval, eval))
	if err != nil {
		return nil, err
	}
	options, err := style.options()
	if err != nil {
		return nil, err
	}
	searcher, err := build(s.rules, evaluator, options)
	if err != nil {
		return nil, err
	}
	return player.Searching(searcher, style.Limit), nil
}
