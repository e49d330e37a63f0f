package positions

import (
	"math/rand/v2"

	"github.com/plybench/plybench/bench/catalog"
)

// streamPlies is the length of the first automatic openings of a [Stream].
const streamPlies = 4

// OpeningStream draws openings without knowing how many will be wanted, so the first ones are the same
// however many follow. Automatic ones grow longer as the short ones run out.
type OpeningStream struct {
	start          catalog.State
	plies, longest int
	random         *rand.Rand
	seen           map[string]bool
	patience       int
}

// NewOpeningStream returns the openings that a seed gives.
func NewOpeningStream(start catalog.State, plies int, seed uint64) *OpeningStream {
	s := &OpeningStream{start: start, plies: plies, longest: plies, random: rand.New(rand.NewPCG(seed, 0)), seen: map[string]bool{}, patience: tries}
	if plies == AutomaticPlies {
		s.plies, s.longest = streamPlies, mostPlies
	}
	return s
}

// Next returns an opening, which is new unless they have all but run out.
func (s *OpeningStream) Next() catalog.State {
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
