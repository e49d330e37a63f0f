package search

import (
	"context"

	"github.com/plybench/plybench/core/game"
)

// stackReserve is room for the successors along the path of nearly any search.
// The stack grows if a game needs more.
const stackReserve = 4096

// worker is one thread's bookkeeping of a depth-first search, shared by all the searches
// so that each of them can read like its textbook version. It holds the current
// path, counts the work, keeps the principal variation and notices cancellation.
type worker[P any] struct {
	game       game.Game[P]
	evaluator  game.Evaluator[P]
	batch      game.BatchEvaluator[P] // nil unless the evaluator is one and sides alternate
	frontier   game.Frontier[P]       // likewise
	drawer     game.Drawer[P]         // nil if the game is not one
	alternates bool
	anyOrder   bool // the counts are the search's own, so leaves need not be taken in the game's order

	stack  []P          // the root, then the successors of each node on the path
	path   []P          // the positions above the current node, kept only for a drawer
	ply    int          // the distance of the current node from the root
	values []game.Value // scratch for batch

	Counts
	// evaluations grows whenever a value rests on an evaluation. If it is the same after
	// the search of a subtree as before, that subtree's value is proven.
	evaluations uint64
	// drawDependency is how far back the draws met so far reach: the index in path of the earliest position
	// that any of them rests on, or noDraw, or unknownPath. It tells pvs whether a result needs this path.
	drawDependency int
	deepest        int // the ply of the deepest finished game met
	limits         limits
	pv             pvTable
	recorder       *statsRecorder // nil unless statistics are wanted
}

func (w *worker[P]) init(p config[P]) {
	w.game, w.evaluator = p.game, p.evaluator
	w.drawer, _ = p.game.(game.Drawer[P])
	if a, ok := p.game.(game.Alternator); ok && a.Alternates() {
		w.alternates = true
		w.batch, _ = p.evaluator.(game.BatchEvaluator[P])
		w.frontier, _ = game.AsSpecialized[game.Frontier[P]](p.evaluator, p.game)
	}
	if p.Stats != nil {
		w.recorder = &statsRecorder{total: p.Stats}
	}
	w.stack = make([]P, 0, stackReserve)
	w.path = make([]P, 0, 2*MaxDepth)
	w.values = make([]game.Value, stackReserve)
}

// begin starts a search from the last position of path, and returns that position.
func (w *worker[P]) begin(ctx context.Context, path []P) *P {
	last := len(path) - 1
	w.stack = append(w.stack[:0], path[last])
	w.path = w.path[:0]
	if w.drawer != nil {
		w.path = append(w.path, path[:last]...)
	}
	w.ply, w.evaluations, w.deepest, w.drawDependency = 0, 0, 0, unknownPath
	w.Counts = Counts{PeakNodes: 1}
	w.limits.start(ctx)
	w.recorder.reset()
	return &w.stack[0]
}

// finish returns the result of a search to the given depth.
func (w *worker[P]) finish(value game.Value, depth int) (Result, error) {
	w.limits.charge(w.Nodes)
	w.recorder.report(w.ply, w.Nodes)
	if w.limits.err != nil {
		return Result{Counts: w.Counts}, w.limits.err
	}
	r := Result{Counts: w.Counts, Value: value, Depth: depth, PV: w.pv.best(w.ply)}
	w.nameLeaf(r.PV)
	r.Proven = w.evaluations == 0 || value.Decisive()
	if w.evaluations == 0 {
		r.Complete, r.CompleteDepth = true, w.deepest
	}
	return r, nil
}

// expand steps down from p and returns its successors, which stay valid until
// they are given to retract. If the game is over it returns none and stays at p.
//
// It also returns none once the search is cancelled. Every node then looks like the
// end of the game, so a search returns quickly with no test of its own, and finish
// discards its value.
func (w *worker[P]) expand(p *P) []P {
	if w.Nodes >= w.limits.next {
		if err := w.limits.poll(w.Nodes); err != nil {
			return nil
		}
	}
	if w.drawer != nil && w.drawn(p) {
		return nil
	}
	held := len(w.stack)
	w.stack = w.game.Successors(w.stack, p)
	if len(w.stack) == held {
		return nil
	}
	if w.drawer != nil {
		w.path = append(w.path, *p)
	}
	w.recorder.enter(w.ply, len(w.stack)-held, w.Nodes)
	w.ply++
	w.Expanded++
	w.PeakNodes = max(w.PeakNodes, uint64(len(w.stack)))
	return w.stack[held:]
}

// retract steps back up from children to their parent.
func (w *worker[P]) retract(children []P) {
	w.stack = w.stack[:len(w.stack)-len(children)]
	if w.drawer != nil {
		w.path = w.path[:len(w.path)-1]
	}
	w.ply--
	w.recorder.leave(w.ply, w.Nodes)
}

// turnPasses reports whether the other side is to move in child. Only then is
// the child's value negated.
func (w *worker[P]) turnPasses(parent, child *P) bool {
	return w.alternates || w.moverChanges(parent, child)
}

// moverChanges is apart from turnPasses so that turnPasses is small enough to inline.
func (w *worker[P]) moverChanges(parent, child *P) bool {
	return w.game.Mover(parent) != w.game.Mover(child)
}

// updatePV makes child i, with the line just found below it, its parent's principal variation.
func (w *worker[P]) updatePV(i int) { w.pv.extend(w.ply-1, i) }

// terminalValue returns the value of a position that expand gave no successors for.
func (w *worker[P]) terminalValue(p *P) game.Value {
	return w.valueOf(w.game.Outcome(p))
}

// leafValue returns the value of a position at the horizon.
func (w *worker[P]) leafValue(p *P) game.Value {
	outcome := w.game.Outcome(p)
	if outcome != game.Ongoing || w.drawer != nil && w.drawn(p) {
		return w.valueOf(outcome)
	}
	w.pv.clear(w.ply)
	w.evaluations++
	return w.evaluator.Evaluate(p)
}

// valueOf scores a finished game. An outcome of Ongoing here means that moves
// remain but a [game.Drawer] has called a draw.
func (w *worker[P]) valueOf(outcome game.Outcome) game.Value {
	w.pv.clear(w.ply)
	w.deepest = max(w.deepest, w.ply)
	return game.Value(scoreOf(outcome)) * (game.Won - game.Value(w.ply))
}
