package series

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/programs"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/results"
)

// Plan is the series that the user has asked for.
type Plan struct {
	catalog.Plan
	// Drawn says that the start was read from a diagram.
	Drawn bool
	// FromFirstSearch starts a series after any plies that its program plays without a search.
	FromFirstSearch bool
	// OpenSet, if the series are to be over sets, returns that of a board. SetFile has its lines, unless it is generated.
	OpenSet func(catalog.Setup) (*positions.Set, error)
	SetFile *positions.Set
}

// Entries lists a program's series, without repeats, once the program has admitted them.
func (p Plan) Entries(ctx context.Context, program *programs.Program) (all []Entry, err error) {
	if err := p.suit(ctx, program); err != nil {
		return nil, err
	}
	listed, err := p.list(program)
	if err != nil {
		return nil, err
	}
	keepUsual := p.OpenSet != nil && p.Study && len(p.Sizes)+len(p.Switches) == 0 && p.Start.Position == ""
	for _, e := range listed {
		e.Name = e.name()
		if !slices.ContainsFunc(all, func(other Entry) bool { return other.Name == e.Name }) && (!keepUsual || e.State == nil || e.Setup.Usual()) {
			all = append(all, e)
		}
	}
	if p.OpenSet != nil {
		if err := p.overSets(ctx, all); err != nil {
			return nil, err
		}
	}
	requests := make([]runner.Request, len(all))
	for i, e := range all {
		requests[i] = e.Request(1, 0)
	}
	return all, programs.Blame(program.Spec, program.Admit(ctx, requests...))
}

// suit fills in the defaults that depend on the program or on the set.
func (p *Plan) suit(ctx context.Context, program *programs.Program) (err error) {
	traits := program.Traits()
	boardNamed := len(p.Sizes)+len(p.Switches) > 0 || p.Start.Side != "" || p.Drawn
	wide := p.Study && p.OpenSet == nil && !boardNamed && p.Start.Position+p.Start.Moves == ""
	if wide {
		p.Sizes = slices.Clone(traits.StudySizes)
	}
	if traits.Size != "" && len(p.Sizes) == 0 && p.Start.Position == "" {
		p.Sizes = []string{traits.Size}
	}
	if one, is := program.Runner.(runner.OneGame); is {
		if p.Study = false; len(p.Games) == 0 {
			p.Games = []string{""}
			p.Games[0], err = one.UsualGame(ctx, boardNamed)
		}
	}
	if wide && len(p.Sizes) == 0 && len(p.Games) == 1 && len(traits.Searches) > 0 && !traits.NoRules {
		p.Sizes = sizesUpToUsual(p.Games[0])
	}
	if customs := program.Customs(); slices.Contains(p.Games, customs.Game) {
		given := p.Switches
		p.Switches = map[string][]string{}
		for name, value := range customs.Switches {
			p.Switches[name] = []string{value}
		}
		maps.Copy(p.Switches, given)
	}
	if p.SetFile != nil && len(p.Games) == 0 {
		p.Games = []string{catalog.Games()[0].Name}
	}
	if p.SetFile != nil && len(p.Sizes) == 0 && p.Start.Position == "" && !slices.ContainsFunc(p.Games, lacksRules) {
		p.Sizes = p.SetFile.SizeShown()
	}
	if p.Foreign = !traits.FromCatalog; p.Foreign && err == nil {
		p.Algos, err = algorithmsOf(program, p.Algos)
	}
	return err
}

// sizesUpToUsual returns the boards of a game's study that a slow player can manage.
func sizesUpToUsual(name string) (sizes []string) {
	if g, err := catalog.FindGame(name); err == nil {
		for _, size := range g.StudySizes {
			if size.Area() <= g.Size.Area() {
				sizes = append(sizes, size.String())
			}
		}
	}
	return sizes
}

// algorithmsOf returns the names of the searches of a user's program.
func algorithmsOf(program *programs.Program, named []string) ([]string, error) {
	traits := program.Traits()
	switch {
	case len(traits.Searches) > 0 && len(named) > 0:
		return nil, fmt.Errorf("--algo is not for --%s, which names its own searches; choose one after a colon", program.Kind.Flag)
	case len(traits.Searches)+len(named) == 0 && traits.Unnamed == "":
		return nil, fmt.Errorf("--%s has {algo}, so list your program's algorithms with --algo", program.Kind.Flag)
	case len(traits.Searches)+len(named) == 0:
		return []string{traits.Unnamed}, nil
	}
	for _, s := range traits.Searches {
		named = append(named, s.Name)
	}
	return named, nil
}

// list returns the series with no names. Those of a user's program may be in games that the catalog lacks.
func (p Plan) list(program *programs.Program) (all []Entry, err error) {
	var withoutRules []Entry
	named := p.Games
	p.Games = nil
	for _, name := range named {
		if !program.Traits().NoRules && (!p.Foreign || !lacksRules(name)) {
			p.Games = append(p.Games, name)
			continue
		}
		more, err := p.listWithoutRules(name, program)
		if err != nil {
			return nil, err
		}
		withoutRules = append(withoutRules, more...)
	}
	if len(named) > 0 && len(p.Games) == 0 {
		return withoutRules, nil
	}
	specs, err := p.Specs()
	for i := 0; err == nil && i < len(specs); i++ {
		e := Entry{Program: program, Spec: specs[i]}
		if e.State, err = e.Setup.Open(); err != nil {
			return nil, err
		}
		for p.FromFirstSearch && p.Start.Position == "" && e.State.Ply() < program.Traits().UnsearchedPlies && e.State.MoveCount() > 0 {
			e = e.From(e.State.After(0))
		}
		all, err = append(all, e), e.State.Verify()
	}
	return append(all, withoutRules...), err
}

// overSets turns entries into series over sets, each of which is made once for its board.
func (p Plan) overSets(ctx context.Context, entries []Entry) error {
	sets, ids := map[string]*positions.Set{}, map[string]string{}
	for i := range entries {
		e := &entries[i]
		board := e.Setup.KeyPath()
		if sets[board] == nil {
			set, err := p.OpenSet(e.Setup)
			if kind, checked := notationOf(e.Setup.Game, e.Program); err == nil && checked {
				set, err = set.ForEngine(ctx, kind)
			}
			if err != nil {
				return err
			}
			sets[board], ids[board] = set, set.ID()
		}
		e.Set, e.Name = sets[board], e.Name+"/"+results.SetKey+"="+ids[board]
	}
	return nil
}

// DeepeningAlgorithm names the first built-in search that is exact and deepens, and so can play to a clock.
func DeepeningAlgorithm() string {
	all := catalog.Algorithms()
	return all[slices.IndexFunc(all, func(a search.Algorithm) bool { return a.Exact && a.Deepens })].Name
}
