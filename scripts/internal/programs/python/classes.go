package python

import (
	"fmt"
	"slices"
	"strings"
)

// class is a class with a getMove.
type class struct {
	Name       string `json:"name"`
	TakesDepth bool   `json:"takes_depth"`
	// Own says that the file defines it, and does not just import it.
	Own bool `json:"own"`
	// Idle says that it is a human, or a base class that chooses no move.
	Idle bool `json:"idle"`
	// About and EvalAbout start the docstrings of the class and of its eval.
	About     string `json:"about"`
	EvalAbout string `json:"eval_about"`
	// Unfilled are what its constructor needs besides a size and a depth.
	Unfilled []string `json:"unfilled"`
}

// target names a file, and perhaps one class in it.
type target struct{ Path, Class string }

// parseTarget reads FILE.py[:Class].
func parseTarget(text string) (target, error) {
	const extension = ".py"
	t := target{Path: text}
	if i := strings.LastIndex(strings.ToLower(text), extension+":"); i >= 0 {
		t = target{text[:i+len(extension)], text[i+len(extension)+1:]}
	}
	if !strings.HasSuffix(strings.ToLower(t.Path), extension) {
		return t, fmt.Errorf("%q is not FILE.py or FILE.py:Class", text)
	}
	return t, nil
}

// choose returns the class that t names or else the file's own players: those that search
// to a depth, if any do.
func (t target) choose(all []class) ([]class, error) {
	chosen := slices.DeleteFunc(slices.Clone(all), func(c class) bool { return c.Name != t.Class })
	if t.Class == "" {
		chosen = slices.DeleteFunc(slices.Clone(all), func(c class) bool { return !c.Own || c.Idle })
		for _, better := range []func(class) bool{func(c class) bool { return len(c.Unfilled) == 0 }, func(c class) bool { return c.TakesDepth }} {
			if slices.ContainsFunc(chosen, better) {
				chosen = slices.DeleteFunc(chosen, func(c class) bool { return !better(c) })
			}
		}
	}
	var names []string
	for _, c := range all {
		if !c.Idle {
			names = append(names, c.Name)
		}
	}
	idle := slices.IndexFunc(all, func(c class) bool { return c.Own && c.Idle })
	switch others := strings.Join(names, ", "); {
	case len(chosen) > 0 && len(chosen[0].Unfilled) > 0:
		return nil, fmt.Errorf("%s needs %s as well as a size and a depth; give that a default", chosen[0].Name, strings.Join(chosen[0].Unfilled, " and "))
	case len(chosen) > 0:
		return chosen, nil
	case t.Class == "" && idle >= 0:
		return nil, fmt.Errorf("%s has no player of its own but %s, whose getMove reads the keyboard or chooses no move; name a class after a colon", t.Path, all[idle].Name)
	case others == "":
		return nil, fmt.Errorf("%s has no player: a class with initialize(side) and getMove(board)", t.Path)
	case t.Class == "":
		return nil, fmt.Errorf("%s defines no player of its own; to take one that it imports, name it after a colon: %s", t.Path, others)
	default:
		return nil, fmt.Errorf("%s has no player %q: choose from %s", t.Path, t.Class, others)
	}
}
