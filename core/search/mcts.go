package search

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/plybench/plybench/core/game"
)

var mctsAlgorithm = Algorithm{
	Name: "mcts", Depthless: true, IgnoresEvaluation: true,
	About: "Monte Carlo tree search plays random games to the end, and grows a tree towards the moves that win most of them. " +
		"It uses no evaluation, and has no depth: it is limited by time or by nodes, a node being one playout.",
}

const (
	// exploration weighs a move's uncertainty against its mean result, which is from -1 to 1.
	exploration = math.Sqrt2
	// certainWin is the value of a move that won every playout.
	certainWin = 1000
	// longestPlayout calls a game drawn that random moves do not end.
	longestPlayout = 2048
	// pliesPerPoll is the work between two polls of the context, and pliesPerPlayout
	// what is counted for a playout besides the plies that are made here.
	pliesPerPoll, pliesPerPlayout = 512, 16
)

// mcts is UCT (Kocsis and Szepesvári) that also backs up proven results, as in Winands's
// MCTS-Solver. Each playout descends the tree, plays on at random, and records the result.
type mcts[P any] struct {
	game   game.Game[P]
	drawer game.Drawer[P] // nil if the game is not one
	roller game.Roller[P] // nil if the game is not one, or is a drawer
	source rand.Source    // nil for the same playouts in every search
	*mctsPool[P]

	dice     game.Dice
	selected []int32 // the nodes from the root to the current one
	path     []P     // the positions above the current one, kept only for a drawer
	children []P     // scratch
	work     int     // in plies, since the last poll of the context
	pv       []int
	Counts
}

// mctsPool holds the tree. A node and its position have the same index, siblings lie side by
// side, and the root is first. Once the pool is full, playouts start from the leaves that it has.
type mctsPool[P any] struct {
	nodes     []mctsNode
	positions []P
	touched   bool
}

// mctsNode sees results as the side that moved into it does.
type mctsNode struct {
	// mean and invSqrtVisits give the two terms of UCB1. To spare the
	// selection any test, mean is above 1 in an untried node and -Inf in a proven loss.
	mean, invSqrtVisits float32
	total               int32 // wins minus losses
	visits              uint32
	first, count        int32 // the children
	// sign is -1 if the other side is to move here, and otherwise 1.
	sign   int8
	proven bool
	// result is 1, 0 or -1 once proven, and plies the length of the proof.
	result int8
	plies  uint8
}

func newMCTS[P any](p config[P]) Searcher[P] {
	s := &mcts[P]{
		game: p.game, source: p.Random, mctsPool: lendPool[P](p.Store, cmp.Or(p.TableBytes, DefaultTableBytes)),
		selected: make([]int32, 0, MaxDepth+1), children: make([]P, 0, stackReserve), pv: make([]int, 0, MaxDepth),
	}
	s.drawer, _ = p.game.(game.Drawer[P])
	if s.drawer != nil {
		s.path = make([]P, 0, 2*longestPlayout)
	} else {
		s.roller, _ = p.game.(game.Roller[P])
	}
	return s
}

// lendPool returns the pool that store keeps, first replacing it unless it has this size and type of
// position. A nil store keeps nothing, and returns a new pool each time.
func lendPool[P any](store *TableStore, bytes int64) *mctsPool[P] {
	size := int(min(bytes/int64(unsafe.Sizeof(mctsNode{})+unsafe.Sizeof(*new(P))), math.MaxInt32))
	store = cmp.Or(store, new(TableStore))
	pool, _ := store.pool.(*mctsPool[P])
	if pool == nil || cap(pool.nodes) != size {
		pool = &mctsPool[P]{nodes: make([]mctsNode, 0, size), positions: make([]P, 0, size)}
		store.pool = pool
	}
	return pool
}

// Warm implements [Warmer].
func (p *mctsPool[P]) Warm() {
	if !p.touched {
		clear(p.nodes[:cap(p.nodes)])
		clear(p.positions[:cap(p.positions)])
	}
	p.touched = true
}

// Search always fails. [Deepen] runs this search.
func (*mcts[P]) Search(context.Context, []P, int) (Result, error) {
	return Result{}, mctsAlgorithm.CheckDepth()
}

// run makes playouts until the root is proven, ctx ends or there have been so many, 0 being no
// limit. It makes at least one, so that there is a move. Value is the mean result of that move in
// thousandths, or a proven result, though perhaps not the quickest.
func (s *mcts[P]) run(ctx context.Context, path []P, playouts uint64) (Result, error) {
	if err := checkRequest(path, 0); err != nil {
		return Result{}, err
	}
	s.initRoot(path)
	playouts = min(cmp.Or(playouts, math.MaxInt32), math.MaxInt32) // what a node can count
	root, above := &s.nodes[0], len(s.path)
	var err error
	for !root.proven && s.Nodes < playouts && err == nil {
		s.path = s.path[:above]
		s.backPropagate(s.simulate(s.selectLeaf()))
		s.Nodes++
		s.work += pliesPerPlayout
		if s.work >= pliesPerPoll {
			s.work = 0
			err = expired(ctx)
		}
	}
	return s.result(), err
}

// initRoot starts a tree of the root and its children, for which there is always room.
func (s *mcts[P]) initRoot(path []P) {
	s.dice, s.work, s.Counts = 0, 0, Counts{}
	if s.source != nil {
		s.dice = game.Dice(s.source.Uint64())
	}
	last := len(path) - 1
	s.path = s.path[:0]
	if s.drawer != nil {
		s.path = append(s.path, path[:last]...)
	}
	s.nodes, s.positions = s.nodes[:0], s.positions[:0]
	s.add(&path[last], 1)
	if !s.nodes[0].proven {
		s.children = s.game.Successors(s.children[:0], &path[last])
		s.nodes, s.positions = slices.Grow(s.nodes, len(s.children)), slices.Grow(s.positions, len(s.children))
		s.expand(0)
	}
}

// add makes a node for p, which follows s.path.
func (s *mcts[P]) add(p *P, sign int8) {
	// Untried moves are taken in a random order, so that the game's own order favours none.
	n := mctsNode{mean: float32(1<<10 + s.dice.Roll(1<<10)), sign: sign}
	if outcome := s.game.Outcome(p); outcome != game.Ongoing || s.drawer != nil && s.drawer.Drawn(p, s.path) {
		n.prove(sign*int8(scoreOf(outcome)), 0)
	}
	s.nodes, s.positions = append(s.nodes, n), append(s.positions, *p)
}

func (n *mctsNode) prove(result int8, plies int) {
	n.proven, n.result, n.plies = true, result, uint8(min(plies, MaxDepth))
	if result < 0 {
		n.mean = float32(math.Inf(-1))
	}
}

// expand gives a node its children, if there is room for them.
func (s *mcts[P]) expand(at int32) {
	p := &s.positions[at]
	s.children = s.game.Successors(s.children[:0], p)
	if len(s.children) > min(cap(s.nodes), cap(s.positions))-len(s.nodes) {
		return
	}
	above, first, mover := len(s.path), len(s.nodes), s.game.Mover(p)
	s.pushPath(p)
	ended := false
	for i := range s.children {
		child, sign := &s.children[i], int8(1)
		if s.game.Mover(child) != mover {
			sign = -1
		}
		s.add(child, sign)
		ended = ended || s.nodes[first+i].proven
	}
	s.path = s.path[:above]
	s.nodes[at].first, s.nodes[at].count = int32(first), int32(len(s.children))
	s.Expanded++
	s.work += len(s.children)
	if ended {
		s.solve(&s.nodes[at])
	}
}

// pushPath notes that play has gone on from p.
func (s *mcts[P]) pushPath(p *P) {
	if s.drawer != nil {
		s.path = append(s.path, *p)
	}
}

// selectLeaf follows the most promising moves to a node that is new or proven, and returns it.
func (s *mcts[P]) selectLeaf() int32 {
	s.selected = s.selected[:0]
	for at := int32(0); ; {
		s.selected = append(s.selected, at)
		n := &s.nodes[at]
		if n.count == 0 && n.visits > 0 && !n.proven && len(s.selected) <= MaxDepth {
			s.expand(at)
		}
		if n.count == 0 || n.proven {
			return at
		}
		s.pushPath(&s.positions[at])
		at = n.first + selectUCB(s.nodes[n.first:n.first+n.count], n.visits)
	}
}

// selectUCB returns the child with the highest upper confidence bound, UCB1.
func selectUCB(children []mctsNode, visits uint32) int32 {
	// The bits of a float are its logarithm to within 0.09. That is quicker than
	// math.Log, and the same on every machine.
	const one, perDoubling = 127 << 23, 1 << 23
	log := float64(math.Float32bits(float32(visits+1))-one) * (math.Ln2 / perDoubling)
	weight := float32(exploration * math.Sqrt(log))
	best := scoredMove(math.MinInt64)
	for i := range children {
		// The conversion forbids a fused multiply-add, which only some machines would use.
		// Adding 1 leaves no bound but -Inf negative, so the bits rank as the numbers do.
		bound := children[i].mean + 1 + float32(weight*children[i].invSqrtVisits)
		best = max(best, newScoredMove(game.Value(math.Float32bits(bound)), i))
	}
	return int32(best.index())
}

// simulate returns how a game from a node ends, as the node sees it.
func (s *mcts[P]) simulate(at int32) int32 {
	n, p := &s.nodes[at], &s.positions[at]
	switch {
	case n.proven:
		return int32(n.result)
	case s.roller != nil:
		return int32(n.sign) * scoreOf(s.roller.Roll(p, &s.dice))
	}
	return int32(n.sign) * s.playOut(p)
}

// playOut makes random moves from start, and returns the result for its side to move.
func (s *mcts[P]) playOut(start *P) int32 {
	// The position being played lies at the bottom of the scratch, below its successors.
	s.children = append(s.children[:0], *start)
	for range longestPlayout {
		s.children = s.game.Successors(s.children[:1], &s.children[0])
		p, moves := &s.children[0], len(s.children)-1
		if moves == 0 {
			score := scoreOf(s.game.Outcome(p))
			if s.game.Mover(p) != s.game.Mover(start) {
				return -score
			}
			return score
		}
		if s.drawer != nil && s.drawer.Drawn(p, s.path) {
			break
		}
		s.pushPath(p)
		*p = s.children[1+s.dice.Roll(moves)]
		s.work += moves
	}
	return 0
}

// backPropagate adds a result to each selected node, and carries a new proof up towards the root.
func (s *mcts[P]) backPropagate(result int32) {
	proving := false
	for i := len(s.selected) - 1; i >= 0; i-- {
		n := &s.nodes[s.selected[i]]
		if i < len(s.selected)-1 {
			result *= int32(n.sign)
		}
		n.total += result
		n.visits++
		share := 1 / float32(n.visits)
		n.invSqrtVisits = float32(math.Sqrt(float64(share)))
		if n.result >= 0 {
			n.mean = float32(n.total) * share
		}
		if proving {
			s.solve(n)
		}
		proving = n.proven
	}
}

// solve proves n if one of its moves is a proven win, or if all are proven.
func (s *mcts[P]) solve(n *mctsNode) {
	children := s.nodes[n.first : n.first+n.count]
	best := &children[bestChild(children)]
	if best.result > 0 || !slices.ContainsFunc(children, func(c mctsNode) bool { return !c.proven }) {
		n.prove(n.sign*best.result, int(best.plies)+1)
	}
}

// bestChild returns the move to play: the quickest proven win, or else the most visited move
// that is not a proven loss, or else the slowest loss.
func bestChild(children []mctsNode) int {
	best := 0
	for i := range children {
		c, b := &children[i], &children[best]
		sooner := int(c.result) * (int(b.plies) - int(c.plies))
		if cmp.Or(cmp.Compare(c.result, b.result), sooner, cmp.Compare(c.visits, b.visits), cmp.Compare(c.total, b.total)) > 0 {
			best = i
		}
	}
	return best
}

func (s *mcts[P]) result() Result {
	root := &s.nodes[0]
	s.Nodes = max(s.Nodes, 1) // a root that is proven at sight was still visited
	s.PeakNodes, s.pv = uint64(len(s.nodes)), s.pv[:0]
	for n := root; n.count > 0; {
		move := bestChild(s.nodes[n.first : n.first+n.count])
		s.pv, n = append(s.pv, move), &s.nodes[int(n.first)+move]
	}
	r := Result{Counts: s.Counts, PV: s.pv, Proven: root.proven}
	if root.proven {
		r.Value = game.Value(root.result) * (game.Won - game.Value(root.plies))
	} else if best := &s.nodes[int(root.first)+s.pv[0]]; !best.proven {
		r.Value = game.Value(certainWin * int64(best.total) / int64(max(best.visits, 1)))
	}
	return r
}
