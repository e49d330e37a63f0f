package catalog

import (
	"maps"
	"slices"
	"testing"
)

// Scratch removes the games and algorithms that a test adds, once it has ended.
func Scratch(t *testing.T) {
	oldGames, oldAdded, oldBuilders := slices.Clone(games), slices.Clone(added), maps.Clone(builders)
	t.Cleanup(func() {
		games, added, builders = oldGames, oldAdded, oldBuilders
		verified.Clear()
	})
}
