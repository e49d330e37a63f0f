package sheet

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// numberInName captures a number with the word before it, and what joins them.
	numberInName = regexp.MustCompile(`(?:(-*\pL[\pL_-]*)( = |[=:/ ])?)?(\d+(?:\.\d+)?)`)
	// namesItsNumber matches a word and its join, where they say what the number is: a flag, a key or a known setting.
	namesItsNumber = regexp.MustCompile(`(?i)^-|[=:\pL]$| = $|(?:size|threads|nodes|movetime|hash|playouts).?$`)
	emptyBrackets  = regexp.MustCompile(` ?(?:\(\)|<>|\[])`)
	couldBeDepths  = regexp.MustCompile(`^(?:\d\d? )+$`)
)

// splitName is the name of a run, with its depth taken out. That is empty if it cannot be told.
type splitName struct{ series, depth string }

// splitNames finds the depth in the name of each run, by comparing it with the names that
// differ from it only in their numbers.
func (f *File) splitNames(runs []run) map[string]splitName {
	split, families := map[string]splitName{}, map[string][]string{}
	for _, r := range runs {
		if _, seen := split[r.name]; !seen {
			family := numberInName.ReplaceAllString(r.name, "$1$2\x00")
			split[r.name], families[family] = splitName{}, append(families[family], r.name)
		}
	}
	for _, names := range families {
		isDepth := f.depthPlaces(names)
		for _, name := range names {
			split[name] = f.takeDepth(name, isDepth)
		}
	}
	return split
}

// depthPlaces says which of the numbers in a family of names are the depth. It is the one
// that is called so, or else the only one that varies and is called nothing. A name may give it twice.
func (f *File) depthPlaces(names []string) []bool {
	first := numberInName.FindAllStringSubmatch(names[0], -1)
	lists := make([]strings.Builder, len(first)) // the values at each place
	varies := make([]bool, len(first))
	for _, name := range names {
		for i, m := range numberInName.FindAllStringSubmatch(name, len(first)) {
			lists[i].WriteString(m[3] + " ")
			varies[i] = varies[i] || m[3] != first[i][3]
		}
	}
	words, named := make([]string, len(first)), map[string]bool{}
	for i, m := range first {
		words[i] = strings.Trim(m[1], "-")
		if label := m[1] + m[2]; namesItsNumber.MatchString(label) && !strings.EqualFold(label, "n=") {
			named[lists[i].String()] = true
		}
	}
	var depths []string
	for _, i := range f.depthColumns(words) {
		depths = append(depths, lists[i].String())
	}
	if depths == nil {
		for i := range lists {
			if list := lists[i].String(); varies[i] && !named[list] && couldBeDepths.MatchString(list) {
				depths = append(depths, list)
			}
		}
	}
	depths = slices.Compact(depths)
	isDepth := make([]bool, len(first))
	for i := range lists {
		isDepth[i] = len(depths) == 1 && lists[i].String() == depths[0]
	}
	return isDepth
}

func (f *File) takeDepth(name string, isDepth []bool) (s splitName) {
	const joins = " /=:_-"
	from := 0
	for i, m := range numberInName.FindAllStringSubmatchIndex(name, len(isDepth)) {
		if !isDepth[i] {
			continue
		}
		end := m[6]
		if m[2] >= 0 && (namesItsNumber.MatchString(name[m[2]:end]) || f.depthColumn([]string{name[m[2]:m[3]]}) == 0) {
			end = m[2]
		}
		s.series += strings.TrimRight(name[from:end], joins)
		s.depth, from = name[m[6]:m[7]], m[1]
	}
	s.series = strings.Trim(emptyBrackets.ReplaceAllString(s.series+name[from:], ""), joins)
	return s
}
