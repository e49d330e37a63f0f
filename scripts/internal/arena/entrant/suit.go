package entrant

import (
	"errors"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/agent"
	"github.com/plybench/plybench/scripts/internal/programs/python"
)

// Suits reports why the player cannot play from a position. It starts no program.
func (e Entrant) Suits(start catalog.State) (err error) {
	switch e.Kind {
	case BuiltIn:
		err = e.builds(start)
	case Python:
		err = python.Suits(start)
	case Agent:
		err = agent.Suits(start)
	case Exec:
		if start.InMidTurn() && !strings.Contains(e.Program, "{chain}") {
			err = errors.New("a command without {chain} is given only the board, so it cannot start in the middle of a turn")
		}
	case Engine:
	}
	return blame(e.Name, err)
}

func (e Entrant) builds(start catalog.State) error {
	if e.IsHuman() {
		return errors.New("a person cannot play here; use plybench play")
	}
	small := e.Style
	if e.HasTable() {
		small.TableBytes = min(e.Memory(), 1<<16)
	}
	if _, err := start.Player(small, nil); err != nil {
		return err
	}
	return start.Verify(e.Method)
}

// Customary returns start under the rules that some of the entrants take for granted, but
// for the switches that were given. It is start itself if its moves would not be legal then.
func Customary(start catalog.State, entrants []Entrant, given map[string][]string) catalog.State {
	if _, chosen := given[agent.Switch]; chosen || agent.Suits(start) != nil || !slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Kind == Agent }) {
		return start
	}
	setup := start.Setup()
	setup.Switches[agent.Switch] = agent.Opening
	if suited, err := setup.Open(); err == nil {
		return suited
	}
	return start
}
