package catalog

import (
	"cmp"
	"context"
	"testing"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/bench/internal/bytesize"
	"github.com/plybench/plybench/core/search"
	"github.com/plybench/plybench/internal/treesize"
)

// Subject is one position and one way to search it, at any depth: a [bench.Case] with
// its position type hidden. Only this package implements it, and it may gain methods.
type Subject interface {
	// Series returns the benchmark name, without a depth.
	Series() string
	// TableBytes returns the size of the transposition table, or 0 if there is none.
	TableBytes() int64
	// Prepare builds the searcher, so that the first search is not slowed by it.
	Prepare() error
	// At returns the same search from another position, whose name it need not have.
	// The two share a table, and must not be used at once.
	At(State) (Subject, error)
	// Counting returns the same search, with [search.Options.Stats] set. The two share a table.
	Counting(*search.Stats) Subject
	// Search searches to a depth.
	Search(ctx context.Context, depth int) (search.Result, error)
	// Deepen is [search.Deepen].
	Deepen(ctx context.Context, maxDepth int) (search.Result, error)
	// Measure is [bench.Case.Measure].
	Measure(ctx context.Context, depth int, atLeast time.Duration) (bench.Sample, error)
	// Run is [bench.Case.Run].
	Run(b *testing.B, depths ...int)

	sealed()
}

type subject[P any] struct {
	bench.Case[P]
	build NewSearcher[P]
	board *board[P]
	how   Method
}

func (s *state[P]) Subject(how Method) (Subject, error) {
	return s.subjectIn(new(search.TableStore), how)
}

func (s *state[P]) subjectIn(store *search.TableStore, how Method) (Subject, error) {
	build, errBuild := s.constructor(how)
	evaluator, errEvaluator := s.evaluator(how.Eval)
	options, errOptions := how.options()
	if err := cmp.Or(errBuild, errEvaluator, errOptions); err != nil {
		return nil, err
	}
	options.Store = store
	setup := s.Setup()
	c := bench.Case[P]{
		Game: setup.Game, Size: setup.Size, Algo: how.Algo, Keys: setup.Keys(),
		Rules: s.rules, Evaluator: evaluator, Path: s.path, Options: options,
	}
	if how.Eval != s.game.Evaluations[0].Name {
		c.Keys = append(c.Keys, bench.Key{Name: "eval", Value: how.Eval})
	}
	// A Case names the table of a built-in algorithm only.
	if algorithm, _ := FindAlgorithm(how.Algo); algorithm.Deepens && builders[how.Algo] != nil && cmp.Or(how.TableBytes, search.DefaultTableBytes) != search.DefaultTableBytes {
		c.Keys = append(c.Keys, bench.Key{Name: "hash", Value: bytesize.Exact(how.TableBytes)})
	}
	return &subject[P]{c, build, s.board, how}, nil
}

func (*subject[P]) sealed() {}

func (s *subject[P]) At(other State) (Subject, error) {
	to, ok := other.(*state[P])
	if !ok || to.game != s.board.game {
		return other.subjectIn(s.Options.Store, s.how)
	}
	moved := *s
	moved.Path = to.path
	if to.board == s.board {
		return &moved, nil
	}
	evaluator, err := to.evaluator(s.how.Eval)
	moved.board, moved.Rules, moved.Evaluator, moved.Searcher = to.board, to.rules, evaluator, nil
	return &moved, err
}

func (s *subject[P]) Counting(stats *search.Stats) Subject {
	counted := *s
	counted.Searcher, counted.Options.Stats = nil, stats
	return &counted
}

func (s *subject[P]) Prepare() error {
	if s.Searcher != nil {
		return nil
	}
	searcher, err := s.build(s.Rules, s.Evaluator, s.Options)
	if err != nil {
		return err
	}
	if warmer, ok := searcher.(search.Warmer); ok {
		warmer.Warm()
	}
	s.Searcher = searcher
	return nil
}

func (s *subject[P]) Search(ctx context.Context, depth int) (search.Result, error) {
	if err := s.Prepare(); err != nil {
		return search.Result{}, err
	}
	return s.Searcher.Search(ctx, s.Path, depth)
}

func (s *subject[P]) Measure(ctx context.Context, depth int, atLeast time.Duration) (bench.Sample, error) {
	if err := s.Prepare(); err != nil {
		return bench.Sample{}, err
	}
	return s.Case.Measure(ctx, depth, atLeast)
}

func (s *subject[P]) Run(b *testing.B, depths ...int) {
	b.Helper()
	if err := s.Prepare(); err != nil {
		b.Fatal(err)
	}
	s.Case.Run(b, depths...)
}

func (s *subject[P]) Deepen(ctx context.Context, maxDepth int) (search.Result, error) {
	// Not Prepare: warming a large table could take longer than the time allowed.
	searcher := s.Searcher
	if searcher == nil {
		var err error
		searcher, err = s.build(s.Rules, s.Evaluator, s.Options)
		if err != nil {
			return search.Result{}, err
		}
	}
	return search.Deepen(ctx, searcher, s.Path, maxDepth, 0)
}

// Sampler serves [treesize.Of]. It is no method of Subject, as only plybench's forecasts need it.
func (s *subject[P]) Sampler() treesize.Sampler {
	searcher, _ := search.New(Textbook(search.WholeTree), s.Rules, s.Evaluator, search.Options{})
	return searcher.(interface{ Sampler([]P) treesize.Sampler }).Sampler(s.Path)
}

// Spec is a position and a way to search it, as plain data.
type Spec struct {
	Setup  Setup  `json:"setup"`
	Method Method `json:"method"`
}

// Open returns the subject that s names, and the position that it starts from.
func (s Spec) Open() (Subject, State, error) {
	state, err := s.Setup.Open()
	if err != nil {
		return nil, nil, err
	}
	subject, err := state.Subject(s.Method)
	return subject, state, err
}
