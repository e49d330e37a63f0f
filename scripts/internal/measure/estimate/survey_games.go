package estimate

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/analyse/forecast"
	"github.com/plybench/plybench/scripts/internal/measure/series"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// How many cheap games are wanted, and the most that are worth playing.
const (
	wantedGames = 40
	mostGames   = 200
)

// surveySeed keeps the cheap games apart from those that test a cutoff, whose seeds are small.
const surveySeed = 1 << 63

// SurveyGames surveys the positions of cheap games of a search against itself.
func SurveyGames(ctx context.Context, entry series.Entry, options Options) (*Survey, error) {
	s, err := newSurveyor(ctx, entry, options)
	if err != nil {
		return nil, err
	}
	if entry.State.Outcome() != game.Ongoing {
		return nil, errors.New("the game is already over in the starting position")
	}
	seed := surveySeed + options.Seed
	play := func(number int) (Game, error) {
		return SelfPlay(ctx, entry.Program, s.request(Opening(entry.State, seed, number)))
	}
	if err := s.chooseShallow(wantedGames, play); err != nil {
		return nil, err
	}
	for number := 0; number < mostGames && (number < 2 || s.left(shallowBy) > 0); number++ {
		g, err := play(number)
		if err != nil {
			return nil, err
		}
		s.take(g)
	}
	return s.finish(ctx)
}

func (s *surveyor) take(g Game) {
	for _, m := range g {
		p := forecast.Surveyed{Group: s.Groups, Ply: m.From.Ply(), Shallow: math.Log(max(m.Nodes(), 1))}
		if m.Complete {
			p.CompleteAt = s.Shallow
		}
		s.Positions, s.States = append(s.Positions, p), append(s.States, m.From)
	}
	longest := g.Longest()
	s.time(s.Shallow, longest.Seconds(), longest.Nodes())
	s.Groups++
}

// chooseShallow finds the deepest depth at which there is time for the wanted number of games,
// and at which their moves are well within the budget.
func (s *surveyor) chooseShallow(wanted int, play func(number int) (Game, error)) error {
	const trials = 4
	each := shallowBy * s.options.Spend.Seconds() / float64(wanted)
	before, largestBefore := math.Inf(1), math.Inf(1)
	for s.Shallow = 1; s.Shallow < search.MaxDepth; s.Shallow++ {
		var seconds, nodes, largest float64
		pace, complete := math.Inf(1), true
		for number := range trials {
			g, err := play(number)
			if err != nil {
				return err
			}
			complete = complete && g.Complete()
			for _, m := range g {
				seconds, nodes = seconds+m.Seconds(), nodes+m.Nodes()
				largest = max(largest, m.Nodes())
			}
			pace = min(pace, seconds/max(nodes, 1)) // the least is the one that no stall has touched
		}
		cost, longest := pace*nodes/trials, pace*largest
		growth := min(max(cost/before, largest/largestBefore, 1.5), 20)
		if s.Shallow > 2 && cost > 2*each { // it grew more than was thought
			s.Shallow--
			break
		}
		if complete || s.Shallow > 1 && (cost*growth > each || 2*longest*growth > s.options.Budget.Seconds()) || s.left(shallowBy/2) < 0 {
			break
		}
		before, largestBefore = cost, largest
	}
	return nil
}

// surveySet surveys the positions of a set, or as many as there is time for, evenly spread.
func surveySet(ctx context.Context, entry series.Entry, options Options) (*Survey, error) {
	set := entry.Set
	s, err := newSurveyor(ctx, entry, options)
	if err != nil {
		return nil, err
	}
	order := rand.New(rand.NewPCG(surveySeed, 0)).Perm(len(set.Lines))
	searchOne := func(number int) (Game, error) {
		state, err := set.Open(order[number%len(order)])
		if err != nil {
			return nil, err
		}
		sample, err := entry.Program.Search(ctx, s.request(state))
		if sample.Fault == runner.Crashed {
			err = errors.New(sample.Detail)
		}
		return Game{{From: state, Sample: sample}}, err
	}
	// One position says little about the rest, so the depth is chosen on several at a time.
	const together, wantedPositions = 8, 1000
	err = s.chooseShallow(max(1, min(len(order), wantedPositions)/together), func(number int) (all Game, err error) {
		for i := 0; i < together && err == nil; i++ {
			var one Game
			one, err = searchOne(number*together + i)
			all = append(all, one...)
		}
		return all, err
	})
	for number := 0; err == nil && number < len(order) && (number < 100 || s.left(shallowBy) > 0); number++ {
		var one Game
		one, err = searchOne(number)
		if err == nil {
			s.take(one)
		}
	}
	if err != nil {
		return nil, err
	}
	return s.finish(ctx)
}
