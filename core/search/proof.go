package search

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/plybench/plybench/core/game"
)

// proofNumbers holds, by side, an estimate of the work left to show that it gets its way. The
// attacker's way is a win, and its number is the proof number. The defender's is anything else,
// and its number is the disproof number.
type proofNumbers [2]float32

const (
	infinite = math.MaxFloat32
	// maxProofNumber keeps a sum of proof numbers below infinite.
	maxProofNumber = 1e30
)

func provedFor(side game.Side) (n proofNumbers) {
	n[side.Other()&1] = infinite
	return n
}

// proofNode is what is known of a position that is on the path, or is a child of one that is.
type proofNode struct {
	numbers proofNumbers
	key     uint64
	clocked
	work  uint8 // the logarithm of the nodes spent on it
	mover game.Side
}

// The table keeps the top 16 bits of each number, and takes the work for a depth.
func (n *proofNode) entry() entry {
	return entry(math.Float32bits(n.numbers[0])>>15) | entry(n.work)<<16 | entry(math.Float32bits(n.numbers[1])>>15)<<24
}

func (n *proofNode) load(e entry) {
	n.numbers[0], n.numbers[1] = math.Float32frombits(uint32(uint16(e))<<15), math.Float32frombits(uint32(uint16(e>>24))<<15)
	n.work = uint8(e >> 16)
}

// proofWorker is one thread of a depth-first proof-number search (Nagai's df-pn).
type proofWorker[P any] struct {
	*solverWorker[P]
	guide    game.ProofGuide[P] // nil if the game is not one
	clock    game.DrawClock[P]  // likewise
	attacker game.Side
	// relaxed says that repetition is no draw. See proof_clock.go.
	relaxed bool
	metDraw bool
	// margin is how many times the cost of the next best move a move may reach before the search turns to
	// that one. It is Pawlewicz and Lew's 1+ε. Threads differ in it, and so soon part ways.
	margin float32
	nodes  []proofNode // one for each of the worker's candidates
	report func()      // called now and then, unless it is nil
}

// overlap is the share of a child's number that counts when it is added to a larger one. The rest
// stands for the positions that the two have in common, which need be proved only once.
const overlap = 0.75

// maxProofPlies ends the proof of a game that need never end.
const maxProofPlies = 16 * MaxDepth

var errEndless = fmt.Errorf("the game can go on for more than %d plies from here", maxProofPlies)

// prove searches p until one of its numbers is 0, or has reached its threshold. It leaves them in n,
// and returns the mover's most promising move. If the search has been stopped, neither means anything.
func (s *proofWorker[P]) prove(p *P, n *proofNode, threshold proofNumbers) (best int) {
	if s.ply > maxProofPlies {
		s.limits.stop(errEndless)
	}
	if s.Nodes >= s.limits.next {
		if s.limits.poll(s.Nodes) != nil {
			return 0
		}
		if s.report != nil {
			s.report()
		}
	}
	held, pathHeld, before := len(s.candidates), len(s.path), s.Nodes
	if s.drawer != nil && !s.relaxed {
		s.path = append(s.path, *p)
	}
	candidates := s.generate(p, true)
	children := s.estimate(p, n.mover, candidates)
	mover, other := n.mover&1, n.mover.Other()&1
	s.ply++
	for s.limits.err == nil {
		var second float32
		best, second = n.combine(children)
		if n.numbers[mover] >= threshold[mover] || n.numbers[other] >= threshold[other] || n.numbers[mover] == 0 || n.numbers[other] == 0 {
			n.work = max(n.work, uint8(bits.Len64(s.Nodes-before)))
			s.store(n, children, best)
			break
		}
		child := &children[best]
		var next proofNumbers
		next[mover] = min(threshold[mover], min(second, maxProofNumber)*s.margin)
		// It must be above the child's number even when the room that is left is lost in rounding.
		next[other] = max(threshold[other]-n.numbers[other]+child.numbers[other], child.numbers[other]*1.01)
		s.prove(&candidates[best].Position, child, next)
	}
	s.ply--
	s.candidates, s.nodes, s.path = s.candidates[:held], s.nodes[:held], s.path[:pathHeld]
	return best
}

// combine sets the numbers of n from those of its children. The mover needs only one of them to go its
// way, and its opponent needs all. It returns the mover's cheapest, and the number of the next cheapest.
func (n *proofNode) combine(children []proofNode) (best int, second float32) {
	mover, other := n.mover&1, n.mover.Other()&1
	// Positive floats are in the order of their bits, and whole numbers compare with no branch.
	least, next, most, sum := uint64(math.MaxUint64), uint64(math.Float32bits(infinite))<<32, uint32(0), float32(0)
	for i := range children {
		numbers := &children[i].numbers
		cost := uint64(math.Float32bits(numbers[mover]))<<32 | uint64(i)
		least, next = min(least, cost), min(next, max(least, cost))
		most, sum = max(most, math.Float32bits(numbers[other])), sum+numbers[other]
	}
	n.numbers[mover], n.numbers[other] = math.Float32frombits(uint32(least>>32)), infinite
	if n.numbers[mover] > 0 {
		n.numbers[other] = min((1-overlap)*math.Float32frombits(most)+overlap*sum, maxProofNumber)
	}
	return int(uint32(least)), math.Float32frombits(uint32(next >> 32))
}

func (s *proofWorker[P]) store(n *proofNode, children []proofNode, best int) {
	switch {
	case s.ply == 1: // the root
	case s.relaxed && n.numbers[n.mover&1] == 0:
		s.storeLimit(n, children[best:best+1])
	case s.relaxed && n.numbers[n.mover.Other()&1] == 0:
		s.storeLimit(n, children)
	default:
		s.table.store(n.key, n.entry())
	}
}

// estimate adds a node for each candidate, with its numbers from the rules, the table or a guess.
// It stops at one that is known to go the mover's way.
func (s *proofWorker[P]) estimate(p *P, mover game.Side, candidates []game.Candidate[P]) []proofNode {
	held := len(s.nodes)
	s.nodes = append(s.nodes, make([]proofNode, len(candidates))...)
	children := s.nodes[held:]
	for i := range children {
		c, child := &candidates[i], &children[i]
		child.key, child.mover = c.Key, mover
		if s.turnPasses(p, &c.Position) {
			child.mover = mover.Other()
		}
		if s.clock != nil {
			s.readClock(child, &c.Position)
		}
		// Images may share a key and have different movers. This stays in the bucket that is being fetched.
		child.key ^= uint64(child.mover)
	}
	var enough int16 // the least that the mover's opponent is content with
	if mover != s.attacker {
		enough = 1
	}
	for i := range children {
		s.Nodes++
		switch c, child := &candidates[i], &children[i]; {
		case c.Low >= enough:
			child.numbers, s.metDraw = provedFor(mover.Other()), s.metDraw || c.Low == 0
		case c.High < enough:
			child.numbers, s.metDraw = provedFor(mover), s.metDraw || c.High == 0
		case s.clock != nil && s.probeLimits(child):
		default:
			if e, found := s.table.probe(child.key); found {
				child.load(e)
			} else {
				s.guess(child, c, mover)
			}
		}
		if children[i].numbers[mover&1] == 0 {
			return children[:i+1]
		}
	}
	return children
}

// guess gives a new node its first numbers.
func (s *proofWorker[P]) guess(n *proofNode, c *game.Candidate[P], parent game.Side) {
	if s.guide != nil {
		toWin, toLose := s.guide.ProofSizes(&c.Position)
		n.numbers[n.mover&1], n.numbers[n.mover.Other()&1] = exp2(toWin), exp2(toLose)
	} else {
		merit := float32(c.Priority) / 64 // four units of the evaluation halve the work
		n.numbers[parent&1], n.numbers[parent.Other()&1] = exp2(-merit), exp2(merit)
	}
	if s.clock != nil {
		n.weighLimits(s.attacker)
	}
}

// exp2 is 2 to the power of x, give or take 6%, for an x within 60 of 0.
func exp2(x float32) float32 {
	const one = 1 << 23 // in the exponent of a float
	return math.Float32frombits(uint32(127*one + min(max(int64(x*one), -60*one), 60*one)))
}
