// Package program is what all kinds of a user's program have in common: each is given a
// position, and answers with a move and with what the search cost.
package program

import (
	"context"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/source"
	"github.com/plybench/plybench/scripts/internal/sys/process"
)

// Program is a user's program. It is for one goroutine at a time, and must be closed.
type Program interface {
	// Ask has the program search. Whatever the program does wrong is in the answer, and it may
	// then be asked again. An error is the end of ctx, or trouble of plybench's own.
	Ask(ctx context.Context, request Request) (Answer, error)
	// Files returns the files that the program is made of.
	Files() source.Files
	// Close ends any process that is kept between requests.
	Close()
}

// Request is one search.
type Request struct {
	// State is the position. It is nil in a game that plybench does not know, of which Setup
	// has the user's own words.
	State catalog.State
	Setup catalog.Setup
	// Method holds the program's own names. The algorithm of a Python player is its class.
	Method catalog.Method
	Depth  int
	// MoveTime and MaxNodes bound an engine, in place of a depth or beside it.
	MoveTime time.Duration
	MaxNodes uint64
	// Limit is where the search is stopped, start-up apart. Zero is no limit.
	Limit time.Duration
	// Continues says that this is a later move of the same game, so the program keeps what it
	// has learnt. Otherwise it starts afresh, with Seed for its random numbers if it can be given one.
	Continues bool
	Seed      uint64
	// Trace asks for [Answer.Reach], which slows the search.
	Trace bool
}

// The figures that a program may give.
const (
	Nodes    = "nodes"
	Expanded = "expanded"
	Peak     = "peak"
	Value    = "value"
	Seconds  = "seconds"
)

// Answer is what came of a request.
type Answer struct {
	// Move is as the program gave it, legal or not, and empty if it gave none.
	Move string
	// Figures go by the names above.
	Figures map[string]float64
	// Wall is the time from the request to the answer, by our clock.
	Wall time.Duration
	// Resident is the peak memory in bytes, or 0 if it is not known.
	Resident int64
	// CappedAt is the depth at which the program stopped of its own accord, short of that asked for, or 0.
	CappedAt int
	// Uncounted says why there is no count of nodes, where the search made some that could not be seen.
	Uncounted string
	// Reach is set if it was asked for, and can be seen.
	Reach *Reach

	// Breach is the limit that the program passed. Busy then says that it was seen at work, and where.
	Breach process.Breach
	Busy   string
	// Failure says how the program crashed, or why what it said will not do.
	Failure string
	// OutOfMemory says that the failure was for want of memory.
	OutOfMemory bool
	// Unreadable says that the program ran to its end, and the failure is only in a figure that it printed.
	Unreadable bool
	// Stderr and Signalled are those of its [process.Report], if its process has ended.
	Stderr    string
	Signalled bool
}

// Finished reports whether the search came to its end.
func (a Answer) Finished() bool { return a.Breach == process.None && a.Failure == "" }

// Seconds returns the time of the search, by the program's own clock if it gave that.
func (a Answer) Seconds() float64 {
	if seconds, timed := a.Figures[Seconds]; timed {
		return seconds
	}
	return a.Wall.Seconds()
}

// Reach is how far a search looked, going by the positions that it was seen to make.
type Reach struct {
	// Deepest is the last ply at which a position was made, by the search or by its evaluation.
	Deepest int `json:"deepest"`
	// PastCutoff says that the code of the search itself made positions past the cutoff.
	PastCutoff bool `json:"past_cutoff"`
	// Unseen says that the program has made positions in some other way too.
	Unseen bool `json:"unseen"`
}

// Misuse is an error in what the user has asked of a program, and no fault of the program's.
type Misuse struct{ Cause error }

func (m Misuse) Error() string { return m.Cause.Error() }

// Failed returns the answer of a program that could not search.
func Failed(err error) Answer { return Answer{Failure: err.Error()} }

// OneLine joins the lines of what a program wrote on stderr, to fit in a message.
func OneLine(stderr string) string {
	return strings.NewReplacer("\n", " | ", "\t", " ").Replace(stderr)
}
