package search

import (
	"context"
	"errors"
	"unsafe"

	"github.com/plybench/plybench/core/game"
)

// ErrTreeTooLarge is returned by "tree" when it passes [Options.TreeBytes].
var ErrTreeTooLarge = errors.New("the tree does not fit in the memory allowed")

var treeAlgorithm = Algorithm{
	Name: "tree", Exact: true, Visits: WholeTree, HoldsTree: true,
	About: "It builds the whole game tree in memory, and then backs the values up from the leaves.",
}

// tree builds the whole game tree in memory and then backs values up, as a
// first attempt at minimax often does. It is here to show what that costs.
type tree[P any] struct {
	worker[P]
	maxNodes uint64 // 0 for no limit
}

type treeNode[P any] struct {
	position P
	children []treeNode[P]
	value    game.Value
	best     int32 // the child that gives value
}

func newTree[P any](p config[P]) Searcher[P] {
	s := new(tree[P])
	s.init(p)
	if p.TreeBytes > 0 {
		s.maxNodes = max(1, uint64(p.TreeBytes)/uint64(unsafe.Sizeof(treeNode[P]{})))
	}
	return s
}

func (s *tree[P]) Search(ctx context.Context, path []P, depth int) (Result, error) {
	if err := checkRequest(path, depth); err != nil {
		return Result{}, err
	}
	root := &treeNode[P]{position: *s.begin(ctx, path)}
	s.grow(root, depth, func(leaf *treeNode[P]) { leaf.value = s.leafValue(&leaf.position) })
	s.PeakNodes = s.Nodes
	if s.limits.err == nil {
		s.backUp(root)
	}
	result, err := s.finish(root.value, depth)
	if err == nil {
		result.PV, _ = root.bestLine(result.PV[:0])
	}
	return result, err
}

// grow builds the tree below n, and calls atCutoff for each node depth plies down.
// It gives a value only to finished games.
func (s *tree[P]) grow(n *treeNode[P], depth int, atCutoff func(*treeNode[P])) {
	s.Nodes++
	if s.maxNodes > 0 && s.Nodes > s.maxNodes {
		s.limits.stop(ErrTreeTooLarge)
	}
	if depth == 0 {
		atCutoff(n)
		return
	}
	successors := s.expand(&n.position)
	if len(successors) == 0 {
		n.value = s.terminalValue(&n.position)
		return
	}
	n.children = make([]treeNode[P], len(successors))
	for i := range successors {
		n.children[i].position = successors[i]
		s.grow(&n.children[i], depth-1, atCutoff)
	}
	s.retract(successors)
}

// backUp gives n, and every node below it, the value of its best child.
func (s *tree[P]) backUp(n *treeNode[P]) {
	for i := range n.children {
		child := &n.children[i]
		s.backUp(child)
		value := child.value
		if s.turnPasses(&n.position, &child.position) {
			value = -value
		}
		if i == 0 || value > n.value {
			n.value, n.best = value, int32(i)
		}
	}
}

// bestLine appends the best moves from n to line, and returns the leaf they reach.
func (n *treeNode[P]) bestLine(line []int) ([]int, *treeNode[P]) {
	for ; len(n.children) > 0; n = &n.children[n.best] {
		line = append(line, int(n.best))
	}
	return line, n
}
