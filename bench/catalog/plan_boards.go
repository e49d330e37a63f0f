package catalog

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plybench/plybench/core/game"
)

// Boards opens the starting position of each combination of game, size and switches.
func (p Plan) Boards() ([]State, error) {
	var boards []State
	var sizes, rules fitting
	for _, name := range p.GameNames() {
		g, err := FindGame(name)
		if err != nil {
			return nil, err
		}
		ownSizes := keep(&sizes, p.Sizes, func(size string) error {
			_, err := g.ParseSize(size)
			return err
		})
		if len(p.Sizes) > 0 && len(ownSizes) == 0 && len(p.Games) == 0 {
			continue // nobody asked for this game by name
		}
		for _, setup := range p.setups(g, ownSizes, p.switchChoices(g, &rules)) {
			board, err := setup.Open()
			if err != nil {
				return nil, cmp.Or(sizes.err(), err)
			}
			boards = append(boards, board)
		}
	}
	return boards, cmp.Or(sizes.err(), rules.err())
}

func (p Plan) hasPosition() bool { return p.Start.Position != "" || p.Start.Moves != "" }

// GameNames returns the names in Games or else the default ones.
func (p Plan) GameNames() (names []string) {
	if len(p.Games) > 0 || !p.Study || p.hasPosition() {
		return orDefault(p.Games, games[0].Name)
	}
	for _, g := range Games() {
		if g.InStudy {
			names = append(names, g.Name)
		}
	}
	return names
}

// switchChoices returns every combination of the values that suit g.
func (p Plan) switchChoices(g *Game, rules *fitting) []map[string]string {
	choices := []map[string]string{{}}
	for _, name := range slices.Sorted(maps.Keys(p.Switches)) {
		var longer []map[string]string
		for _, value := range p.Switches[name] {
			fault := g.checkSwitch(name, value)
			*rules = append(*rules, trial{name + "=" + value, fault})
			for i := 0; fault == nil && i < len(choices); i++ {
				longer = append(longer, with(choices[i], name, value))
			}
		}
		if longer != nil {
			choices = longer
		}
	}
	return choices
}

func with(switches map[string]string, name, value string) map[string]string {
	changed := maps.Clone(switches)
	changed[name] = value
	return changed
}

func (p Plan) setups(g *Game, sizes []string, choices []map[string]string) (all []Setup) {
	add := func(size string, switches map[string]string) {
		setup := p.Start
		setup.Game, setup.Size, setup.Switches = g.Name, size, switches
		all = append(all, setup)
	}
	wide := p.Study && !p.hasPosition() && len(p.Sizes) == 0
	for i := 0; wide && i < len(g.StudySizes); i++ {
		sizes = append(sizes, g.StudySizes[i].String())
	}
	for _, size := range orDefault(sizes, "") {
		for _, switches := range choices {
			add(size, switches)
		}
	}
	for _, s := range g.Switches {
		if wide && s.InStudy && len(p.Switches[s.Name]) == 0 {
			for _, value := range s.Values[1:] {
				add("", with(choices[0], s.Name, value))
			}
		}
	}
	return all
}

// Usual reports whether s is on its game's usual board, and is none of the
// variants that a study adds to that.
func (s Setup) Usual() bool {
	g, err := FindGame(s.Game)
	if err != nil {
		return false
	}
	size, _ := g.ParseSize(s.Size)
	return size == g.Size && !slices.ContainsFunc(g.Switches, func(rule game.Switch) bool { return rule.InStudy && s.Switches[rule.Name] != "" })
}
