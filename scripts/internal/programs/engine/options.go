package engine

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
)

// Option is a setting of an engine. A button has no value.
type Option struct{ Name, Value string }

// ParseOption reads NAME=VALUE.
func ParseOption(text string) (Option, error) {
	name, value, _ := strings.Cut(text, "=")
	option := Option{strings.TrimSpace(name), strings.TrimSpace(value)}
	if option.Name == "" || strings.ContainsAny(text, "\r\n") {
		return option, fmt.Errorf("%q is not NAME=VALUE on one line", text)
	}
	return option, nil
}

// optionsFor adds those that stand for the threads and the table, unless the command takes them.
func (e *Engine) optionsFor(method catalog.Method) []Option {
	options := slices.Clone(e.options)
	if method.Threads > 1 && !e.Uses("{threads}") {
		options = append(options, Option{"Threads", strconv.Itoa(method.Threads)})
	}
	if method.TableBytes > 0 && !e.Uses("{hash}") {
		options = append(options, Option{"Hash", strconv.FormatInt(max(1, method.TableBytes>>20), 10)})
	}
	return options
}

// set refuses an option that the engine would ignore, as the results would then be mislabelled.
func (s *session) set(ctx context.Context, options []Option) error {
	var lines strings.Builder
	for _, option := range options {
		i := slices.IndexFunc(s.declared, func(name string) bool { return strings.EqualFold(name, option.Name) })
		if i >= 0 {
			option.Name = s.declared[i]
		} else if len(s.declared) > 0 {
			return fmt.Errorf("the engine has no option %q: choose from %s", option.Name, strings.Join(s.declared, ", "))
		}
		lines.WriteString("setoption name " + option.Name)
		if option.Value != "" {
			lines.WriteString(" value " + option.Value)
		}
		lines.WriteString("\n")
	}
	return s.await(ctx, lines.String())
}
