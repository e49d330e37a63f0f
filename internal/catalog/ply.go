package catalog

import (
	"cmp"
	"slices"
	"strings"
)

// WithPly returns the same game counted in another kind of ply, if its rules have
// that choice. A state in mid-turn can be counted only in steps.
func WithPly(s State, ply string) (State, error) {
	setup := s.Setup()
	if !slices.Contains(s.Game().switches, "ply") || cmp.Or(setup.Ply, Turn) == cmp.Or(ply, Turn) {
		return s, nil
	}
	moves := SplitMoves(setup.Moves)
	setup.Ply, setup.Moves = Step, ""
	stepped, err := setup.Open()
	var turns []string
	for i := 0; i < len(moves) && err == nil; i++ {
		if stepped.InMidTurn() {
			turns[len(turns)-1] = JoinSteps(turns[len(turns)-1], moves[i])
		} else {
			turns = append(turns, moves[i])
		}
		if stepped, err = stepped.Play(moves[i]); err == nil && ply == Step && stepped.InMidTurn() {
			stepped, err = stepped.Play(Pass) // a whole turn that stops early does not say so
		}
	}
	if ply == Step || err != nil {
		return stepped, err
	}
	setup.Ply, setup.Moves = ply, strings.Join(turns, " ")
	return setup.Open()
}

// JoinSteps names a chain and its next step as one move.
func JoinSteps(chain, step string) string {
	if _, rest, found := strings.Cut(step, "-"); found {
		step = rest
	}
	return chain + "-" + step
}
