// Package gametest checks a game, an evaluation or a search of your own. Call it
// from a test, and fail the test on any error.
//
// The checks play seeded random games, so a failure repeats, and the error gives
// the moves that lead to it. [CheckGame] and [CheckSearcher] report a panic in the
// code under test in the same way.
package gametest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/internal/panics"
)

// How much is played.
const (
	playouts  = 40
	mostPlies = 200 // a game need not end
	// No further game is begun once the positions played through have had this many
	// successors between them, which keeps the check of a wide game quick.
	mostSuccessors = 15_000
)

// walk plays the random games. It knows where it is and what it is calling, so
// that it can say where a fault lies.
type walk[P any] struct {
	game    game.Game[P]
	path    []P
	moves   []int  // the index of each position after the first among its siblings
	calling string // the method of the code under test that was called last
}

func (w *walk[P]) here() *P { return &w.path[len(w.path)-1] }

// before returns the positions that led here, with no room for a caller to append in.
func (w *walk[P]) before() []P { return slices.Clip(w.path[:len(w.path)-1]) }

func (w *walk[P]) down(children []P, move int) {
	w.path, w.moves = append(w.path, children[move]), append(w.moves, move)
}

func (w *walk[P]) up() { w.path, w.moves = w.path[:len(w.path)-1], w.moves[:len(w.moves)-1] }

// fault is a breach of the contract, on its way from failf to run.
type fault struct{ error }

// failf ends the walk where it stands, as Fatalf ends a test.
func failf(format string, args ...any) { panic(fault{fmt.Errorf(format, args...)}) }

// run calls visit at each position of the games, until it fails or the code under test
// panics. visit returns the successors that play may go on to.
func (w *walk[P]) run(start P, visit func() []P) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case fault:
			err = fmt.Errorf("%s: %w", w.where(), value.error)
		default:
			err = fmt.Errorf("%s: %s panicked at %s: %v", w.where(), w.calling, panics.Site(), value)
		}
	}()
	random := rand.New(rand.NewPCG(1, 0))
	for games, successors := 0, 0; games < playouts && successors < mostSuccessors; games++ {
		w.path, w.moves = append(w.path[:0], start), w.moves[:0]
		for {
			children := visit()
			successors += len(children)
			if len(children) == 0 || len(w.moves) == mostPlies {
				break
			}
			w.down(children, random.IntN(len(children)))
		}
	}
	return nil
}

// where names the moves played and the position reached, as well as the game can.
func (w *walk[P]) where() string {
	place := "at the start"
	if len(w.moves) > 0 {
		place = fmt.Sprintf("after the moves with indexes %v", w.moves)
		if names, ok := ask(w.game, w.nameMoves); ok {
			place = fmt.Sprintf("after the moves %q", names)
		}
	}
	if text, ok := w.format(w.here()); ok {
		place += fmt.Sprintf(", in the position %q", text)
	}
	return place
}

func (w *walk[P]) nameMoves(notation game.Notation[P]) string {
	names := make([]string, len(w.moves))
	for i, move := range w.moves {
		names[i] = notation.Moves(&w.path[i])[move]
	}
	return strings.Join(names, " ")
}

func (w *walk[P]) format(p *P) (string, bool) {
	return ask(w.game, func(notation game.Notation[P]) string { return notation.Format(p) })
}

// ask returns what question gets from the notation of g. It returns false if g has
// none or it panics, as the notation may be the very thing that is broken.
func ask[P any](g game.Game[P], question func(game.Notation[P]) string) (answer string, ok bool) {
	notation, ok := g.(game.Notation[P])
	if !ok {
		return "", false
	}
	defer func() { ok = recover() == nil }()
	return question(notation), true
}
