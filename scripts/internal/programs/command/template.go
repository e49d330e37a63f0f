// Package command runs someone else's program from a command-line template, and
// reads what it prints.
package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Template is a command with placeholders. It is split into words before they
// are filled in and is run without a shell, so a value is always one argument.
type Template struct{ words []string }

// Values are what the placeholders stand for.
type Values struct {
	Game, Algo, Eval, Position, Chain string
	Size                              game.Size
	Depth, Threads                    int
	TableBytes                        int64
}

// ValuesAt returns the values that describe a position and a depth.
func ValuesAt(state catalog.State, depth int) Values {
	return Values{Game: state.Game().Name, Position: state.Position(), Chain: chainOf(state), Size: state.Size(), Depth: depth}
}

// ValuesOf returns the values that describe a search.
func ValuesOf(r runner.Request) Values {
	v := Values{Game: r.Setup.Game, Position: strings.TrimSpace(r.Setup.Position + " " + r.Setup.Moves), Depth: r.Depth}
	v.Size, _ = game.ParseSize(r.Setup.Size) // a game that plybench does not know need not have one
	if r.State != nil {
		v = ValuesAt(r.State, r.Depth)
		v.Eval = r.State.Game().Evaluations[0].Name
	}
	v.Algo, v.Eval = r.Method.Algo, cmp.Or(r.Method.Eval, v.Eval)
	v.Threads, v.TableBytes = r.Method.Threads, r.Method.TableBytes
	return v
}

func (v Values) pairs() []string {
	return []string{
		"{depth}", strconv.Itoa(v.Depth), "{algo}", v.Algo, "{eval}", v.Eval, "{game}", v.Game,
		"{width}", strconv.Itoa(v.Size.Width), "{height}", strconv.Itoa(v.Size.Height),
		"{size}", v.Size.String(), "{position}", v.Position, "{chain}", v.Chain,
		"{threads}", strconv.Itoa(max(v.Threads, 1)), "{hash}", strconv.FormatInt(max(1, cmp.Or(v.TableBytes, search.DefaultTableBytes)>>20), 10),
	}
}

var shellOperator = regexp.MustCompile(`^(\|\|?|&&?|;|\d?[<>].*)$`)

// split cuts text into words as a POSIX shell would. Where a backslash separates folders,
// it escapes only a double quote.
func split(text string, separator rune) ([]string, error) {
	if separator != '\\' {
		return shellquote.Split(text)
	}
	const hidden = "\x00" // no argument can have it
	words, err := shellquote.Split(strings.NewReplacer(`\"`, `\"`, `\`, hidden).Replace(text))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, hidden, `\`)
	}
	return words, err
}

// find returns the path of a program. As at the Windows prompt, that may be in the current folder.
func find(name string) (string, error) {
	path, err := exec.LookPath(name)
	if errors.Is(err, exec.ErrDot) {
		return path, nil
	}
	return path, err
}

// Parse splits text as a shell would, and checks that it has the given placeholders.
func Parse(text string, required ...string) (Template, error) {
	words, err := split(text, os.PathSeparator)
	if err != nil {
		return Template{}, fmt.Errorf("cannot split the command into words: %s", strings.ToLower(err.Error()))
	}
	if len(words) == 0 {
		return Template{}, errors.New("the command is empty")
	}
	known := slices.DeleteFunc(Values{}.pairs(), func(s string) bool { return !source.Placeholder.MatchString(s) })
	for _, word := range words {
		if shellOperator.MatchString(word) && slices.Contains(strings.Fields(text), word) {
			return Template{}, fmt.Errorf("the command runs without a shell, so %s would be an argument; put it in a script", word)
		}
		for _, name := range source.Placeholder.FindAllString(word, -1) {
			// Braces in a word with spaces are more likely a script's own.
			if !slices.Contains(known, name) && !strings.ContainsAny(word, " \n$") {
				return Template{}, fmt.Errorf("unknown placeholder %s: choose from %s", name, strings.Join(known, ", "))
			}
		}
	}
	t := Template{words}
	for _, name := range required {
		if !t.Uses(name) {
			return Template{}, fmt.Errorf("the command must have %s in it", name)
		}
	}
	if !source.Placeholder.MatchString(words[0]) {
		_, err = find(words[0])
	}
	return t, err
}

// Files returns the files that the program is made of, given any more arguments.
func (t Template) Files(more ...string) source.Files { return source.Of(slices.Concat(t.words, more)) }

// Uses reports whether t has the placeholder, given with its braces.
func (t Template) Uses(name string) bool {
	return slices.ContainsFunc(t.words, func(word string) bool { return strings.Contains(word, name) })
}

// Job returns the command for the given values, without limits.
func (t Template) Job(v Values) (process.Job, error) {
	fill := strings.NewReplacer(v.pairs()...)
	args := make([]string, len(t.words))
	for i, word := range t.words {
		args[i] = fill.Replace(word)
	}
	path, err := find(args[0])
	return process.Job{Path: path, Args: args}, err
}

// Distinguishes says why a template cannot tell some searches apart, so that none is mislabelled.
// toldBoard says that the program is given the whole position.
func (t Template) Distinguishes(requests []runner.Request, toldBoard bool) error {
	for i, r := range requests {
		switch last := requests[max(i-1, 0)]; {
		case r.Method.Algo != last.Method.Algo && !t.Uses("{algo}"):
			return runner.Misusef("the command must have {algo} in it")
		case r.Method.Eval != last.Method.Eval && !t.Uses("{eval}"):
			return runner.Misusef("the command must have {eval} in it")
		case r.Setup.Game == last.Setup.Game && r.Setup.Size != last.Setup.Size && !t.usesSize() && (r.State == nil || !toldBoard):
			return runner.Misusef("with several sizes, the command needs {width}, {size} or {position}")
		case r.State == nil && r.Setup.Size == "" && t.usesSize():
			return runner.Misusef("the command has a place for the size, so give --size")
		}
	}
	return nil
}

func (t Template) usesSize() bool {
	return slices.ContainsFunc([]string{"{size}", "{width}", "{height}"}, t.Uses)
}

// Unnamed returns name, unless the command needs to be told an algorithm.
func (t Template) Unnamed(name string) string {
	if t.Uses("{algo}") {
		return ""
	}
	return name
}
