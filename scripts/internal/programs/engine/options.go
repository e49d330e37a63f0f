package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// The options that stand for a method's threads and table.
const (
	threadsOption = "Threads"
	hashOption    = "Hash"
)

// declaration is what an engine says of one of its options.
type declaration struct {
	name, kind, initial string
	// least and most bound a spin, and choices are the values of a check or a combo.
	least, most int64
	choices     []string
}

// declarationOf reads what follows "option name ". A name or a value may have spaces in it.
func declarationOf(text string) declaration {
	d := declaration{least: math.MinInt64, most: math.MaxInt64}
	d.name, text, _ = strings.Cut(text, " type ")
	for words := strings.Fields("type " + text); len(words) > 0; {
		end := 1
		for end < len(words) && !slices.Contains([]string{"default", "min", "max", "var"}, words[end]) {
			end++
		}
		value := strings.Join(words[1:end], " ")
		switch n, err := strconv.ParseInt(value, 10, 64); {
		case words[0] == "type":
			d.kind = value
		case words[0] == "default":
			d.initial = value
		case words[0] == "var":
			d.choices = append(d.choices, value)
		case words[0] == "min" && err == nil:
			d.least = n
		case words[0] == "max" && err == nil:
			d.most = n
		}
		words = words[end:]
	}
	if d.kind == "check" {
		d.choices = []string{"true", "false"}
	}
	return d
}

// accept returns a value as the engine spells it, or says what the option takes.
func (d declaration) accept(value string) (string, error) {
	switch {
	case d.kind == "button" && value != "":
		return "", errors.New("is a button, and takes no value")
	case d.kind == "spin":
		n, err := strconv.ParseInt(value, 10, 64)
		if err != nil {
			return "", errors.New("takes a whole number")
		}
		if n < d.least || n > d.most {
			return "", fmt.Errorf("takes a number from %d to %d", d.least, d.most)
		}
		return strconv.FormatInt(n, 10), nil
	case len(d.choices) > 0 && d.kind != "string":
		i := slices.IndexFunc(d.choices, func(choice string) bool { return strings.EqualFold(choice, value) })
		if i < 0 {
			return "", fmt.Errorf("takes one of %s", strings.Join(d.choices, ", "))
		}
		return d.choices[i], nil
	}
	return value, nil
}

// declarations are all the options of an engine.
type declarations []declaration

func (all declarations) find(name string) (declaration, error) {
	var names []string
	for _, d := range all {
		if strings.EqualFold(d.name, name) {
			return d, nil
		}
		names = append(names, d.name)
	}
	if len(names) == 0 {
		return declaration{}, fmt.Errorf("the engine has no option %q, as it declares none", name)
	}
	return declaration{}, fmt.Errorf("the engine has no option %q: choose from %s", name, strings.Join(names, ", "))
}

// accept returns options as the engine spells them. It refuses one that the engine would ignore,
// or that another would undo, as the results would then be mislabelled.
func (all declarations) accept(options []runner.Option) (accepted []runner.Option, err error) {
	for _, option := range options {
		d, err := all.find(option.Name)
		if err != nil {
			return nil, err
		}
		value, err := d.accept(option.Value)
		if err != nil {
			return nil, fmt.Errorf("%s=%s: the engine's option %s %w", option.Name, option.Value, d.name, err)
		}
		if i := indexOf(accepted, d.name); i >= 0 && accepted[i].Value != value {
			return nil, fmt.Errorf("the engine's option %s is given twice, as %q and as %q", d.name, accepted[i].Value, value)
		}
		accepted = append(accepted, runner.Option{Name: d.name, Value: value})
	}
	return accepted, nil
}

func indexOf(options []runner.Option, name string) int {
	return slices.IndexFunc(options, func(o runner.Option) bool { return strings.EqualFold(o.Name, name) })
}

// optionsFor returns the user's options, with those for the threads and the table unless the command takes them.
func (e *engine) optionsFor(method catalog.Method, declared declarations) ([]runner.Option, error) {
	var implied []runner.Option
	if !e.template.Uses("{threads}") {
		// Results that name no threads are those of one. An engine without the option has no more.
		d, missing := declared.find(threadsOption)
		named := indexOf(e.options, threadsOption) >= 0
		if method.Threads > 1 || missing == nil && (method.Threads == 1 || !named && d.initial != "1" && d.least <= 1) {
			implied = append(implied, runner.Option{Name: threadsOption, Value: strconv.Itoa(max(method.Threads, 1))})
		}
	}
	if method.TableBytes > 0 && !e.template.Uses("{hash}") {
		if method.TableBytes < 1<<20 {
			return nil, errors.New("an engine's Hash is in MiB, so the hash must be at least 1MiB")
		}
		implied = append(implied, runner.Option{Name: hashOption, Value: strconv.FormatInt(method.TableBytes>>20, 10)})
	}
	for _, option := range implied {
		if indexOf(e.options, option.Name) >= 0 {
			return nil, fmt.Errorf("%s is given twice, as an option and as the %s; keep one", option.Name, strings.ToLower(option.Name))
		}
	}
	return declared.accept(slices.Concat(e.options, implied))
}

// setOptions sends the options for a method to an engine that has just been greeted.
func (e *engine) setOptions(ctx context.Context, method catalog.Method) error {
	options, err := e.optionsFor(method, e.running.declared)
	if err != nil {
		return runner.Misuse{Cause: err}
	}
	var lines strings.Builder
	for _, option := range options {
		lines.WriteString("setoption name " + option.Name)
		if option.Value != "" {
			lines.WriteString(" value " + option.Value)
		}
		lines.WriteString("\n")
	}
	return e.running.await(ctx, lines.String())
}
