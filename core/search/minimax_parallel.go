package search

import (
	"cmp"
	"context"
	"slices"
)

// tasksPerThread is enough subtrees that no thread waits long for the last.
const tasksPerThread = 64

// parallelMinimax builds the top of the tree, lets its threads take the
// subtrees below in turn, and backs their values up. It visits exactly what
// one thread visits.
type parallelMinimax[P any] struct {
	top     tree[P]
	workers []minimax[P]
	pool    threadPool
}

// subtree is the work below one leaf of the top, and what came of it.
type subtree[P any] struct {
	leaf *treeNode[P]
	path []P
	held uint64 // the nodes held above the leaf
	Result
	err error
}

func newParallelMinimax[P any](p config[P]) Searcher[P] {
	s := &parallelMinimax[P]{workers: make([]minimax[P], p.Threads)}
	s.top.init(p)
	for i := range s.workers {
		s.workers[i].init(p)
		s.workers[i].limits.stopped = &s.pool.stop
	}
	return s
}

func (s *parallelMinimax[P]) Search(ctx context.Context, path []P, depth int) (Result, error) {
	if err := checkRequest(path, depth); err != nil {
		return Result{}, err
	}
	root, subtrees, ply := s.split(ctx, path, depth)
	s.pool.forEach(len(s.workers), len(subtrees), func(thread, i int) {
		t, w := &subtrees[i], &s.workers[thread]
		t.err = expired(ctx)
		if t.err != nil {
			return
		}
		leaf := w.begin(ctx, t.path)
		w.ply = ply
		t.leaf.value = w.value(leaf, depth-ply)
		t.Result, t.err = w.finish(t.leaf.value, depth)
		t.PV = slices.Clone(t.PV)
		t.Nodes-- // the top counted the leaf
		t.PeakNodes += t.held
	})

	top := &s.top
	top.recorder.report(0, top.Nodes) // before the counts of the threads, which have reported, join them
	defer func(o *statsRecorder) { top.recorder = o }(top.recorder)
	top.recorder = nil
	for i := range subtrees {
		t := &subtrees[i]
		top.add(t.Counts)
		top.limits.err = cmp.Or(top.limits.err, t.err)
		top.deepest = max(top.deepest, t.CompleteDepth)
		if !t.Complete {
			top.evaluations++
		}
	}
	top.backUp(root)
	result, err := top.finish(root.value, depth)
	if err != nil {
		return result, err
	}
	line, end := root.bestLine(nil)
	if i := slices.IndexFunc(subtrees, func(t subtree[P]) bool { return t.leaf == end }); i >= 0 {
		line = append(line, subtrees[i].PV...)
	}
	result.PV = line
	return result, nil
}

// split builds the top of the tree, a ply deeper each time, until it has enough
// leaves to share out. It returns the work below each leaf, and the ply of the leaves.
func (s *parallelMinimax[P]) split(ctx context.Context, path []P, depth int) (root *treeNode[P], subtrees []subtree[P], ply int) {
	top := &s.top
	for ; ; ply++ {
		root, subtrees = &treeNode[P]{position: *top.begin(ctx, path)}, subtrees[:0]
		top.grow(root, ply, func(leaf *treeNode[P]) {
			path := append(slices.Clone(top.path), leaf.position)
			subtrees = append(subtrees, subtree[P]{leaf: leaf, path: path, held: uint64(len(top.stack) - 1)})
		})
		if len(subtrees) == 0 || len(subtrees) >= tasksPerThread*len(s.workers) || ply >= depth-1 {
			return root, subtrees, ply
		}
	}
}
