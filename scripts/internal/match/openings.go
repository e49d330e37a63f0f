package match

import (
	"math/rand/v2"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/internal/catalog"
)

// Automatic asks for openings that are as short as can be while still all different.
const Automatic = -1

const (
	// The bounds on the length of an automatic opening.
	fewestPlies, mostPlies = 2, 12
	// tries is how often a new opening is looked for before a repeat will do.
	tries = 30
)

// newOpenings returns n positions, each some random plies from start.
func newOpenings(start catalog.State, n, plies int, seed uint64) []catalog.State {
	if plies != Automatic {
		return drawOpenings(start, n, plies, seed)
	}
	var best []catalog.State
	for plies = fewestPlies; plies <= mostPlies && distinct(best) < n; plies++ {
		if openings := drawOpenings(start, n, plies, seed); distinct(openings) > distinct(best) {
			best = openings
		}
	}
	return best
}

func drawOpenings(start catalog.State, n, plies int, seed uint64) []catalog.State {
	random := rand.New(rand.NewPCG(seed, 0))
	openings, seen := make([]catalog.State, n), map[string]bool{}
	patience := tries
	for i := range openings {
		for try := 0; ; try++ {
			openings[i] = wander(start, plies, random)
			if board := openings[i].Board().String(); !seen[board] {
				seen[board] = true
				break
			}
			if try >= patience {
				patience = 0 // the openings of this length have all but run out
				break
			}
		}
	}
	return openings
}

// wander plays random plies, and then to the end of the turn. It stops short of a
// move that would end the game.
func wander(s catalog.State, plies int, random *rand.Rand) catalog.State {
	for ply := 0; ply < plies || ply > 0 && s.InMidTurn(); ply++ {
		next := s.After(random.IntN(s.MoveCount()))
		if next.Outcome() != game.Ongoing {
			break
		}
		s = next
	}
	return s
}

func distinct(openings []catalog.State) int {
	boards := map[string]bool{}
	for _, s := range openings {
		boards[s.Board().String()] = true
	}
	return len(boards)
}
