package gate

import (
	"strings"

	"golang.org/x/perf/benchunit"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
)

// accepts reports whether one of the accepted changes names a row, and remembers which did.
func (c *comparison) accepts(row *Row) (accepted bool) {
	for _, change := range c.accept {
		if names(change, row) {
			c.used[change], accepted = true, true
		}
	}
	return accepted
}

// names reports whether every word of a change is the row's unit, its package, or whole
// parts of its name. A value is named only with its unit, so that accepting a search's new
// counts cannot hide a wrong answer.
func names(change string, row *Row) bool {
	words, hasUnit := strings.Fields(change), false
	for _, word := range words {
		switch _, tidy := benchunit.Tidy(1, row.Unit); {
		case word == row.Unit || word == tidy || word == "time" && row.Unit == bench.UnitTime:
			hasUnit = true
		case !endsPath(row.Package, word) && !inName(row.Name, strings.TrimPrefix(word, results.BenchmarkPrefix)):
			return false
		}
	}
	return len(words) > 0 && (hasUnit || row.Unit != bench.UnitValue)
}

func endsPath(path, parts string) bool { return strings.HasSuffix("/"+path, "/"+parts) }

// inName reports whether parts are in a name, with its "-N" or without.
func inName(name, parts string) bool {
	bare, numbered := strings.CutSuffix(strings.TrimRight(name, "0123456789"), "-")
	return strings.Contains("/"+name+"/", "/"+parts+"/") || numbered && endsPath(bare, parts)
}
