package catalog

import "strings"

func (s *state[P]) InSteps() (State, error) {
	chains, setup := s.Game().Chains, s.Setup()
	if chains == nil || setup.Switches[chains.Switch] == chains.ByStep {
		return s, nil
	}
	setup.Switches[chains.Switch], setup.Moves = chains.ByStep, ""
	stepped, err := setup.Open()
	if err != nil {
		return nil, err
	}
	for _, turn := range s.History() {
		stepped, err = stepped.Play(turn)
		if err == nil && stepped.InMidTurn() { // a whole turn that stops early does not say so
			stepped, err = stepped.Play(chains.Stop)
		}
		if err != nil {
			return nil, err
		}
	}
	return stepped, nil
}

func (s *state[P]) Recount(stepped State) (State, error) {
	chains, setup := s.Game().Chains, s.Setup()
	if chains == nil || setup.Switches[chains.Switch] == chains.ByStep {
		return stepped, nil
	}
	steps := stepped.(*state[P])
	var turns []string
	for i, step := range steps.History() {
		if steps.inMidTurnAt(i) {
			turns[len(turns)-1] = chains.Join(turns[len(turns)-1], step)
		} else {
			turns = append(turns, step)
		}
	}
	setup.Moves = strings.Join(turns, " ")
	return setup.Open()
}
