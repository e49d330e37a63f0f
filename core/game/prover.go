package game

// Prover is a [Specialized] game that knows which moves a search to the very end need try, and what can be
// said of each without one. It is used only for an [Alternator] that is not a [Drawer].
type Prover[P any] interface {
	Specialized[P]

	// Candidates appends to dst some successors of p, among which is a best one, and returns
	// the longer slice. p is not finished. dst is as for [Game.Successors].
	Candidates(dst []Candidate[P], p *P) []Candidate[P]

	// Appraise is given what one call of Candidates appended, and sets whatever that left out
	// of Priority, Low and High. Work that is done here overlaps the wait for the table.
	Appraise(siblings []Candidate[P])
}

// Candidate is a successor that may be the best.
type Candidate[P any] struct {
	Position P
	// Key is equal only for positions of equal worth, as that of a [Hasher] or a [Mirror] is.
	Key uint64
	// Those with a higher Priority are tried first. A record of which moves
	// have succeeded, kept by Label, adds up to 32 to it or takes as much away.
	Priority int16
	Label    uint16
	// Low and High limit the position's worth to its own mover under perfect play. Each is 0, or a win
	// or a loss counted in plies from this position. They must be equal if the game is over there.
	Low, High int16
}

// WinIn returns a limit for a [Candidate]: a win in so many plies. Its negative is the loss.
func WinIn(plies int) int16 { return int16(int(Won) - plies) }

// Scorer is a game whose players have a score of their own for a solved position.
type Scorer[P any] interface {
	// Score returns the score of p, given its value to the mover under perfect play.
	Score(p *P, value Value) int
}

// ProofGuide is a game that can guess how much work a proof takes. A guess changes how
// long a proof-number search takes, never its result.
type ProofGuide[P any] interface {
	// ProofSizes returns the logarithms, to base 2, of the work to show that the mover in p wins, and that
	// it loses. What is unlikely counts as more work. Only differences matter. p is not finished.
	ProofSizes(p *P) (toWin, toLose float32)
}
