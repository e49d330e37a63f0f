package catalog

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"testing"
	"time"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/core/search"
)

// Method says how to search. Empty fields mean defaults.
type Method struct {
	Algo       string `json:"algo"`
	Eval       string `json:"eval,omitempty"`
	Threads    int    `json:"threads,omitempty"`
	TableBytes int64  `json:"table_bytes,omitempty"`
	TreeBytes  int64  `json:"tree_bytes,omitempty"`
	Without    string `json:"without,omitempty"`
}

func (m Method) options() (search.Options, error) {
	without, err := search.ParseTechnique(cmp.Or(m.Without, "none"))
	return search.Options{Threads: m.Threads, TableBytes: m.TableBytes, TreeBytes: m.TreeBytes, Without: without}, err
}

// Subject is one position and one way to search it, at any depth. It is a
// [bench.Case] of a built-in game.
type Subject interface {
	// Series returns the benchmark name, without a depth.
	Series() string
	TableBytes() int64
	Search(ctx context.Context, depth int) (search.Result, error)
	Deepen(ctx context.Context, maxDepth int) (search.Result, error)
	Measure(ctx context.Context, depth int, atLeast time.Duration) (bench.Sample, error)
	// MeasureEachDepth deepens for the given time, and returns a sample for each depth
	// completed on the way. It is for an algorithm that deepens by itself.
	MeasureEachDepth(ctx context.Context, spend time.Duration) ([]bench.Sample, error)
	Run(b *testing.B, depths ...int)
	EstimateMinimax(ctx context.Context, survey search.Survey) ([]search.Estimate, error)
	EstimateAlphaBeta(ctx context.Context, from int, survey search.Survey) ([]search.Estimate, error)
	// Prepare builds the searcher, so that the first search is not slowed by it.
	Prepare() error
}

type subject[P any] struct{ bench.Case[P] }

func (s *state[P]) Subject(how Method) (Subject, error) {
	options, err := how.options()
	if err != nil {
		return nil, err
	}
	eval := cmp.Or(how.Eval, s.Game().Evaluations[0])
	evaluator, err := s.rules.Evaluator(eval)
	if err != nil {
		return nil, err
	}
	setup := s.Setup()
	c := bench.Case[P]{
		Game: setup.Game, Size: setup.Size, Algo: how.Algo, Keys: setup.keys(),
		Rules: s.rules, Evaluator: evaluator, Path: s.path, Options: options,
	}
	if eval != s.Game().Evaluations[0] {
		c.Keys = append(c.Keys, bench.Key{Name: "eval", Value: eval})
	}
	return &subject[P]{c}, nil
}

// KeyPath returns the part of a benchmark name that says where s is, such as
// "game=konane/size=8x8".
func (s Setup) KeyPath() string {
	c := bench.Case[struct{}]{Game: s.Game, Size: s.Size, Keys: s.keys()}
	_, path, _ := strings.Cut(c.Series(), "/")
	return path
}

// keys returns what sets s apart from the default start under the default rules.
func (s Setup) keys() []bench.Key {
	var keys []bench.Key
	for _, rule := range s.switches() {
		keys = append(keys, bench.Key{Name: rule.name, Value: rule.value})
	}
	if s.Position != "" || s.Moves != "" {
		digest := sha256.Sum256([]byte(s.Position + "\n" + s.Moves))
		keys = append(keys, bench.Key{Name: "pos", Value: hex.EncodeToString(digest[:4])})
	}
	return keys
}

func (s *subject[P]) Search(ctx context.Context, depth int) (search.Result, error) {
	if err := s.Prepare(); err != nil {
		return search.Result{}, err
	}
	return s.Searcher.Search(ctx, s.Path, depth)
}

func (s *subject[P]) Deepen(ctx context.Context, maxDepth int) (search.Result, error) {
	// Not Prepare: warming a large table could take longer than the time allowed.
	searcher, err := search.New(s.Algo, s.Rules, s.Evaluator, s.Options)
	if err != nil {
		return search.Result{}, err
	}
	return search.Deepen(ctx, searcher, s.Path, maxDepth)
}

func (s *subject[P]) MeasureEachDepth(ctx context.Context, spend time.Duration) (samples []bench.Sample, err error) {
	var start time.Time
	c := s.Case
	c.Searcher, c.Options.OnDepth = nil, func(r search.Result) {
		r.PV = nil // the searcher's own
		samples = append(samples, bench.Sample{Result: r, Runs: 1, Elapsed: time.Since(start), TableBytes: s.TableBytes()})
	}
	if err := c.Prepare(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, spend)
	defer cancel()
	start = time.Now()
	_, err = search.Deepen(ctx, c.Searcher, s.Path, search.MaxDepth)
	return samples, err
}

func (s *subject[P]) EstimateMinimax(ctx context.Context, survey search.Survey) ([]search.Estimate, error) {
	return search.EstimateMinimax(ctx, s.Rules, s.Path, survey)
}

func (s *subject[P]) EstimateAlphaBeta(ctx context.Context, from int, survey search.Survey) ([]search.Estimate, error) {
	return search.EstimateAlphaBeta(ctx, s.Rules, s.Evaluator, s.Path, from, survey)
}

// Series is a position and a way to search it, as plain data.
type Series struct {
	Setup  Setup  `json:"setup"`
	Method Method `json:"method"`
}

// Open returns the subject that s names, and the position that it starts from.
func (s Series) Open() (Subject, State, error) {
	state, err := s.Setup.Open()
	if err != nil {
		return nil, nil, err
	}
	subject, err := state.Subject(s.Method)
	return subject, state, err
}
