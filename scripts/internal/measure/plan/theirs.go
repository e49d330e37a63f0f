package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/given"
	"github.com/plybench/plybench/scripts/internal/programs/program"
	"github.com/plybench/plybench/scripts/internal/programs/python"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/units"
)

// What stands for the algorithm of a program that names none.
const (
	unnamedCommand = "exec"
	unnamedEngine  = "engine"
)

// Request returns the search of a user's program that e stands for at a depth.
func (e Entry) Request(depth int, limit time.Duration) program.Request {
	return program.Request{State: e.State, Setup: e.Setup, Method: e.Method, Depth: depth, Limit: limit}
}

// From returns e at another position of its game.
func (e Entry) From(state catalog.State) Entry {
	e.Setup, e.State, e.Set = state.Setup(), state, nil
	return e
}

// OfTheirs returns the series of a user's program from one position.
func OfTheirs(state catalog.State, how catalog.Method) Entry {
	spec := catalog.Spec{Setup: state.Setup(), Method: how}
	return Entry{Name: nameOfTheirs(spec), Spec: spec, State: state}
}

// listTheirs lists the series of a user's program, in games that the catalog need not have.
func listTheirs(p catalog.Plan, theirs *given.Program) (all []Entry, err error) {
	p.Foreign = true
	p.Algos, err = algorithmsOf(theirs, p.Algos)
	if err != nil {
		return nil, err
	}
	var specs, unknown []catalog.Spec
	named := p.Games
	p.Games = nil
	for _, name := range named {
		if _, err := catalog.FindGame(name); err == nil {
			p.Games = append(p.Games, name)
			continue
		}
		more, err := specsWithoutRules(p, name, theirs)
		if err != nil {
			return nil, err
		}
		unknown = append(unknown, more...)
	}
	if len(named) == 0 || len(p.Games) > 0 {
		specs, err = p.Specs()
	}
	for i, spec := range slices.Concat(specs, unknown) {
		entry := Entry{Name: nameOfTheirs(spec), Spec: spec}
		if theirs.AsPlayer != nil {
			class := theirs.AsPlayer.Class(spec.Method.Algo)
			entry.About = results.About{Search: class.About, Evaluation: class.EvalAbout}
		}
		if err == nil && i < len(specs) {
			entry.State, err = spec.Setup.Open()
		}
		if err == nil && entry.State != nil {
			err = entry.State.Verify()
		}
		all = append(all, entry)
	}
	return all, err
}

// algorithmsOf returns the names of a program's searches. Those of a player are its classes.
func algorithmsOf(theirs *given.Program, named []string) ([]string, error) {
	switch {
	case theirs.AsPlayer != nil && len(named) > 0:
		return nil, errors.New("--algo is not for --player, whose searches are its classes; choose one with FILE.py:Class")
	case theirs.AsPlayer != nil:
		for _, class := range theirs.AsPlayer.Classes {
			named = append(named, class.Name)
		}
	case len(named) > 0:
	case theirs.Uses("{algo}"):
		return nil, fmt.Errorf("%s has {algo}, so list your program's algorithms with --algo", theirs.Flag())
	case theirs.AsEngine != nil:
		return []string{unnamedEngine}, nil
	default:
		return []string{unnamedCommand}, nil
	}
	return named, nil
}

// specsWithoutRules lists the series of a game that is only a name, whose position is passed on as it is.
func specsWithoutRules(p catalog.Plan, name string, theirs *given.Program) (specs []catalog.Spec, err error) {
	if len(p.Switches) > 0 || p.Start.Side != "" {
		return nil, fmt.Errorf("plybench does not know the rules of %s, so it takes neither --side nor a rule switch for it", name)
	}
	if strings.ContainsAny(p.Start.Position+p.Start.Moves, "\r\n") {
		return nil, errors.New("--position and --moves must each be one line")
	}
	// Any game gives the methods, as they are the program's own.
	methods, err := catalog.Plan{Algos: p.Algos, Evals: p.Evals, Threads: p.Threads, Without: p.Without, TableBytes: p.TableBytes, Foreign: true, Games: []string{""}}.Specs()
	if err != nil {
		return nil, err
	}
	sizes := p.Sizes
	if len(sizes) == 0 {
		sizes = []string{""}
	}
	for _, text := range sizes {
		setup, err := cleanStart(catalog.Setup{Game: name, Position: p.Start.Position, Moves: p.Start.Moves}, theirs)
		if err != nil {
			return nil, err
		}
		if text != "" {
			size, err := game.ParseSize(text)
			if err != nil {
				return nil, err
			}
			setup.Size = size.String()
		}
		for _, spec := range methods {
			specs = append(specs, catalog.Spec{Setup: setup, Method: spec.Method})
		}
	}
	return specs, nil
}

func nameOfTheirs(spec catalog.Spec) string {
	keys := append(spec.Setup.Keys(), bench.Key{Name: "eval", Value: spec.Method.Eval})
	c := bench.Case[struct{}]{Game: spec.Setup.Game, Size: spec.Setup.Size, Algo: spec.Method.Algo, Keys: keys}
	c.Options.Threads = spec.Method.Threads
	if bytes := spec.Method.TableBytes; bytes > 0 {
		c.Keys = append(c.Keys, bench.Key{Name: "hash", Value: strings.ReplaceAll(units.Bytes(float64(bytes)), " ", "")})
	}
	return c.Series()
}

// Reaches checks that all that sets the entries apart gets through to a program, so that no
// result is mislabelled.
func Reaches(entries []Entry, theirs *given.Program) error {
	for _, e := range entries {
		if err := cmp.Or(e.methodReaches(entries[0], theirs), e.positionReaches(entries[0], theirs)); err != nil {
			return err
		}
	}
	return nil
}

func (e Entry) methodReaches(first Entry, theirs *given.Program) error {
	m, flag := e.Method, theirs.Flag()
	switch {
	case theirs.AsPlayer != nil && (m.Eval != "" || m.Threads > 1 || m.TableBytes > 0):
		return errors.New("--eval, --threads and --hash do not reach a class of --player, which has only a size and a depth")
	case theirs.AsPlayer != nil:
	case m.Algo != first.Method.Algo && !theirs.Uses("{algo}"):
		return fmt.Errorf("%s: the command must have {algo} in it", flag)
	case m.Eval != first.Method.Eval && !theirs.Uses("{eval}"):
		return fmt.Errorf("%s: the command must have {eval} in it", flag)
	case theirs.AsEngine != nil: // it has options for the rest
	case m.Threads > 1 && !theirs.Uses("{threads}"):
		return errors.New("--threads reaches your program only through {threads} in the command of --exec")
	case m.TableBytes > 0 && !theirs.Uses("{hash}"):
		return errors.New("--hash reaches your program only through {hash} in the command of --exec")
	}
	return nil
}

func (e Entry) positionReaches(first Entry, theirs *given.Program) error {
	sized := slices.ContainsFunc([]string{"{size}", "{width}", "{height}"}, theirs.Uses) || e.State != nil && theirs.TakesPositions()
	switch {
	case theirs.AsPlayer != nil:
		return python.Suits(e.State)
	case e.Setup.Size != first.Setup.Size && !sized:
		return fmt.Errorf("%s: with several sizes, the command needs {width}, {size} or {position}", theirs.Flag())
	case e.State == nil && e.Setup.Size == "" && sized:
		return fmt.Errorf("%s: the command has a place for the size, so give --size", theirs.Flag())
	case !theirs.TakesPositions() && (e.Setup.Position != "" || e.Setup.Moves != "" || e.Set != nil):
		return errors.New("--exec: with a given position, the command needs {position}")
	case theirs.AsCommand != nil && e.State != nil && e.State.InMidTurn() && !theirs.Uses("{chain}"):
		return errors.New("--exec: {position} cannot describe a captor in mid-turn, so the command needs {chain} too")
	}
	return nil
}

// NoGames says why a program cannot be taken through the positions of games, or returns nil.
func (e Entry) NoGames(theirs *given.Program) error {
	switch {
	case e.State == nil:
		return fmt.Errorf("plybench does not know the rules of %s", e.Setup.Game)
	case theirs != nil && !theirs.TakesPositions():
		return errors.New("the command has no {position}")
	}
	return nil
}
