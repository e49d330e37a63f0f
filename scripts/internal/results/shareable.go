package results

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// jsonString matches a string in JSON, and the colon that makes it a key.
var jsonString = regexp.MustCompile(`("(?:[^"\\]|\\.)*")(\s*:)?`)

// Shareable returns the JSON of a note without the user's absolute paths or any line of a program's source,
// since results get handed in and published. Every note passes through it as it is written, and again as it
// is read, for the sake of files that an earlier release wrote.
func Shareable(note []byte) []byte {
	if !mayBePrivate(note) {
		return note
	}
	var shared []byte
	key, done := "", 0
	for _, at := range jsonString.FindAllSubmatchIndex(note, -1) {
		quoted, text := note[at[2]:at[3]], ""
		if at[4] >= 0 {
			key = string(quoted[1 : len(quoted)-1])
		} else if mayBePrivate(quoted) && json.Unmarshal(quoted, &text) == nil {
			if clean := shareableField(key, text); clean != text {
				quoted, _ = json.Marshal(clean) // any string will do
				shared, done = append(append(shared, note[done:at[2]]...), quoted...), at[3]
			}
		}
	}
	return append(shared, note[done:]...)
}

// mayBePrivate spares most JSON a closer look. It has no path, no second line and no quotation.
func mayBePrivate(text []byte) bool { return bytes.ContainsAny(text, "/\\|`\uFFFD") }

func shareableField(key, text string) string {
	switch key {
	case "series", "name", "players", "position", "positions", "board": // these have to match something else
		return text
	case "exec":
		return human.Alias(text)
	case "detail", "error", "stderr", "not_checked":
		text = withoutSource(text)
	}
	return human.WithoutPaths(text)
}

var (
	// quotedSource is how plybench, and how a shell, quote the line that failed.
	quotedSource = regexp.MustCompile("(:\\d+), in `.*`|(: line \\d+): `[^\\n]*'")
	// lineEnd is also what a line ending becomes within a message.
	lineEnd = regexp.MustCompile(`\n| \| |\x{FFFD}`)
	// howItEnded is what a message says before it gives the end of a program's stderr.
	howItEnded = regexp.MustCompile(`^.*?(?:exit status \d+\)?|signal: [^:]+|it exited|an answer|in time|on memory): `)
	// placeLine names a place in the source, whose text may follow, and errorLine comes after that.
	placeLine = regexp.MustCompile(`^\s*(?:Traceback |File ".*", line \d+|[^"]*\.\w+:\d+(?::\d+)?(?:: |$))`)
	errorLine = regexp.MustCompile(`^[\w.]*(?:Error|Exception|Interrupt|Exit)(?:: |$)`)
)

// stderrLines is how many are kept of what a program wrote there.
const stderrLines = 5

// withoutSource takes out the lines of source that a traceback, a warning or a message of ours has quoted.
func withoutSource(text string) string {
	text = quotedSource.ReplaceAllString(text, "$1$2")
	start := howItEnded.FindString(text)
	lines, ends := lineEnd.Split(text[len(start):], -1), append(lineEnd.FindAllString(text[len(start):], -1), "")
	// A long stderr has lost its start, so it may begin within a quotation.
	cut := len(lines) >= stderrLines && (start != "" || strings.Contains(text, "\n"))
	quoting := cut && slices.ContainsFunc(lines, func(line string) bool { return placeLine.MatchString(line) || errorLine.MatchString(line) })
	var kept strings.Builder
	for i, line := range lines {
		switch {
		case errorLine.MatchString(line):
			quoting = false
		case placeLine.MatchString(line):
			quoting = true
		case quoting || cut && i == 0:
			line = "…"
		}
		kept.WriteString(line + ends[i])
	}
	return start + kept.String()
}
