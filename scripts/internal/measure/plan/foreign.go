package plan

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/programs/given"
)

var variantOption = regexp.MustCompile(`(?i)^\s*UCI_(?:Chess960\s*=\s*true|Variant\b)`)

// foreignKind says how much can be checked of the positions that an engine is given.
func foreignKind(game string, theirs *given.Program) positions.Foreign {
	switch game = strings.ToLower(game); {
	case game == "chess" && !slices.ContainsFunc(theirs.Options, variantOption.MatchString):
		return positions.Chess
	case strings.Contains(game, "chess"):
		return positions.ChessVariant
	}
	return positions.AnyGame
}

// needsCleaning reports whether only an engine knows the game. A command gets its positions as
// they are, since it may read any notation.
func needsCleaning(game string, theirs *given.Program) bool {
	return theirs != nil && theirs.AsEngine != nil && !KnowsRules(game)
}

// CleanSet returns a set of a game as the user's program can read it.
func CleanSet(ctx context.Context, set *positions.Set, game string, theirs *given.Program) (*positions.Set, error) {
	if !needsCleaning(game, theirs) {
		return set, nil
	}
	return set.ForEngine(ctx, foreignKind(game, theirs))
}

// cleanStart is [CleanSet] for --position and --moves.
func cleanStart(start catalog.Setup, theirs *given.Program) (catalog.Setup, error) {
	if !needsCleaning(start.Game, theirs) {
		return start, nil
	}
	typed := cmp.Or(start.Position, "startpos")
	if start.Moves != "" {
		typed += " moves " + start.Moves
	}
	clean, err := foreignKind(start.Game, theirs).Clean(typed)
	if err != nil {
		return start, fmt.Errorf("--position or --moves: %w", err)
	}
	if clean != typed {
		start.Position, start.Moves = clean, ""
	}
	return start, nil
}
