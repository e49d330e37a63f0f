package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// uciSearch is what a log says of one "go".
type uciSearch struct {
	// limits are those of the "go" line, where the log has it.
	limits  map[string]int64
	stopped bool
	// The deepest depth that was begun, and the latest time.
	depth, time int64
	// finished has a run for each depth, named as in "depth=4".
	finished []run
}

// uciRuns reads the time and the nodes with which each depth was finished. The searches of a log
// are most often of different positions, so only those with the same counts share a series.
func (f *File) uciRuns() (runs []run, _ error) {
	searches := f.uciSearches()
	numbers := map[string]int{} // of the first search with the same counts
	seriesOf := make([]int, len(searches))
	for i, s := range searches {
		counts := fmt.Sprint(i)
		if last := s.finished[len(s.finished)-1]; last.nodes != "" && last.nodes != "0" {
			counts = last.name + " " + last.nodes
		}
		numbers[counts] = cmp.Or(numbers[counts], i+1)
		seriesOf[i] = numbers[counts]
	}
	for i, s := range searches {
		series := defaultSeries
		if len(numbers) > 1 {
			series += fmt.Sprintf("/search=%d", seriesOf[i])
		}
		for _, r := range s.finished {
			r.name = series + "/" + r.name
			runs = append(runs, r)
		}
	}
	return runs, nil
}

// uciSearches returns the searches that finished a depth. A line may have a logger's prefix.
func (f *File) uciSearches() (searches []uciSearch) {
	var s uciSearch
	next := func() {
		if s.finished != nil {
			searches = append(searches, s)
		}
		s = uciSearch{}
	}
	// Where an engine gives results, a line with none only tells of progress.
	hasResult := func(line string) bool { return strings.Contains(line, " score ") || strings.Contains(line, " pv ") }
	givesResults := slices.ContainsFunc(f.Lines, hasResult)
	for at, line := range f.Lines {
		line, _, _ = strings.Cut(line, " string ")
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t:<>", r) })
		has := func(word string) bool { return slices.Contains(words, word) }
		fields := uciFields(words)
		depth, hasDepth := fields["depth"]
		time, timed := fields["time"]
		switch {
		case has("go"), has("bestmove"):
			next()
			s.limits = fields
		case has("stop"):
			s.stopped = true
		case has("info") && hasDepth:
			if timed && time < s.time || depth == 1 && s.depth > 1 && fields["multipv"] <= 1 { // the log lacks "bestmove"
				next()
			}
			s.depth, s.time = max(s.depth, depth), max(s.time, time)
			if timed && depth == s.depth && hasResult(line) == givesResults && !has("currmove") && !has("lowerbound") && !has("upperbound") {
				s.finish(at+1, fields)
			}
		}
	}
	next()
	return searches
}

// finish records a result. A later one for the same depth, from a better move or a further
// line of MultiPV, replaces it. One that comes as a limit stops the search finishes nothing.
func (s *uciSearch) finish(line int, fields map[string]int64) {
	reached := func(limit, field string) bool { return s.limits[limit] > 0 && fields[field] >= s.limits[limit] }
	if s.stopped || reached("movetime", "time") || reached("nodes", "nodes") {
		return
	}
	r := run{line: line, name: fmt.Sprint("depth=", fields["depth"]), time: fmt.Sprint(fields["time"], " ms")}
	if nodes, counted := fields["nodes"]; counted {
		r.nodes = fmt.Sprint(nodes)
	}
	if last := len(s.finished) - 1; last >= 0 && s.finished[last].name == r.name {
		s.finished = s.finished[:last]
	}
	s.finished = append(s.finished, r)
}

// uciFields returns each number of a line by the word before it.
func uciFields(words []string) map[string]int64 {
	fields := map[string]int64{}
	for i := 1; i < len(words); i++ {
		if n, err := strconv.ParseInt(words[i], 10, 64); err == nil {
			fields[words[i-1]] = n
		}
	}
	return fields
}
