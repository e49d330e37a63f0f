// Package movetext reads moves that are written as a run of cells.
package movetext

import (
	"regexp"
	"strings"
)

var cellStart = regexp.MustCompile(`-?[a-zA-Z]\d`)

// Split cuts a move at each hyphen and before each cell, so that "d3e3Af4" and
// "d3-e3A-f4" both give d3, e3A and f4. A letter starts a cell if a digit follows it.
func Split(move string) []string {
	hyphenated := cellStart.ReplaceAllStringFunc(move, func(start string) string { return "-" + strings.TrimPrefix(start, "-") })
	if !strings.HasPrefix(move, "-") {
		hyphenated = strings.TrimPrefix(hyphenated, "-")
	}
	return strings.Split(hyphenated, "-")
}
