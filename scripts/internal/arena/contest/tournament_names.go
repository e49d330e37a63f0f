package contest

import (
	"slices"

	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// withPublicNames takes absolute paths out of the entrants' names, as the results get published. A name
// that the file already has is kept, since the games that were played under it are found by it.
func withPublicNames(entries []Entry, earlier *results.Set) []Entry {
	known := map[string]bool{}
	for _, t := range earlier.Tournaments {
		for _, e := range t.Entrants {
			known[e.Name] = true
		}
	}
	var names []string
	for _, e := range entries {
		names = append(names, e.Name)
	}
	entries = slices.Clone(entries)
	for i, alias := range human.Aliases(names) {
		if !known[names[i]] {
			entries[i].Name = alias
		}
	}
	return entries
}

// shownNames has what the standings call each entrant, by its name in the file.
type shownNames map[string]string

func shownNamesOf(entrants []results.Entry) shownNames {
	var names []string
	for _, e := range entrants {
		names = append(names, e.Name)
	}
	shown := shownNames{}
	for i, alias := range human.Aliases(names) {
		shown[names[i]] = human.Printable(alias)
	}
	return shown
}

// in returns a game with its players as they are shown.
func (shown shownNames) in(b results.Bout) *results.Bout {
	b.Players = [2]string{shown[b.Players[0]], shown[b.Players[1]]}
	if b.Forfeit != nil {
		loser := int(b.Score)
		b.Forfeit = new(*b.Forfeit)
		b.Forfeit.Player, b.Forfeit.Opponent = b.Players[loser], b.Players[1-loser]
	}
	return &b
}
