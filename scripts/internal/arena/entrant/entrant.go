// Package entrant reads the players that a command line names.
package entrant

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/player"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/programs/engine"
	"github.com/plybench/plybench/scripts/internal/sys/machine"
	"github.com/plybench/plybench/scripts/internal/sys/prose"
)

// Human is the name of a person at the terminal.
const Human = "human"

// Kind is how a player is run.
type Kind string

// The kinds. The last three are also the words that name them.
const (
	BuiltIn Kind = ""
	Python  Kind = "python"
	Exec    Kind = "exec"
	Engine  Kind = "engine"
	Agent   Kind = "agent"
)

// PythonDepth is the cutoff of a konane.py player that is given none.
const PythonDepth = 2

// Entrant is a player, by the name that it was given.
type Entrant struct {
	Name string
	Kind Kind
	// Style has no Algo unless the player is built in, or is a Python class that was named.
	catalog.Style
	// Program is the path of a Python file, or else a command.
	Program string
	// Interpreter is that of a Python file, and Options are those of an engine.
	Interpreter string
	Options     []engine.Option
}

// Parse is [Read] for a player that must know when to stop thinking.
// "best" thinks for bestTime unless it is given a limit.
func Parse(text string, bestTime time.Duration) (Entrant, error) {
	e, err := Read(text)
	switch {
	case err != nil || !e.Unlimited():
		return e, err
	case e.Algo == catalog.Best:
		e.Time = bestTime
		return e, nil
	case e.Kind == Engine:
		err = errors.New("it needs a depth or a time, or nodes, as in engine:time=20ms,cmd=COMMAND")
	case e.Declared().Depthless:
		err = fmt.Errorf("it needs a time or nodes, as in %s:time=20ms or %[1]s:nodes=5000", e.Algo)
	default:
		err = fmt.Errorf("it needs a depth or a time, as in %s:depth=4 or %[1]s:time=20ms, or nodes", e.Algo)
	}
	return e, blame(text, err)
}

var pythonFile = regexp.MustCompile(`(?is)^(.*?\.py)(?::([\pL_][\pL\d_]*))?(?:[,:](.*=.*))?$`)

// Read reads a player such as "greedy", "pvs:time=20ms,eval=tuned", "mine.py,depth=3" or "agent:cmd=./mine".
func Read(text string) (Entrant, error) {
	word, settings, _ := strings.Cut(text, ":")
	e := Entrant{Name: prose.Printable(text)}
	switch file := pythonFile.FindStringSubmatch(text); {
	case slices.Contains([]Kind{Exec, Engine, Agent}, Kind(word)):
		e.Kind = Kind(word)
		settings, e.Program, _ = strings.Cut(","+settings, ",cmd=")
		settings = strings.TrimPrefix(settings, ",")
	case slices.Contains(builtInNames(), word):
		e.Algo, e.TreeBytes = word, machine.Memory()/8
		if word == simple {
			e.Algo = catalog.First
		}
	case file != nil:
		e.Kind, e.Program, e.Algo, settings = Python, file[1], file[2], file[3]
	default:
		return e, blame(text, fmt.Errorf("unknown player: choose from %s, or give FILE.py[:Class][,depth=D], exec:cmd=, engine:cmd= or agent:cmd=", strings.Join(builtInNames(), ", ")))
	}
	if err := e.Configure(settings); err != nil {
		return e, blame(text, err)
	}
	return e, blame(text, e.check())
}

func blame(text string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("player %.60q: %w", text, err)
}

// simple is what the course calls the player that takes the first move.
const simple = "simple"

var thoughtless = []string{catalog.First, simple, catalog.Random, catalog.Greedy, Human}

func builtInNames() []string {
	names := append(slices.Clone(thoughtless), catalog.Best)
	for _, a := range catalog.Algorithms() {
		names = append(names, a.Name)
	}
	return names
}

// Known reports whether text starts with a word that names a player, and so is no path.
func Known(text string) bool {
	word, _, _ := strings.Cut(text, ":")
	return slices.Contains(append(builtInNames(), string(Exec), string(Engine), string(Agent)), word)
}

func (e Entrant) check() error {
	switch {
	case e.Kind == BuiltIn && e.Depth > 0:
		return e.Declared().CheckDepth()
	case e.Kind != BuiltIn && strings.TrimSpace(e.Program) == "":
		return errors.New("it needs cmd=COMMAND, as its last setting")
	case e.Kind == Exec && e.Depth == 0 && strings.Contains(e.Program, "{depth}"):
		return errors.New("its command has {depth}, so it needs depth= before cmd=")
	}
	return nil
}

// IsHuman reports whether the player is a person at the terminal.
func (e Entrant) IsHuman() bool { return e.Kind == BuiltIn && e.Algo == Human }

func (e Entrant) searches() bool { return e.Kind == BuiltIn && !slices.Contains(thoughtless, e.Algo) }

// Unlimited reports whether the player has yet to be told when to stop thinking.
func (e Entrant) Unlimited() bool {
	return e.Limit == player.Limit{} && (e.searches() || e.Kind == Engine)
}

// Declared describes the search of a built-in player. It is empty for one that has none.
func (e Entrant) Declared() search.Algorithm {
	if e.Kind != BuiltIn {
		return search.Algorithm{}
	}
	if e.Algo == catalog.Best {
		return search.Algorithm{Name: e.Algo, Deepens: true, Parallel: true}
	}
	algorithm, _ := catalog.FindAlgorithm(e.Algo)
	return algorithm
}

// HasTable reports whether hash= sizes something of a built-in player's: a table, or a pool of nodes.
func (e Entrant) HasTable() bool { return e.Declared().Deepens || e.Declared().Depthless }

// Memory returns the bytes that a built-in player's table or tree may fill.
func (e Entrant) Memory() int64 {
	switch {
	case e.Declared().HoldsTree:
		return e.TreeBytes
	case e.HasTable():
		return cmp.Or(e.TableBytes, search.DefaultTableBytes)
	}
	return 0
}
