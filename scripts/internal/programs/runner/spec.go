package runner

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// Kind is a kind of program: how the user names one, and how it is opened.
type Kind struct {
	// Word names the kind. Unless Read is set, a player is written WORD:SETTINGS,cmd=COMMAND.
	Word string
	// Read takes a player that is written in another way, and returns its settings unread.
	Read func(text string) (s Spec, settings string, ok bool)
	// Settings are those that a player takes besides its name, and Help is its lines in the help.
	Settings []string
	Help     string
	// Depth is the cutoff of a player that is given none.
	Depth int
	// Customs, if set, returns the game and the rule switches that a [Spec.Program] takes for granted.
	Customs func(program string) catalog.Setup

	// Flag names such a program to a command that measures, if it can be measured. Usage is its help.
	Flag, Usage string
	// Heavy says that its searches are slower or larger than ours, so a study gives them more room.
	Heavy bool
	// RecordedBare says that results record the program without its flag.
	RecordedBare bool

	// Open checks a program as far as can be done without a position.
	Open func(context.Context, Spec, Host) (Runner, error)
}

// The settings that stand for [Spec.Interpreter] and for any of [Spec.Options].
const (
	InterpreterSetting = "python"
	OptionSetting      = "option.NAME"
)

// Takes reports whether a program of the kind has a setting.
func (k *Kind) Takes(setting string) bool { return slices.Contains(k.Settings, setting) }

// Spec is a program as the user named it.
type Spec struct {
	Kind *Kind
	// Name is what results call it.
	Name string
	// Program is its file or its command. Ours have none.
	Program     string
	Interpreter string
	Options     []Option
	// Calls are expressions in the program's own language, each of which does a search.
	Calls []string
	// Game is the one that it has been found to play, if that is known.
	Game string
	Home
	// Style is how it plays in a match.
	catalog.Style
}

// Customs returns the game and the rule switches that the program takes for granted, if any.
func (s Spec) Customs() catalog.Setup {
	if s.Kind == nil || s.Kind.Customs == nil {
		return catalog.Setup{Game: s.Game}
	}
	return s.Kind.Customs(s.Program)
}

// CutPath splits text after the longest start that exists, as a path may have a colon or a comma.
func CutPath(text string) (path, rest string) {
	for end := len(text); end > 0; end = strings.LastIndexAny(text[:end], ":,") {
		if _, err := os.Stat(text[:end]); err == nil {
			return text[:end], text[end:]
		}
	}
	return text, ""
}

// Option is a setting that is passed on to a program. A button has no value.
type Option struct{ Name, Value string }

// ParseOption reads NAME=VALUE.
func ParseOption(text string) (Option, error) {
	name, value, _ := strings.Cut(text, "=")
	option := Option{strings.Join(strings.Fields(name), " "), strings.TrimSpace(value)}
	if option.Name == "" || strings.ContainsAny(text, "\r\n") {
		return option, fmt.Errorf("%q is not NAME=VALUE on one line", text)
	}
	return option, nil
}

// Flags returns the arguments that name the program on a command line, as pairs of a flag and its value.
func (s Spec) Flags() []string {
	if s.Program == "" {
		return nil
	}
	words := []string{"--" + s.Kind.Flag, s.Program}
	if s.Interpreter != "" {
		words = append(words, "--"+InterpreterSetting, s.Interpreter)
	}
	for _, call := range s.Calls {
		words = append(words, "--call", call)
	}
	for _, option := range s.Options {
		words = append(words, "--option", strings.TrimSuffix(option.Name+"="+option.Value, "="))
	}
	return words
}

// Command is what a results file tells the program from others by. It is empty for ours.
func (s Spec) Command() string {
	if s.Program == "" || s.Kind.RecordedBare {
		return human.Alias(s.Program)
	}
	return human.Alias(shellquote.Join(s.Flags()...))
}
