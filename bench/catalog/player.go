package catalog

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"time"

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

// playerNames cannot be those of an algorithm, as the commands give them other meanings.
var playerNames = []string{First, Random, Greedy, Best, "simple", "human", "exec", "engine", "agent"}

// Style says how to play. Its Algo is an algorithm or one of the names above.
type Style struct {
	Method
	player.Limit
}

// Player chooses moves. It keeps its table from one to the next, until it is told of a new
// game. It must not be used by two goroutines at once.
type Player struct {
	// Limit may be changed between moves.
	Limit player.Limit

	method Method
	source rand.Source
	store  search.TableStore
	// choose is made for the rules of one origin.
	origin *origin
	choose func(context.Context, State) (player.Choice, error)
}

// Choose picks a move, as [player.Player] does. A state that began elsewhere than the
// last one did starts a new game.
func (p *Player) Choose(ctx context.Context, s State) (player.Choice, error) {
	if err := s.seat(p); err != nil {
		return player.Choice{}, err
	}
	return p.choose(ctx, s)
}

// NewGame makes the player forget what it has learnt, so that no game depends on an earlier one.
func (p *Player) NewGame() { p.store.Empty() }

func (s *state[P]) Player(style Style, source rand.Source) (*Player, error) {
	p := &Player{Limit: style.Limit, method: style.Method, source: source}
	return p, s.seat(p)
}

// seat readies p for the rules of s, unless it is ready.
func (s *state[P]) seat(p *Player) error {
	if o := p.origin; o != nil && o.game == s.game && o.position == s.position && maps.Equal(o.switches, s.switches) {
		return nil
	}
	p.NewGame()
	typed, err := s.newPlayer(p)
	if err != nil {
		return err
	}
	p.origin = s.origin
	p.choose = func(ctx context.Context, now State) (player.Choice, error) {
		return typed.Choose(ctx, now.(*state[P]).path)
	}
	return nil
}

func (s *state[P]) newPlayer(p *Player) (player.Player[P], error) {
	switch p.method.Algo {
	case First:
		return player.First[P](s.rules), nil
	case Random:
		return player.Random[P](s.rules, p.source), nil
	case Greedy:
		evaluator, err := s.evaluator(s.game.GreedyEvaluation)
		return player.Greedy(s.rules, evaluator), err
	case Best:
		return s.searchingPlayer(p, cmp.Or(p.method.Eval, s.game.BestEvaluation), search.NewSelective[P])
	}
	build, err := s.constructor(p.method)
	if err != nil {
		return nil, err
	}
	return s.searchingPlayer(p, p.method.Eval, build)
}

func (s *state[P]) searchingPlayer(p *Player, evaluation string, build NewSearcher[P]) (player.Player[P], error) {
	evaluator, errEvaluator := s.evaluator(evaluation)
	options, errOptions := p.method.options()
	if err := cmp.Or(errEvaluator, errOptions); err != nil {
		return nil, err
	}
	options.Store, options.KeepTable, options.Random = &p.store, true, p.source
	searcher, err := build(s.rules, evaluator, options)
	if err != nil {
		return nil, err
	}
	return player.Searching(searcher, &p.Limit), nil
}

// TimeFor returns how long a player on a clock is to think in s. One that has a time of its own keeps to that while it can afford to.
func TimeFor(s State, clock player.Clock, own time.Duration) time.Duration {
	switch {
	case s.MoveCount() == 1:
		return player.Clock{}.TimeFor()
	case own > 0:
		clock.MovesToGo, clock.Increment = 2, clock.Increment/2
		return min(own, clock.TimeFor())
	case clock.MovesToGo > 0 || s.Size().Area() == 0:
	case s.DrawsByPath(): // such a game can go on and on
		clock.MovesToGo = max(s.Size().Area()/4, 10)
	default:
		// The middle of a game decides it, and the last moves are proven long before their time is up.
		clock.MovesToGo = max(s.Size().Area()/3-2*s.Ply()/3, 4)
	}
	return clock.TimeFor()
}

// FirstMover returns the side that starts a game under the rules of s.
func FirstMover(s State) game.Side {
	setup := s.Setup()
	setup.Position, setup.Moves = "", ""
	if start, err := setup.Open(); err == nil { // or else such a board can only be given as a position
		return start.Mover()
	}
	return game.Dark
}
