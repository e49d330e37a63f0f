package game

// Specialized is an [Evaluator], or a [Game] itself, that takes short cuts which hold for
// exactly one set of rules. The other interfaces in this file extend it, as does [Prover].
type Specialized[P any] interface {
	// Knows reports whether g is those rules. If it is not, as when a variant
	// wraps them, a search takes none of the short cuts.
	Knows(g Game[P]) bool
}

// Expert is another name for [Specialized].
type Expert[P any] = Specialized[P]

// Frontier is a [Specialized] evaluator that makes and scores the last ply of a search in one call,
// so that the leaves need never be stored. It is used only for an [Alternator].
type Frontier[P any] interface {
	Specialized[P]

	// BestLeaf evaluates the successors of p until one is worth enough to the mover in p.
	// It returns the best worth among those it scored, and how many they were.
	//
	// If inOrder is set, it takes them in the game's order and stops at the first that is
	// enough, and successors is how many p has. Otherwise it may take them in any order and
	// stop at any time after, and successors may be as low as scored.
	//
	// It must return a scored of 0 if p, or a leaf that it meets, is finished or might be drawn
	// by its path. It may do so at any other time.
	BestLeaf(p *P, enough Value, inOrder bool) (best Value, scored, successors int)
}

// Bounder is a [Specialized] evaluator that knows how far one move can change its evaluation, so that
// a search may skip a last ply that cannot matter. It is used only for an [Alternator].
type Bounder[P any] interface {
	Specialized[P]

	// Bound reports whether a search of one ply from p is sure to return at most alpha, or at
	// least beta. If so it returns that limit, or a tighter one that is not decisive.
	// earlier is as for a [Drawer].
	Bound(p *P, earlier []P, alpha, beta Value) (limit Value, ok bool)
}

// DeepBounder is a [Bounder] for searches of two plies or more. It is used only for an [Alternator].
type DeepBounder[P any] interface {
	Specialized[P]

	// BoundAt reports whether a search of so many plies from p is sure to return at most alpha, or at least
	// beta. If so it returns that limit, or a tighter one. Wins and losses are counted in plies from p.
	BoundAt(p *P, earlier []P, depth int, alpha, beta Value) (limit Value, ok bool)
}

// Refuter is a [Specialized] evaluator that can guess a reply to every move at once, for less than
// a search of each would cost. It is used only for an [Alternator] that is not a [Drawer].
type Refuter[P any] interface {
	Specialized[P]

	// Refute returns, for each of the successors of p, the evaluation of some unfinished successor of
	// its own, or else Unscored. It may return none. It may use all the capacity of values and of scratch.
	Refute(values []Value, scratch []P, p *P, children []P) []Value
}

// Mirror is a [Specialized] game whose board can be turned or reflected without changing its rules.
type Mirror[P any] interface {
	Specialized[P]

	// MirrorHash is a key like that of a [Hasher], which p may share with its images.
	MirrorHash(p *P) uint64
}

// BoardHasher is a [Specialized] game, both a [Drawer] and a [Hasher], in which the path to a
// position changes nothing but this: the longer it is, the more lines from there are drawn.
type BoardHasher[P any] interface {
	Specialized[P]

	// BoardHash returns the Hash that p would have if no path led to it.
	BoardHash(p *P) uint64
}

// Symmetric is a [Specialized] evaluator that may give all the images of a position in a [Mirror] the same value.
type Symmetric[P any] interface {
	Specialized[P]

	// Symmetric reports whether it does.
	Symmetric() bool
}

// AsSpecialized returns x as the interface E, if it is one and knows g.
func AsSpecialized[E Specialized[P], P any](x any, g Game[P]) (specialized E, ok bool) {
	if e, is := x.(E); is && e.Knows(g) {
		return e, true
	}
	return specialized, false
}

// DrawClock is a [BoardHasher] that is drawn after so many plies without progress, as well as by repetition.
// Given no earlier positions, its [Drawer.Drawn] goes by that count alone.
type DrawClock[P any] interface {
	BoardHasher[P]

	// PliesLeft returns how many plies without progress may follow p, and is negative if too many have passed.
	// Each such ply takes one off. Any other starts the count again, whatever it was.
	PliesLeft(p *P) int
}
