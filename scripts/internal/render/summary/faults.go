package summary

import (
	"fmt"
	"strings"

	"github.com/plybench/plybench/scripts/internal/render/document"
	"github.com/plybench/plybench/scripts/internal/results"
	"github.com/plybench/plybench/scripts/internal/sys/human"
)

// faultTitle heads a fault.
func faultTitle(f results.Fault) string {
	return fmt.Sprintf("%s at depth %d, seen on %s", f.Kind, f.Depth, human.Plural(f.Seen, "position"))
}

// faultStory says what happened and why, in sentences.
func faultStory(f results.Fault) []string {
	story := []string{f.Detail}
	if len(f.Right) > 0 {
		story = append(story, "Right: "+strings.Join(f.Right, " ")+".")
	}
	if f.Cause != "" {
		story = append(story, "Likely cause: "+f.Cause)
	}
	return story
}

// checkNotes words each note of a check as a paragraph.
func checkNotes(c *results.PlayCheck) (notes []string) {
	for _, n := range c.Notes {
		notes = append(notes, human.Printable(fmt.Sprintf("Note (%s): %s", n.Kind, n.Detail)))
	}
	return notes
}

// checkScope says what a check found nothing wrong with, and what it left out, in sentences.
func checkScope(c *results.PlayCheck) (scope []string) {
	var passed []string
	for _, kind := range c.Passed {
		passed = append(passed, string(kind))
	}
	if len(passed) > 0 {
		scope = append(scope, "Looked for and not found: "+human.List(passed)+".")
	}
	for _, left := range c.NotChecked {
		if c.Checked > 0 { // or the verdict has said it
			scope = append(scope, "Not checked: "+left+".")
		}
	}
	return scope
}

// CheckBlocks returns all of a check but its verdict, for a document.
func CheckBlocks(c *results.PlayCheck) (blocks []document.Block) {
	for _, f := range c.Faults {
		blocks = append(blocks, document.Block{Heading: human.Capital(faultTitle(f))}, document.Block{Code: f.Board + f.Position}, document.Block{Items: faultStory(f)},
			document.Block{Text: "To see it again:"}, document.Block{Code: f.Command})
	}
	for _, note := range checkNotes(c) {
		blocks = append(blocks, document.Block{Text: note})
	}
	return append(blocks, document.Block{Note: strings.Join(checkScope(c), " ")})
}

// PlayCheck returns all of a check, for a terminal.
func PlayCheck(label string, c *results.PlayCheck) string {
	text := strings.Join(append([]string{label + " " + c.Verdict() + "."}, checkScope(c)...), "\n") + "\n"
	for _, f := range c.Faults {
		text += fmt.Sprintf("\nFault: %s\n\n%s\n%s\n\n%s\nTo see it again:\n  %s\n", faultTitle(f), f.Board, f.Position, strings.Join(faultStory(f), "\n"), f.Command)
	}
	for _, note := range checkNotes(c) {
		text += "\n" + note + "\n"
	}
	return text
}
