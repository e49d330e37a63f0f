// Package bench measures game-tree searches, under "go test -bench" or on their
// own, and gives them the names and metrics that the plybench commands read.
//
// To benchmark your own game, evaluation or algorithm, fill in a [Case] and call
// its Run method from a function named BenchmarkSearch.
package bench

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/plybench/plybench/bench/internal/bytesize"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/core/search"
)

// Case is one position and one way to search it, to be measured at any depth.
type Case[P any] struct {
	// Game, Size and Algo go into the benchmark's name. Unless Searcher is
	// set, Algo must be one of [search.Algorithms].
	Game, Size, Algo string
	// Keys are whatever else sets this case apart from others.
	Keys []Key

	Rules     game.Game[P]
	Evaluator game.Evaluator[P]
	// Path is the game so far. Its last position is the one searched.
	Path    []P
	Options search.Options

	// Searcher is an algorithm of your own. If it is nil, Prepare sets it.
	Searcher search.Searcher[P]

	// Reset, if set, is called before each search and is not timed. Clear any table or
	// counter of your own in it: one left warm would speed up the next search.
	Reset func()
	// Metrics, if set, is called after the last search at each depth, and returns
	// figures of your own to report beside the counts.
	Metrics func(last search.Result) []Metric
}

// Key is one name=value part of a benchmark's name.
type Key struct{ Name, Value string }

// Prepare builds the searcher if there is none yet. Measuring calls it.
func (c *Case[P]) Prepare() (err error) {
	if c.Searcher != nil {
		return nil
	}
	if c.Rules == nil || c.Evaluator == nil {
		return errors.New("a bench.Case needs Rules and an Evaluator, or a Searcher")
	}
	c.Searcher, err = search.New(c.Algo, c.Rules, c.Evaluator, c.Options)
	if warmer, ok := c.Searcher.(search.Warmer); ok {
		warmer.Warm()
	}
	return err
}

// Series returns the name that all depths of c share, such as
// "Search/game=konane/size=8x8/algo=minimax". Options appear in it where they
// differ from the default.
func (c *Case[P]) Series() string { return "Search/" + c.keyPath() }

func (c *Case[P]) keyPath() string {
	keys := append([]Key{{"game", c.Game}, {"size", c.Size}, {"algo", c.Algo}}, c.Keys...)
	if c.Options.Threads > 1 {
		keys = append(keys, Key{"threads", strconv.Itoa(c.Options.Threads)})
	}
	if bytes := c.TableBytes(); bytes != 0 && bytes != search.DefaultTableBytes {
		keys = append(keys, Key{"hash", bytesize.Exact(bytes)})
	}
	if c.Options.Without != 0 {
		keys = append(keys, Key{"without", c.Options.Without.String()})
	}
	var parts []string
	for _, key := range keys {
		if key.Value != "" {
			parts = append(parts, clean(key.Name)+"="+clean(key.Value))
		}
	}
	return strings.Join(parts, "/")
}

// TableBytes returns the size of the transposition table, or 0 if there is none.
func (c *Case[P]) TableBytes() int64 {
	algo, _ := search.Lookup(c.Algo)
	if _, hashes := c.Rules.(game.Hasher[P]); !hashes || !algo.Deepens || c.Options.Without&search.Table != 0 {
		return 0
	}
	if c.Options.TableBytes == 0 {
		return search.DefaultTableBytes
	}
	return c.Options.TableBytes
}

// clean replaces what would break a benchmark name.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '/' || r == '=' || unicode.IsSpace(r) || !unicode.IsPrint(r) && !unicode.Is(unicode.Join_Control, r) {
			return '_'
		}
		return r
	}, text)
}
