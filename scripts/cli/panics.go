package cli

import (
	"fmt"
	"path"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/sourcegraph/conc/panics"
)

// explainingPanics returns a panic in the user's own game or search as an error that
// names their line. A panic of ours goes on, with its whole stack.
func explainingPanics(work func() error) (err error) {
	defer func() {
		raised := recover()
		if raised == nil {
			return
		}
		cause, stack := raised, debug.Stack()
		if passed, ok := cause.(*panics.Recovered); ok { // from a goroutine of ours
			cause, stack = passed.Value, passed.Stack
		}
		if passed, ok := cause.(searchPanic); ok {
			cause, stack = passed.Value(), passed.Stack()
		}
		function, place, found := usersFrame(string(stack))
		if !found {
			panic(raised)
		}
		message, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
		err = fmt.Errorf("%s panicked at %s: %s", function, place, message)
	}()
	return work()
}

// searchPanic is how a search passes on a panic from one of its threads.
type searchPanic interface {
	Value() any
	Stack() []byte
}

var stackFrame = regexp.MustCompile(`(?m)^(\S+)\(.*\)\n\t(.+:\d+)`)

// usersFrame returns the innermost call that is not into the standard library, unless it is ours.
func usersFrame(stack string) (function, place string, found bool) {
	_, stack, _ = strings.Cut(stack, "\npanic(")
	for _, frame := range stackFrame.FindAllStringSubmatch(stack, -1) {
		// The path of a standard package has no dot in its first part.
		first, _, inFolder := strings.Cut(frame[1], "/")
		inModule := strings.HasPrefix(frame[1], "main.") || inFolder && strings.Contains(first, ".")
		if inModule {
			return path.Base(frame[1]), path.Base(frame[2]), !strings.HasPrefix(frame[1], "github.com/plybench/plybench/")
		}
	}
	return "", "", false
}
