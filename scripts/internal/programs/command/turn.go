package command

import (
	"strings"

	"github.com/plybench/plybench/bench/catalog"
)

// chainOf returns the steps that the side to move has made in this turn, written as one move.
// They tell a command which stone is the captor, and where it has stood.
func chainOf(state catalog.State) (chain string) {
	if !state.InMidTurn() {
		return ""
	}
	setup := state.Setup()
	setup.Moves = ""
	at, err := setup.Open()
	for _, step := range state.History() {
		if err != nil { // the state has come this way, so there is none
			return ""
		}
		if at.InMidTurn() {
			chain = state.Game().Chains.Join(chain, step)
		} else {
			chain = step
		}
		at, err = at.Play(step)
	}
	return chain
}

// meant returns the move that a command means by what it printed. Where each step is a ply, one
// step leaves the turn open, and the command is asked again.
func (t Template) meant(state catalog.State, move string) string {
	if state == nil || move == "" {
		return move
	}
	next, err := state.Play(move)
	if end := strings.IndexAny(move, ",;("); err != nil && end > 0 { // as in "move: d5, value: 3"
		return t.meant(state, strings.TrimSpace(move[:end]))
	}
	chains := state.Game().Chains
	if chains == nil || t.Uses("{chain}") {
		return move
	}
	// Without {chain}, it sees a new turn in every board. So several steps are all that it
	// wants of this turn, and to start another with a different stone is to end it.
	ending := ""
	switch {
	case err == nil && next.InMidTurn() && next.Ply() > state.Ply()+1:
		ending = chains.Join(move, chains.Stop)
	case err != nil && state.InMidTurn() && startsTurn(state, move):
		ending = chains.Stop
	}
	if _, err := state.Play(ending); ending == "" || err != nil {
		return move
	}
	return ending
}

// startsTurn reports whether a move would be legal if there were no captor.
func startsTurn(state catalog.State, move string) bool {
	setup := state.Setup()
	setup.Position, setup.Moves = state.Position(), move
	_, err := setup.Open()
	return err == nil
}
