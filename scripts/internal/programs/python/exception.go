package python

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// courseFile is the module that its players import, and that its author did not write.
const courseFile = "konane.py"

// exception is what the user's code raised.
type exception struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Lines are those of the user's files that were being run, the innermost last.
	Lines []sourceLine `json:"lines"`

	hint    string
	python2 bool
}

type sourceLine struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// ownLine passes over the course's file, where an error is nearly always its caller's.
func (e *exception) ownLine() (line sourceLine, found bool) {
	for _, l := range e.Lines {
		if l.File != courseFile || !found || line.File == courseFile {
			line, found = l, true
		}
	}
	return line, found
}

func (e *exception) where() string {
	line, found := e.ownLine()
	if !found {
		return ""
	}
	return fmt.Sprintf("%s:%d, in `%s`", line.File, line.Line, line.Text)
}

// misuse is the kind of exception by which the bridge says that it cannot call a program.
const misuse = "Misuse"

func (e *exception) Error() string {
	if e.Kind == misuse {
		return e.Message
	}
	text := strings.TrimSuffix(e.Kind+": "+e.Message, ": ")
	if where := e.where(); where != "" {
		text += ", at " + where
	}
	return text + e.hint
}

var (
	python2Line = regexp.MustCompile("\\b(?:print|exec)(?: +[^ (=]|[\"']| *>>)|\\bexcept [^(]+,|\\braise \\w+ *,|<>|`|\\bur[\"']|\\b\\d+L\\b|\\blambda *\\(")
	python2Name = regexp.MustCompile(`'(?:xrange|raw_input|unicode|long|cmp|reduce|basestring|maxint|has_key|iteritems|itervalues|iterkeys|cPickle|Queue)'`)
)

// explained returns the reply's exception, with a hint where the cause is a common one.
func (r reply) explained(major int) *exception {
	e := r.Error
	switch {
	case major == 2:
	case e.Kind == "TabError", python2Name.MatchString(e.Message):
		e.python2 = true
	case e.Kind == "SyntaxError":
		e.python2 = slices.ContainsFunc(e.Lines, func(l sourceLine) bool { return python2Line.MatchString(l.Text) })
	}
	switch {
	case e.python2:
		e.hint = "; this is Python 2, so name a Python 2.7 with --python, or a player's python="
	case strings.HasPrefix(e.Message, "No module named") && strings.Contains(e.Message, "konane"):
		e.hint = "; put your course's " + courseFile + " beside the player"
	case e.Kind == "NameError" && len(r.Abandoned) > 0:
		e.hint = "; plybench left out " + strings.Join(r.Abandoned, ", ") + " when importing, as it plays no game and gives no input then"
	case e.Kind == "EOFError":
		e.hint = "; a player gets no input from the keyboard"
	}
	return e
}
