package estimate

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// surveyGames is how many quick games are played, and surveyPositions how many of a set are taken.
const surveyGames, surveyPositions = 40, 100

// surveySeed keeps the quick games apart from those that test a cutoff, whose seeds are small.
const surveySeed = 1 << 63

// farPastBudget is where a table of costs ends, so that it serves for a somewhat larger budget too.
const farPastBudget = 1000

// OfGames finds what the moves of whole games cost. It returns nothing for a search that takes no depth.
func OfGames(ctx context.Context, entry series.Entry, o Options) (*results.GameCosts, error) {
	if !entry.TakesDepth() {
		return nil, nil
	}
	survey, playedAt, err := SurveyGames(ctx, entry, o)
	if err != nil {
		return nil, err
	}
	costs := forecast.Fitted.Costs(survey, farPastBudget*o.Budget.Seconds())
	costs.PlayedAt = playedAt
	return costs, nil
}

// OfSet estimates what 19 positions in 20 of a set keep within.
func OfSet(ctx context.Context, entry series.Entry, o Options) (estimates []results.Estimate, err error) {
	if err := warmUp(ctx, entry); err != nil {
		return nil, err
	}
	s := surveyor{Options: o, entry: entry, until: o.Clock.Now().Add(o.Spend)}
	order := rand.New(rand.NewPCG(surveySeed, 0)).Perm(len(entry.Set.Lines))
	for _, i := range order[:min(len(order), surveyPositions)] {
		alone, err := entry.At(i)
		if err != nil {
			return nil, err
		}
		s.candidates = append(s.candidates, &candidate{Deepening: series.Deepening{Entry: &alone}})
		s.games = append(s.games, s.candidates[len(s.candidates)-1:])
	}
	survey, err := s.finish(ctx)
	if err != nil {
		return nil, err
	}
	for _, cost := range forecast.Fitted.Costs(survey, farPastBudget*o.Budget.Seconds()).Depths {
		estimates = append(estimates, results.Estimate{Depth: cost.Depth, Nodes: cost.Nodes, Seconds: cost.Seconds, Spread: cost.Spread, Complete: cost.Complete || !entry.TakesDepth()})
	}
	return estimates, nil
}

// SurveyGames plays quick games, whose cutoff it returns, and surveys their positions.
func SurveyGames(ctx context.Context, entry series.Entry, o Options) (survey forecast.Survey, playedAt int, err error) {
	if entry.State.Outcome() != game.Ongoing {
		return survey, 0, errors.New("the game is already over in the starting position")
	}
	if err := warmUp(ctx, entry); err != nil {
		return survey, 0, err
	}
	s := surveyor{Options: o, entry: entry, until: o.Clock.Now().Add(o.Spend)}
	if playedAt, err = s.playGames(ctx); err == nil {
		survey, err = s.finish(ctx)
	}
	return survey, playedAt, err
}

// surveyor finds the costliest among many positions, with far too little time to search them all deeply.
type surveyor struct {
	Options
	entry series.Entry
	until time.Time
	games [][]*candidate
	// candidates are the positions that may yet prove the costliest, with those that look it first.
	candidates []*candidate
}

// candidate is a position that may be among the costliest.
type candidate struct {
	series.Deepening
	// cost ranks it among those that were last searched at the same depth, rankedAt. size is that of its last search.
	cost, size float64
	rankedAt   int
	// ownTime says that its times have no start-up in them, and complete that no deeper search would do more work.
	ownTime, complete bool
}

// quickGame plays one of the survey's games, and returns how long it took.
func (s *surveyor) quickGame(ctx context.Context, player series.Entry, depth, number int) (Game, time.Duration, error) {
	began := s.Clock.Now()
	limit := lo.Ternary(isOurs(player), 0, s.Spend/surveyGames)
	moves, err := SelfPlay(ctx, player.Program, player.Request(depth, limit), surveySeed+s.Seed, number)
	return moves, s.Clock.Since(began), err
}

// quickPlayer chooses who plays the games. Evaluations lead to boards of very different widths, so a user's program
// plays its own if it is quick enough. Otherwise our alpha-beta does, as deep as an eighth of the time allows.
func (s *surveyor) quickPlayer(ctx context.Context) (player series.Entry, depth int) {
	method := catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree)}
	if isOurs(s.entry) {
		method.Eval = s.entry.Method.Eval
	} else if s.entry.Program.Traits().Remembers { // any other starts anew for each move
		const fewestGames = surveyGames / 3
		if moves, took, err := s.quickGame(ctx, s.entry, 1, 0); err == nil && !moves.Stopped() && fewestGames*took < s.Spend/2 {
			return s.entry, 1
		}
	}
	const deepest, growth = 8, 4
	player = oursAt(s.entry.State, method)
	for depth = 2; depth < deepest; depth++ {
		if _, took, err := s.quickGame(ctx, player, depth, 0); err != nil || growth*surveyGames*took > s.Spend/8 {
			break
		}
	}
	return player, depth
}

// playGames makes candidates of the positions of quick games, and returns the cutoff that those were played at.
func (s *surveyor) playGames(ctx context.Context) (depth int, err error) {
	start := s.Clock.Now()
	player, depth := s.quickPlayer(ctx)
	known, takesMidTurn := map[string]*candidate{}, s.entry.Program.Traits().TakesMidTurn
	for number := 0; number < surveyGames && (number < 2 || s.Clock.Since(start) < s.Spend/2); number++ {
		moves, _, err := s.quickGame(ctx, player, depth, number)
		if err != nil && (isOurs(player) || ctx.Err() != nil) { // a forfeit only ends the game
			return 0, err
		}
		s.games = append(s.games, nil)
		for _, move := range moves {
			position := move.From.Position()
			if move.From.InMidTurn() && !takesMidTurn {
				continue
			}
			if known[position] == nil || move.From.InMidTurn() {
				alone := s.entry
				alone.State = move.From // its Setup is slow to work out, and is not needed
				known[position] = &candidate{Deepening: series.Deepening{Entry: &alone}, cost: max(move.Nodes(), float64(move.From.MoveCount()))}
				s.candidates = append(s.candidates, known[position])
			}
			s.games[number] = append(s.games[number], known[position])
		}
	}
	s.games = slices.DeleteFunc(s.games, func(game []*candidate) bool { return len(game) == 0 })
	return depth, nil
}

// finish narrows the candidates down, and samples the trees of those that are left.
func (s *surveyor) finish(ctx context.Context) (survey forecast.Survey, err error) {
	if !isOurs(s.entry) && s.entry.State != nil { // it is too slow to try many, so start with the largest trees
		if err := s.rankByTree(ctx); err != nil {
			return survey, err
		}
	}
	if err := s.narrow(ctx, s.until.Add(-s.Spend/16)); err != nil {
		return survey, err
	}
	surveyed := map[*candidate]*forecast.Surveyed{}
	for _, game := range s.games {
		survey.Games = append(survey.Games, nil)
		for _, c := range game {
			surveyed[c] = cmp.Or(surveyed[c], &forecast.Surveyed{Evidence: &c.Evidence})
			survey.Games[len(survey.Games)-1] = append(survey.Games[len(survey.Games)-1], surveyed[c])
		}
	}
	last := s.candidates[0].Measured[len(s.candidates[0].Measured)-1].Depth
	const beyond, walks = 16, 4
	for i, c := range s.candidates {
		if c.State != nil {
			surveyed[c].Moves = c.State.Setup().Moves
			c.Tree = forecast.TreeBelow(ctx, c.State, min(last+beyond, search.MaxDepth), lo.Ternary(i < 2*forecast.Finalists(len(s.games)), walks, 1))
		}
		if first := c.Samples(1); first != nil && !c.ownTime {
			survey.StartUp = min(cmp.Or(survey.StartUp, first[0]), first[0])
		}
	}
	return survey, ctx.Err()
}

// rankByTree orders the candidates by their whole trees, to as deep a cutoff as an eighth of the time allows.
func (s *surveyor) rankByTree(ctx context.Context) error {
	const deepest = 5
	ours, until := oursAt(s.entry.State, catalog.Method{Algo: catalog.Textbook(search.WholeTree)}), s.Clock.Now().Add(s.Spend/8)
	s.sort()
	for depth := 3; depth <= deepest; depth++ {
		searched := 0
		for ; searched < len(s.candidates) && (searched < 8*forecast.Finalists(len(s.games)) && depth == 3 || s.Clock.Until(until) > s.Spend*time.Duration(deepest-depth)/24); searched++ {
			c := s.candidates[searched]
			sample, err := ours.Program.Search(ctx, runner.Request{State: c.State, Method: ours.Method, Depth: depth, Limit: s.Spend})
			if err != nil {
				return err
			}
			c.cost = sample.Nodes()
		}
		if searched < min(len(s.candidates), 8*forecast.Finalists(len(s.games))) {
			break
		}
		s.candidates = s.candidates[:searched]
		s.sort()
	}
	return nil
}

// sort puts the costliest candidates first, but before them the costliest of each of the games that decide.
// It returns how many those are.
func (s *surveyor) sort() (finalists int) {
	slices.SortStableFunc(s.candidates, func(a, b *candidate) int { return cmp.Or(b.rankedAt-a.rankedAt, cmp.Compare(b.cost, a.cost)) })
	rank := map[*candidate]int{}
	for i, c := range s.candidates {
		rank[c] = len(s.candidates) - i
	}
	var hardest []*candidate
	for _, game := range s.games {
		if c := lo.MaxBy(game, func(a, b *candidate) bool { return rank[a] > rank[b] }); rank[c] > 0 {
			hardest = append(hardest, c)
		}
	}
	slices.SortFunc(hardest, func(a, b *candidate) int { return rank[b] - rank[a] })
	hardest = lo.Uniq(hardest[:min(len(hardest), forecast.Finalists(len(s.games)))])
	s.candidates = lo.Uniq(append(hardest, s.candidates...))
	return len(hardest)
}
