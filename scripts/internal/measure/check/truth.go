package check

import (
	"context"
	"slices"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

// truth is what the rules alone say of each move of a position, within a cutoff.
type truth struct {
	catalog.State
	depth int
	// values are by move, for the side that makes it. Only the decisive ones hold for every evaluation.
	values []game.Value
	// size is the nodes that it took to find them, and stands for how much work the position is.
	size uint64
}

// oracle searches exactly.
type oracle struct{ subject catalog.Subject }

// newOracle takes the name of an evaluation, or "" for the game's default.
func newOracle(start catalog.State, evaluation string) (oracle, error) {
	subject, err := start.Subject(catalog.Method{Algo: catalog.Textbook(search.AlphaBetaTree), Eval: evaluation})
	if err != nil {
		return oracle{}, err
	}
	return oracle{subject}, subject.Prepare()
}

func (o oracle) search(ctx context.Context, s catalog.State, depth int) (search.Result, error) {
	here, err := o.subject.At(s)
	if err != nil {
		return search.Result{}, err
	}
	return here.Search(ctx, depth)
}

func (o oracle) truthOf(ctx context.Context, s catalog.State, depth int) (truth, error) {
	t := truth{State: s, depth: depth, size: 1}
	for i := 0; i < s.MoveCount() && s.Outcome() == game.Ongoing; i++ {
		child := s.After(i)
		result, err := o.search(ctx, child, depth-1)
		if err != nil {
			return t, err
		}
		value := result.Value
		if child.Mover() != s.Mover() {
			value = -value
		}
		t.values, t.size = append(t.values, value), t.size+result.Nodes
	}
	return t, nil
}

// never is further off than any cutoff.
const never = search.MaxDepth + 2

// winsIn returns the plies to the end of a game that move i wins by force, that move included.
func (t truth) winsIn(i int) int { return pliesTo(t.values[i]) }

func (t truth) losesIn(i int) int { return pliesTo(-t.values[i]) }

func pliesTo(win game.Value) int {
	if win < 0 || !win.Decisive() {
		return never
	}
	return int(game.Won-win) + 1
}

// soonestWin and latestLoss are never, unless the position is won or lost.
func (t truth) soonestWin() int { return pliesTo(t.best()) }
func (t truth) latestLoss() int { return pliesTo(-t.best()) }

func (t truth) best() game.Value {
	if len(t.values) == 0 {
		return 0
	}
	return slices.Max(t.values)
}

// A correct search may evaluate at its cutoff without asking whether the game is over. So an
// end at the cutoff itself is never held against a move, though it may excuse one.

func (t truth) missesWin(i int) bool { return t.soonestWin() < t.depth && t.winsIn(i) > t.depth }
func (t truth) blunders(i int) bool  { return t.losesIn(i) < t.depth && t.latestLoss() > t.depth }
func (t truth) wrong(i int) bool     { return t.missesWin(i) || t.blunders(i) }

// isQuiet reports whether no move wins or loses within the cutoff, so that the evaluation alone decides.
func (t truth) isQuiet() bool { return !slices.ContainsFunc(t.values, game.Value.Decisive) }

// right returns the moves that are no fault.
func (t truth) right() (moves []string) {
	for i, move := range t.Moves()[:len(t.values)] {
		if !t.wrong(i) {
			moves = append(moves, move)
		}
	}
	return moves
}

// wrongShare is the chance that a move made at random is a fault.
func (t truth) wrongShare() float64 {
	wrong := 0
	for i := range t.values {
		if t.wrong(i) {
			wrong++
		}
	}
	return float64(wrong) / float64(max(len(t.values), 1))
}

// theme is what a position puts to the test.
type theme struct {
	kind themeKind
	// plies is how far a search must look to see it.
	plies int
	mover game.Side
}

type themeKind int

const (
	ordinary themeKind = iota
	finished
	lost
	winToFind
	lossToAvoid
)

func (t truth) theme() theme {
	th := theme{mover: t.Mover()}
	switch {
	case len(t.values) == 0:
		th.kind = finished
	case t.latestLoss() <= t.depth:
		th.kind, th.plies = lost, t.latestLoss()
	case t.wrongShare() == 0:
	case t.soonestWin() < t.depth:
		th.kind, th.plies = winToFind, t.soonestWin()
	default:
		th.kind = lossToAvoid
		for i := range t.values {
			if t.wrong(i) {
				th.plies = max(th.plies, t.losesIn(i))
			}
		}
	}
	return th
}

// indexOf returns which of the moves a text names. It is -1 for a whole turn, where a ply is a step of one.
func (t truth) indexOf(move string) (int, error) {
	after, err := t.Play(move)
	if err != nil || after.Ply() != t.Ply()+1 {
		return -1, err
	}
	return slices.Index(t.Moves(), after.History()[t.Ply()]), nil
}

// redrawn returns s with a change to its board, and no history. It is nil if the game has no such position.
func redrawn(s catalog.State, change func(*game.Board)) catalog.State {
	board, err := game.ParseBoard(s.Position())
	if err != nil || s.Game().Diagram == game.Plain || s.InMidTurn() {
		return nil
	}
	change(&board)
	changed, err := catalog.Setup{Game: s.Game().Name, Position: board.String(), Switches: s.Setup().Switches}.Open()
	if err != nil {
		return nil
	}
	return changed
}

func passTurn(b *game.Board) { b.Mover = b.Mover.Other() }

func swapColours(b *game.Board) {
	passTurn(b)
	for i, stone := range b.Stones {
		if stone != game.Empty {
			b.Stones[i] = game.DarkStone + game.LightStone - stone
		}
	}
}
