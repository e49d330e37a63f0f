package program

import "context"

// Rival is a program as it plays games, one at a time, and on one goroutine at a time.
// Its answers and errors are those of [Program.Ask].
type Rival interface {
	// Begin does all that need not be charged to the first move, which is the request. The answer has no move.
	Begin(ctx context.Context, first Request) (Answer, error)
	// Move asks for the first move, or for a later one. The answer's Wall is the time that
	// it took, or zero if that cannot be told from start-up.
	Move(ctx context.Context, request Request) (Answer, error)
	// End ends the game and its processes, and returns the last that they wrote on stderr.
	End() (stderr string)
}
