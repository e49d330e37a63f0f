package catalog

import (
	"cmp"
	"context"
	"math/rand/v2"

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

// playerNames cannot be those of an algorithm, as the commands give them other meanings.
var playerNames = []string{First, Random, Greedy, Best, "simple", "human", "exec", "engine", "agent"}

// Style says how to play. Its Algo is an algorithm or one of the names above.
type Style struct {
	Method
	player.Limit
}

// Player chooses a move in any state that follows from the one it was made for.
type Player func(ctx context.Context, s State) (player.Choice, error)

func (s *state[P]) Player(style Style, source rand.Source) (Player, error) {
	p, err := s.newPlayer(style, source)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, now State) (player.Choice, error) {
		return p.Choose(ctx, now.(*state[P]).path)
	}, nil
}

func (s *state[P]) newPlayer(style Style, source rand.Source) (player.Player[P], error) {
	switch style.Algo {
	case First:
		return player.First[P](s.rules), nil
	case Random:
		return player.Random[P](s.rules, source), nil
	case Greedy:
		evaluator, err := s.evaluator(s.game.GreedyEvaluation)
		return player.Greedy(s.rules, evaluator), err
	case Best:
		style.Eval = cmp.Or(style.Eval, s.game.BestEvaluation)
		return s.searchingPlayer(style, search.NewSelective[P])
	}
	build, err := s.constructor(style.Method)
	if err != nil {
		return nil, err
	}
	return s.searchingPlayer(style, build)
}

func (s *state[P]) searchingPlayer(style Style, build NewSearcher[P]) (player.Player[P], error) {
	evaluator, errEvaluator := s.evaluator(style.Eval)
	options, errOptions := style.options()
	if err := cmp.Or(errEvaluator, errOptions); err != nil {
		return nil, err
	}
	searcher, err := build(s.rules, evaluator, options)
	if err != nil {
		return nil, err
	}
	return player.Searching(searcher, style.Limit), nil
}
