package sheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// role is what a column holds.
type role int

const (
	unknownRole role = iota
	ignoredRole
	runRole
	depthRole
	timeRole
	countRole
	memoryRole
	metricRole // a figure in any other unit, in our own results.csv
	keyRole    // what sets a series apart, such as its algorithm
)

type column struct {
	index   int
	heading string
	role    role
	// name is the key of a keyRole, and the unit in a results file of a figure.
	name string
	// subject is what else the heading of a figure says, such as "minimax".
	subject string
	// isRepeat says that the heading numbers a sample, as "run 2" does.
	isRepeat bool
	// worth is that of the unit in the heading, or 0.
	worth    float64
	scale    *human.Scale
	notation human.Notation
	// values holds that of a keyRole in each row.
	values []string
}

var scales = map[role]*human.Scale{timeRole: human.Times, memoryRole: human.Sizes, countRole: human.Counts}

func oneOf(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^| )(?:` + words + `)(?: |$)`)
}

func exactly(words string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + words + `)$`) }

var (
	camelHump   = regexp.MustCompile(`(\p{Ll})(Depth|Time|Nodes|Seconds|Ms|Memory)`)
	punctuation = regexp.MustCompile(`[\s_()\[\],:#]+|/(?:op|move)\b| / `)
	unitAfter   = regexp.MustCompile(`(?i)\b(time|memory)/`) // as in "time/s"

	// depthHeadings are in order of preference.
	depthHeadings = []*regexp.Regexp{
		exactly(`(?:(?:search|max\.?|maximum|cut-?off|ply|tree)[ -]?)?depth(?: limit| cut-?off)?(?: (?:in )?(?:pl(?:y|ies)|d|n))?`),
		exactly(`(?:(?:search|max\.?) )?(?:pl(?:y|ies)|cut[- ]?off)(?: (?:in )?(?:pl(?:y|ies)|d|value|level))?`),
		exactly(`d`),
	}
	keyHeadings = []struct {
		key     string
		heading *regexp.Regexp
	}{
		{seriesKey, exactly(`series`)},
		{"algo", exactly(`(?:search )?(?:algo(?:rithm)?|alg|method|strategy)(?: name)?|search|program|player|engine|agent|name|variant`)},
		{"size", exactly(`(?:board ?)?size|board`)},
		{positionKey, exactly(`(?:test |start(?:ing)? )?position|(?:test|start(?:ing)?) board|fen|opening|(?:game )?(?:phase|stage)|scenario|(?:test )?case`)},
		{"game", exactly(`game`)},
		{"eval", exactly(`eval(?:uation)?(?: function)?|heuristic`)},
		{"threads", exactly(`threads`)},
		{cpuKey, exactly(`cpu|machine`)},
	}
	// aside marks a column that says something of the samples, or is worked out from them.
	aside = oneOf(`std\.?|st\.?dev|sd|stddev|deviation|variance|error|±|ci|interval|low|high|limit|budget|ratio|speed-?up|growth|factor|log\d*|%|nps|\S*/(?:\S?s|secs?|seconds?|min|nodes?|depth|ply)|` +
		`per (?:node|sec|second|s)|predicted|forecast|estimated?|cumulative|timestamp|date|start|end|stop|max\.? time|min\.? time|fastest|slowest|^m(?:ax|in)(?:imum)?(?: \S?s| seconds| nodes| score| value|$)`)
	// runNumber heads a column that numbers the repeats of a search.
	runNumber   = exactly(`(?:run|trial|sample|rep|repeat|repetition|iteration|try|attempt|seed|move|turn)(?: (?:no\.?|number))?`)
	counter     = exactly(`(?:run|trial|sample|rep|repeat|repetition|iteration|attempt|seed)s|index|id|no\.?|n|measured|notes?|comments?|remarks?|(?:best|chosen) ?move|pv|value|score|result|outcome|winner|commits`)
	timeWords   = oneOf(`times?|timings?|run ?time|elapsed|duration`)
	countWords  = oneOf(`nodes?|positions|states|expanded`)
	memoryWords = oneOf(`memory|mem|ram|rss`)
	// endsInFigure tells "Minimax nodes" from a name such as "Low memory search".
	endsInFigure = regexp.MustCompile(`(?i)(?:^| )(?:times?|\S?s|seconds|nodes|expanded|memory|[kmg]i?b|speed-?up|ratio|growth)$`)
	// filler says nothing of whose figure a column holds.
	filler    = exactly(`times?|timings?|runtime|elapsed|duration|taken|execution|running|search|total|in|of|per|move|number|count|nodes?|positions|states|visited|explored|searched|expanded|peak|memory|mem|ram|rss|used|usage|-`)
	repeated  = regexp.MustCompile(`(?i)(?:^| )(?:run|trial|sample|rep|try|attempt) ?\d*(?: |$)|^t?\d+$`)
	averaged  = oneOf(`mean|avg\.?|average|median`)
	titleUnit = regexp.MustCompile(`(?i)\bin (\pL+)|(?:\W|^|times?)[(\[](\pL+)[)\],/]`)
	fraction  = regexp.MustCompile(`\d[.,]\d`)
	// bracketedS may mark a plural, as in "Win(s)", or seconds.
	bracketedS = regexp.MustCompile(`(\pL+)\((e?s)\)`)
)

// The keys of columns that are not part of a name as they stand.
const (
	seriesKey   = "series"
	cpuKey      = "cpu"
	positionKey = "position"
)

// wordsOf returns a heading with one space between its words.
func wordsOf(heading string) string {
	heading = unitAfter.ReplaceAllString(camelHump.ReplaceAllString(heading, "$1 $2"), "$1 ")
	return strings.TrimSpace(punctuation.ReplaceAllString(heading, " "))
}

// mentionsDepth spares most lines of text the search for a heading.
func (f *File) mentionsDepth(line string) bool {
	line = strings.ToLower(line)
	first := strings.TrimLeft(line, " |\"#")
	return slices.ContainsFunc([]string{strings.ToLower(f.DepthKey), results.DepthKey, "ply", "plies", "cut", "d=", "d ="}, func(word string) bool { return strings.Contains(line, word) }) ||
		len(first) > 1 && first[0] == 'd' && strings.ContainsAny(first[1:2], " \t,;|\"")
}

// depthColumns returns the columns with the best claim to hold the depth.
func (f *File) depthColumns(headings []string) (found []int) {
	claims := []func(string) bool{func(words string) bool {
		return f.DepthKey != results.DepthKey && strings.EqualFold(words, wordsOf(f.DepthKey))
	}}
	for _, pattern := range depthHeadings {
		claims = append(claims, pattern.MatchString)
	}
	words := make([]string, len(headings))
	for i, heading := range headings {
		words[i] = wordsOf(heading)
	}
	for _, claim := range claims {
		for i := range words {
			if claim(words[i]) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func (f *File) depthColumn(headings []string) int { return append(f.depthColumns(headings), -1)[0] }

// keyOf returns the key that the words of a heading stand for, or "".
func keyOf(words string) string {
	for _, k := range keyHeadings {
		if k.heading.MatchString(words) {
			return k.key
		}
	}
	return ""
}

// column says what a column holds, by its heading and else by its cells.
func (t *table) column(index int) *column {
	c := &column{index: index, heading: t.heading.cells[index]}
	if unit, found := strings.CutPrefix(c.heading, "metric/"); found && t.isOurs() && !bench.LookupUnit(unit).Routine {
		c.role, c.name = metricRole, human.Printable(unit)
		return c
	}
	words := t.wordsAt(index)
	hasUnit := func(s *human.Scale) bool {
		return slices.ContainsFunc(strings.Fields(words), func(word string) bool {
			return s.Worth(word) != 0 && !strings.EqualFold(word, "m")
		})
	}
	if t.rowsWereSeries && index != t.depthAt && !endsInFigure.MatchString(words) && (t.cellsHaveUnit(index, human.Times) || t.unitInTitle() != 0) {
		c.role, c.name, c.scale, c.worth, c.subject = timeRole, bench.UnitTime, human.Times, t.unitInTitle(), c.heading
		return c
	}
	if key := keyOf(words); key != "" && index != t.depthAt && !t.cellsHaveUnit(index, human.Times) {
		c.role, c.name = keyRole, key
		return c
	}
	switch lower := strings.ToLower(words); {
	case index == t.depthAt:
		c.role = depthRole
	case runNumber.MatchString(words):
		c.role = runRole
	case words == "" || aside.MatchString(words) || counter.MatchString(words):
		c.role = ignoredRole
	case memoryWords.MatchString(words) || hasUnit(human.Sizes) && !hasUnit(human.Times) && !timeWords.MatchString(words) && !oneOf("b").MatchString(words):
		t.makeFigure(c, memoryRole, bench.UnitResident)
	case timeWords.MatchString(words) || hasUnit(human.Times):
		t.makeFigure(c, timeRole, bench.UnitTime)
	case countWords.MatchString(words) && strings.Contains(lower, "peak"):
		t.makeFigure(c, countRole, bench.UnitPeak)
	case countWords.MatchString(words) && strings.Contains(lower, "expanded"):
		t.makeFigure(c, countRole, bench.UnitExpanded)
	case countWords.MatchString(words):
		t.makeFigure(c, countRole, bench.UnitNodes)
	case t.cellsHaveUnit(index, human.Times):
		t.makeFigure(c, timeRole, bench.UnitTime)
	}
	return c
}

// wordsAt returns the words of a heading. A bracketed s is a plural after a unit, above whole
// numbers, or beside a column that is called the time.
func (t *table) wordsAt(index int) string {
	heading := t.heading.cells[index]
	isTime := func(heading string) bool { return timeWords.MatchString(wordsOf(heading)) }
	hasFraction := func(r row) bool { return fraction.MatchString(r.at(index)) }
	m := bracketedS.FindStringSubmatch(heading)
	if m != nil && !isTime(heading) && (isUnit(m[1]) || slices.ContainsFunc(t.heading.cells, isTime) || !slices.ContainsFunc(t.rows, hasFraction)) {
		heading = bracketedS.ReplaceAllString(heading, "$1$2")
	}
	return wordsOf(heading)
}

func (t *table) cellsHaveUnit(column int, s *human.Scale) bool {
	first := slices.IndexFunc(t.rows, func(r row) bool { return startsWithNumber.MatchString(r.at(column)) })
	if first < 0 {
		return false
	}
	_, unit, _ := human.CutNumber(spread.ReplaceAllString(t.rows[first].at(column), ""))
	return s.Worth(unit) != 0 && unit != "M"
}

// makeFigure reads the unit and the subject out of the heading of c.
func (t *table) makeFigure(c *column, r role, unit string) {
	c.role, c.name, c.scale = r, unit, scales[r]
	words := strings.Fields(t.wordsAt(c.index))
	for i, word := range slices.Backward(words) { // the last, as "min (s)" is in seconds
		if worth := c.scale.Worth(word); worth != 0 && (worth != 1 || r != countRole) {
			c.worth, words = worth, slices.Delete(words, i, i+1)
			break
		}
	}
	c.subject = strings.Join(slices.DeleteFunc(words, filler.MatchString), " ")
	switch {
	case c.worth == 0 && r == countRole:
		c.worth = 1
	case c.worth == 0 && r == timeRole:
		c.worth = t.unitInTitle()
	}
}

// unitInTitle returns the worth of the unit in a title such as "Time in seconds", or 0.
func (t *table) unitInTitle() float64 {
	for _, m := range titleUnit.FindAllStringSubmatch(t.corner+" "+strings.Join(t.above[:], " "), -1) {
		if worth := human.Times.Worth(m[1] + m[2]); worth != 0 {
			return worth
		}
	}
	return 0
}
