package positions

import (
	"context"
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/referee"
)

// The players of the games search this deep with the textbook's alpha-beta, whose choices
// are fixed, and slip in a random move about once in so many plies to make the games differ.
const (
	sensibleDepth = 3
	slipEvery     = 6
	randomPlies   = 4
	// patience is how many games in a row may have nothing new before the board is taken to have no more.
	patience = 200
)

// Generate returns count different, unfinished positions, each from a game of its own and
// together spread evenly over the length of a game. They depend on the seed alone.
func Generate(ctx context.Context, start catalog.State, count int, seed uint64) (*Set, error) {
	subject, err := start.Subject(catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree)})
	if err == nil {
		err = subject.Prepare()
	}
	if err != nil {
		return nil, err
	}
	s := &Set{Base: start.Setup(), Source: "position", start: start}
	seen, hashing := map[uint64]bool{}, maphash.MakeSeed()
	for number, barren := uint64(0), 0; len(s.Lines) < count; number++ {
		states, err := playSensibly(ctx, subject, start, rand.New(rand.NewPCG(seed, number)))
		if err != nil {
			return nil, err
		}
		wanted := int(float64(len(states)) * (float64(len(s.Lines)) + 0.5) / float64(count))
		barren++
		// The first plies have few positions, so take the nearest that is new: a later one if there is one.
		earlier := slices.Clone(states[:wanted])
		slices.Reverse(earlier)
		for _, state := range slices.Concat(states[wanted:], earlier) {
			if key := maphash.String(hashing, state.Position()); !seen[key] {
				seen[key], barren = true, 0
				s.Lines = append(s.Lines, Line{Text: Text(start, state), Number: len(s.Lines) + 1})
				break
			}
		}
		if barren == patience {
			return nil, fmt.Errorf("games from this position reach only about %d different unfinished ones, not %d", len(s.Lines), count)
		}
	}
	return s, nil
}

// playSensibly returns the unfinished positions of a game after its start, at the starts of turns.
func playSensibly(ctx context.Context, subject catalog.Subject, start catalog.State, random *rand.Rand) (states []catalog.State, err error) {
	_, _, err = referee.Play(ctx, start, func(ctx context.Context, s catalog.State) (referee.Move, error) {
		ply := s.Ply() - start.Ply()
		if ply > 0 && !s.InMidTurn() {
			states = append(states, s)
		}
		slip := s.After(random.IntN(s.MoveCount()))
		if ply < randomPlies || random.IntN(slipEvery) == 0 {
			// A slip is a move that is not the best, and no blunder that ends the game.
			if after, err := searchFrom(ctx, subject, slip, sensibleDepth-1); err != nil || !after.Value.Decisive() {
				return referee.Move{To: slip}, err
			}
		}
		best, err := searchFrom(ctx, subject, s, sensibleDepth)
		if err != nil {
			return referee.Move{}, err
		}
		return referee.Move{To: s.After(best.PV[0])}, nil
	})
	return states, err
}

func searchFrom(ctx context.Context, subject catalog.Subject, s catalog.State, depth int) (search.Result, error) {
	here, err := subject.At(s)
	if err != nil {
		return search.Result{}, err
	}
	return here.Search(ctx, depth)
}
