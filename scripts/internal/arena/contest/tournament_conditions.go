package contest

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/plybench/plybench/scripts/internal/arena/positions"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// difference says what was otherwise in was than in is, or is empty.
func difference(was, is results.Conditions) string {
	switch {
	case was.Start.KeyPath() != is.Start.KeyPath():
		return fmt.Sprintf("on %s, not %s", results.Label("/"+was.Start.KeyPath()), results.Label("/"+is.Start.KeyPath()))
	case was.Clock != is.Clock:
		return lo.Ternary(was.Clock.Base > 0, fmt.Sprint("with --clock ", was.Clock), "without --clock")
	case was.Book != is.Book:
		return lo.Ternary(was.Book != "", "from another --book", "without --book")
	case was.Time != is.Time:
		return fmt.Sprintf("with --time %v, not %v", was.Time, is.Time)
	case was.Memory != is.Memory:
		return "with --memory " + strings.ReplaceAll(human.Bytes(float64(was.Memory)), " ", "")
	case was.Seed != is.Seed:
		return fmt.Sprintf("with --seed %d, not %d", was.Seed, is.Seed)
	case was.OpeningPlies == is.OpeningPlies:
		return ""
	case was.OpeningPlies == positions.AutomaticPlies:
		return "without --random-plies"
	}
	return fmt.Sprintf("with --random-plies %d", was.OpeningPlies)
}

// checkAlike refuses games that were played under other conditions than these.
func checkAlike(set *results.Set, conditions results.Conditions) error {
	for _, t := range set.Tournaments {
		if how := difference(t.Conditions, conditions); how != "" {
			return fmt.Errorf("%s holds a tournament played %s", set.Source(), how)
		}
	}
	return nil
}
