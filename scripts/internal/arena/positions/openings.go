package positions

import (
	"math/rand/v2"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
)

// AutomaticPlies asks for openings that are as short as can be while still all different.
const AutomaticPlies = -1

const (
	// The bounds on the length of an automatic opening.
	fewestPlies, mostPlies = 2, 12
	// tries is how often a new opening is looked for before a repeat will do.
	tries = 30
)

// Openings returns n positions, each some random plies from start.
func Openings(start catalog.State, n, plies int, seed uint64) []catalog.State {
	if plies != AutomaticPlies {
		return drawOpenings(start, n, plies, seed)
	}
	var best []catalog.State
	for plies = fewestPlies; plies <= mostPlies && Distinct(best) < n; plies++ {
		if openings := drawOpenings(start, n, plies, seed); Distinct(openings) > Distinct(best) {
			best = openings
		}
	}
	return best
}

func drawOpenings(start catalog.State, n, plies int, seed uint64) []catalog.State {
	stream, openings := NewOpeningStream(start, nil, plies, seed), make([]catalog.State, n)
	for i := range openings {
		openings[i] = stream.Next()
	}
	return openings
}

// Wander plays random plies, and then to the end of the turn. It stops short of a
// move that would end the game.
func Wander(s catalog.State, plies int, random *rand.Rand) catalog.State {
	for ply := 0; ply < plies || ply > 0 && s.InMidTurn(); ply++ {
		next := s.After(random.IntN(s.MoveCount()))
		if next.Outcome() != game.Ongoing {
			break
		}
		s = next
	}
	return s
}

// Distinct returns how many different positions there are among openings.
func Distinct(openings []catalog.State) int {
	boards := map[string]bool{}
	for _, s := range openings {
		boards[s.Position()] = true
	}
	return len(boards)
}
