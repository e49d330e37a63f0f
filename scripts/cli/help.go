package cli

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/search"
)

// gameNames and the others put what the catalog holds into the help of flags.
func gameNames() string {
	var names []string
	for _, g := range catalog.Games() {
		names = append(names, g.Name)
	}
	return strings.Join(names, ", ")
}

func usualSizes() string {
	var sizes []string
	for _, g := range catalog.Games() {
		if g.Size.Area() > 0 {
			sizes = append(sizes, g.Size.String()+" for "+g.Name)
		}
	}
	return strings.Join(sizes, ", ")
}

func evaluationNames() string {
	var lists []string
	for _, g := range catalog.Games() {
		var names []string
		for _, e := range g.Evaluations {
			names = append(names, e.Name)
		}
		lists = append(lists, g.Name+": "+strings.Join(names, ", "))
	}
	return strings.Join(lists, "; ") + " (default the first)"
}

func algorithmsThat(are func(search.Algorithm) bool) string {
	var names []string
	for _, a := range catalog.Algorithms() {
		if are(a) {
			names = append(names, a.Name)
		}
	}
	return strings.Join(names, ", ")
}

func algorithmNames() string { return algorithmsThat(func(search.Algorithm) bool { return true }) }
func parallelNames() string {
	return algorithmsThat(func(a search.Algorithm) bool { return a.Parallel })
}
func deepeningNames() string {
	return algorithmsThat(func(a search.Algorithm) bool { return a.Deepens })
}

func hashUsage() string { return "the size of the transposition table, for " + deepeningNames() }

func withoutUsage() string {
	return fmt.Sprintf("switch off `TECHNIQUES` of %s, joined by +, out of %s", deepeningNames(), ^search.Technique(0))
}
