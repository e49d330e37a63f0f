package search

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
)

var errOutOfNodes = errors.New("the search has used up its nodes")

// budget is the nodes that a deepening may still visit. It travels in the context, as a
// deadline does, and so reaches every thread. A nil budget is no limit.
type budget struct {
	whole int64
	left  atomic.Int64
}

type budgetKey struct{}

// withBudget sets no limit until resume is called, so that the first depth is completed.
func withBudget(ctx context.Context, nodes uint64) context.Context {
	if nodes == 0 {
		return ctx
	}
	b := &budget{whole: int64(min(nodes, math.MaxInt64))}
	b.left.Store(math.MaxInt64)
	return context.WithValue(ctx, budgetKey{}, b)
}

func budgetOf(ctx context.Context) *budget {
	b, _ := ctx.Value(budgetKey{}).(*budget)
	return b
}

// resume leaves what remains once so many nodes have been visited in all.
func (b *budget) resume(visited uint64) {
	if b != nil {
		b.left.Store(b.whole - int64(visited))
	}
}

// spend takes nodes from b, and returns how many remain.
func (b *budget) spend(nodes uint64) uint64 {
	if b == nil {
		return math.MaxUint64
	}
	return uint64(max(b.left.Add(-int64(nodes)), 0))
}
