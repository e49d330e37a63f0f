package runner

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
)

// Traits are what a [Runner] declares of itself. Callers go by these, and never by its kind.
type Traits struct {
	// FromCatalog says that its algorithms and evaluations are those of the catalog, so that its
	// tree can be sampled and its counts tell one version from another.
	FromCatalog bool
	// Searches are those that the program itself lists. With none, the user names them.
	Searches []Search
	// Unnamed stands for the algorithm where nobody names one.
	Unnamed string
	// StudySizes are the boards of its study, if not the usual ones, and Size is its board if none is named.
	StudySizes []string
	Size       string
	// Remark tells the user of any choice that was made in reading the program.
	Remark string
	// NoRules says that it keeps its game to itself, so the name of a game is only a label.
	NoRules bool
	// UnsearchedPlies are those at the start of a game that it plays without a search.
	UnsearchedPlies int

	// TakesPositions says that it can be given any board; TakesMidTurn, one in the middle of a chain
	// too; TakesFinished, one whose game is over, as its own framework would; and TakesHistory,
	// the moves that led to it.
	TakesPositions, TakesMidTurn, TakesFinished, TakesHistory bool
	// TakesTime says that it can think for [Request.MoveTime].
	TakesTime bool
	// Remembers says that it may keep what it learnt on one move for the next.
	Remembers bool
	// Traces says that it can show how far it looked, under [Request.Trace].
	Traces bool

	// WritesMoves says that it writes moves in its own words, which may be those of another game.
	WritesMoves bool
	// PrintsFigures says that its move, value and counts are whatever it chooses to print.
	PrintsFigures bool
	// ReadsFEN says that in a game that plybench does not know, it needs FEN or moves that name
	// their cells. PlaysVariant says that it has been set to a variant of that game.
	ReadsFEN, PlaysVariant bool
}

// Search is one of the searches that a program lists, such as a class in a file.
type Search struct {
	Name string
	// Program is the [Spec.Program] that names this search alone.
	Program string
	// NoDepth says that it cannot be given a cutoff.
	NoDepth bool
	// Prunes says that it is called alpha-beta, or passes alpha and beta.
	Prunes bool
	// Recurs says that it is seen to search a tree.
	Recurs bool
	// Choices is the same for two searches of a program that seem to have one evaluation and one order of moves.
	Choices string
	About   results.About
}

// Search returns the listed search of that name, or else the first. It is empty if none is listed.
func (t Traits) Search(name string) Search {
	if len(t.Searches) == 0 {
		return Search{}
	}
	return t.Searches[max(0, slices.IndexFunc(t.Searches, func(s Search) bool { return s.Name == name }))]
}
