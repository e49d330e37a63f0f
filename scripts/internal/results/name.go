package results

import (
	"runtime"
	"strconv"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
)

// Key is one part of a name. A part with no "=" has only a Value.
type Key struct{ Name, Value string }

func (k Key) String() string {
	if k.Name == "" {
		return k.Value
	}
	return k.Name + "=" + k.Value
}

// Keys are the parts of a name after the first.
type Keys []Key

// Get returns the value of the named key, or "".
func (keys Keys) Get(name string) string {
	for _, key := range keys {
		if key.Name == name {
			return key.Value
		}
	}
	return ""
}

// Game returns the game that the keys name, if it is known.
func (keys Keys) Game() (*catalog.Game, bool) {
	g, err := catalog.FindGame(keys.Get("game"))
	return g, err == nil && keys.Get("game") != "" // which would be the default
}

// SplitName splits a benchmark name into its function and its keys.
func SplitName(name string) (base string, keys Keys) {
	parts := strings.Split(name, "/")
	for _, part := range parts[1:] {
		if key, value, found := strings.Cut(part, "="); found && key != "" {
			keys = append(keys, Key{key, value})
		} else {
			keys = append(keys, Key{Value: part})
		}
	}
	return parts[0], keys
}

// Label shortens the name of a series for people: "Search/game=konane/size=8x8"
// becomes "konane 8x8". What follows a space tells namesakes apart, and may hold a path, so it stays whole.
func Label(name string) string {
	own, _, _ := strings.Cut(name, " ")
	return LabelOf(SplitName(own)) + name[len(own):]
}

// LabelOf is [Label] for a name that is already split.
func LabelOf(base string, keys []Key) string {
	var words []string
	if base != "" && (base != "Search" || len(keys) == 0) {
		words = append(words, base)
	}
	for _, key := range keys {
		if key.Name == "game" || key.Name == "size" || key.Name == "algo" {
			key.Name = ""
		}
		words = append(words, key.String())
	}
	return strings.Join(words, " ")
}

// NameAt returns the name of a series' benchmark at one depth.
func NameAt(series string, depth int) string {
	return series + "/" + DepthKey + "=" + strconv.Itoa(depth)
}

// Suffix returns what "go test" would put after a name in this process.
func Suffix() string {
	if procs := runtime.GOMAXPROCS(0); procs > 1 {
		return "-" + strconv.Itoa(procs)
	}
	return ""
}

// withoutDepth undoes [NameAt].
func withoutDepth(name string) string {
	series, _, _ := strings.Cut(name, "/"+DepthKey+"=")
	return series
}
