package positions

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// streamPlies is the length of the first automatic openings of an [OpeningStream].
const streamPlies = 4

// OpeningStream draws openings without knowing how many will be wanted, so the first ones are the same
// however many follow. Automatic ones grow longer as the short ones run out.
type OpeningStream struct {
	start          catalog.State
	plies, longest int
	random         *rand.Rand
	seen           map[string]bool
	patience       int
	// book, if set, has the openings in place of random ones, and drawn counts those that it has given.
	book  *Set
	drawn int
}

// AsBook returns the lines of s as openings of games on the board of start. It returns nil for no set.
func (s *Set) AsBook(ctx context.Context, start catalog.State) (*Set, error) {
	if s == nil {
		return nil, nil
	}
	book, err := s.In(ctx, start.Setup())
	if err != nil {
		return nil, err
	}
	return book, book.Each(ctx, func(_ int, opening catalog.State) error {
		if opening.Outcome() != game.Ongoing {
			return errors.New("the game is over there, so it is no opening")
		}
		return nil
	})
}

// NewOpeningStream returns the openings of a book, over and over, or else those that a seed gives.
func NewOpeningStream(start catalog.State, book *Set, plies int, seed uint64) *OpeningStream {
	s := &OpeningStream{book: book, start: start, plies: plies, longest: plies, random: rand.New(rand.NewPCG(seed, 0)), seen: map[string]bool{}, patience: tries}
	if plies == AutomaticPlies {
		s.plies, s.longest = streamPlies, mostPlies
	}
	return s
}

// Next returns an opening, which is new unless they have all but run out.
func (s *OpeningStream) Next() catalog.State {
	if s.book != nil {
		opening, _ := s.book.Open(s.drawn % len(s.book.Lines)) // each has been opened before
		s.drawn++
		return opening
	}
	for try := 0; ; try++ {
		opening := Wander(s.start, s.plies, s.random)
		switch board := opening.Position(); {
		case !s.seen[board]:
			s.seen[board] = true
			return opening
		case try < s.patience:
		case s.plies < s.longest:
			s.plies, try = s.plies+1, 0
		default:
			s.patience = 0
			return opening
		}
	}
}
