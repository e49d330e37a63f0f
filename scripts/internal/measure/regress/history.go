package regress

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/analyse/gate"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// spans is how many parts a history is cut into before any is bisected. A change that is undone within one part is not seen.
const spans = 8

// benchmark names one within a module.
type benchmark struct{ pkg, name string }

// bisection finds the commits at which benchmarks change. It takes commits by their indices.
type bisection struct {
	commits   []gate.Commit
	threshold float64
	// visit runs a commit's benchmarks once, and says why any are missing. compare runs those of two commits in turns.
	visit   func(ctx context.Context, at int) (set *results.Set, problem string, err error)
	compare func(ctx context.Context, from, to int) ([2]*results.Set, error)

	has      map[int][]benchmark
	problems map[int]string
	rows     map[[2]int]map[benchmark][]gate.Row
}

// run starts from the commits that earlier runs have visited, so that it needs no new samples of what they settled.
func (b *bisection) run(ctx context.Context, visited []int) (*gate.History, error) {
	b.has, b.problems, b.rows = map[int][]benchmark{}, map[int]string{}, map[[2]int]map[benchmark][]gate.Row{}
	last, due := len(b.commits)-1, []int{0}
	for stride := (last + spans - 1) / spans; due[len(due)-1] < last; {
		next := min(due[len(due)-1]+stride, last)
		if i := slices.IndexFunc(visited, func(at int) bool { return at > due[len(due)-1] }); i >= 0 {
			next = min(next, visited[i])
		}
		due = append(due, next)
	}
	for {
		for _, at := range due {
			set, problem, err := b.visit(ctx, at)
			if err != nil {
				return nil, err
			}
			b.problems[at] = problem
			b.has[at] = lo.Map(set.Benchmarks, func(m *results.Benchmark, _ int) benchmark { return benchmark{m.Package, m.Name + m.Suffix} })
		}
		h, more, err := b.trace(ctx)
		if due = more; err != nil || due == nil {
			return h, err
		}
	}
}

// trace compares each benchmark from one visited commit that has it to the next. It returns the history, or else a commit to visit first.
func (b *bisection) trace(ctx context.Context) (h *gate.History, due []int, err error) {
	h = &gate.History{Commits: b.commits, Steps: []gate.Step{}, Skipped: []gate.Skipped{}}
	visited := slices.Sorted(maps.Keys(b.has))
	all := lo.Uniq(lo.FlatMap(visited, func(at, _ int) []benchmark { return b.has[at] }))
	for _, id := range all {
		having := lo.Filter(visited, func(at, _ int) bool { return slices.Contains(b.has[at], id) })
		// It may have changed soon after it was added, or just before it was removed.
		first, last := slices.Index(visited, having[0]), slices.Index(visited, having[len(having)-1])
		if due := slices.Concat(b.between(visited[max(first-1, 0)], visited[first]), b.between(visited[last], visited[min(last+1, len(visited)-1)])); due != nil {
			return nil, due, nil
		}
		for i, to := range having[1:] {
			rows, err := b.rowsOf(ctx, having[i], to)
			if err != nil {
				return nil, nil, err
			}
			for _, row := range rows[id] {
				if due := b.between(having[i], to); due != nil && row.Moves(b.threshold) {
					return nil, due, nil
				}
				h.Add(strings.TrimSuffix(id.name, results.Suffix()), row, having[i], to)
			}
		}
	}
	for _, at := range visited {
		if lacks := lo.Without(all, b.has[at]...); len(lacks) > 0 || len(all) == 0 {
			why := "it has no " + strings.TrimSuffix(lo.FirstOrEmpty(lacks).name, results.Suffix())
			if len(lacks) != 1 {
				why = lo.Ternary(len(lacks) == len(all), "it has no benchmark", fmt.Sprintf("%s, nor %s", why, human.Plural(len(lacks)-1, "other")))
			}
			h.Skipped = append(h.Skipped, gate.Skipped{Commit: b.commits[at], Why: cmp.Or(b.problems[at], why)})
		}
		h.Measured += min(len(b.has[at]), 1)
	}
	return h, nil, nil
}

// between returns the commit that is nearest the middle of two and has not been visited, if there is one.
func (b *bisection) between(from, to int) []int {
	for offset := 0; offset < to-from; offset++ {
		for _, at := range []int{(from+to)/2 + offset, (from+to)/2 - offset} {
			if _, visited := b.has[at]; !visited && from < at && at < to {
				return []int{at}
			}
		}
	}
	return nil
}

func (b *bisection) rowsOf(ctx context.Context, from, to int) (map[benchmark][]gate.Row, error) {
	pair := [2]int{from, to}
	if b.rows[pair] == nil {
		sets, err := b.compare(ctx, from, to)
		if err != nil {
			return nil, err
		}
		report := gate.Compare(sets[0], sets[1], gate.Options{Threshold: b.threshold})
		b.rows[pair] = lo.GroupBy(report.Rows, func(r gate.Row) benchmark { return benchmark{r.Package, r.Name} })
	}
	return b.rows[pair], nil
}
