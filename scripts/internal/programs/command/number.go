package command

import (
	"errors"
	"math"
	"regexp"

	"github.com/plybench/plybench/scripts/internal/sys/human"
)

var (
	// remark is what may follow a figure on its line.
	remark     = regexp.MustCompile(`^(?:$|[ ,;|()])`)
	afterCount = regexp.MustCompile(`(?i)^(?:|in|at|total)$`)
	// Nothing is assumed of a count or a time, but other figures are taken to be written as code writes them.
	unknownNotation human.Notation
	pointNotation   = human.NotationOf([]string{"1,000.5"}, false)
)

func parseFigure(name, text string) (float64, error) {
	switch name {
	case secondsFigure:
		return parseSeconds(text, 1e9)
	case nodesFigure, expandedFigure, peakFigure:
		return parseCount(text)
	}
	x, _, err := parseNumber(pointNotation, text, false)
	return x, err
}

// parseNumber also returns the word that follows the number.
func parseNumber(n human.Notation, text string, whole bool) (x float64, word string, err error) {
	number, word, rest := human.CutNumber(text)
	if !remark.MatchString(rest) && !labelled.MatchString(text) {
		return 0, "", human.ErrNoNumber
	}
	x, err = n.Parse(number, whole)
	return x, word, err
}

// parseCount refuses a rounded count such as "12k", as counts are compared exactly.
func parseCount(text string) (float64, error) {
	const most = 1e19
	x, word, err := parseNumber(unknownNotation, text, true)
	switch worth := human.Counts.Worth(word); {
	case err != nil:
		return 0, err
	case x < 0 || x > most:
		return 0, human.ErrNoNumber
	case x != math.Trunc(x) || worth > 1 || worth == 0 && !afterCount.MatchString(word) && !labelled.MatchString(text):
		return 0, errors.New("is not a whole count; print plain digits")
	}
	return x, nil
}

// parseSeconds takes a number with no unit to be so many nanoseconds, unless bare is 0.
func parseSeconds(text string, bare float64) (float64, error) {
	if number, word, _ := human.CutNumber(text); word != "" && human.Times.Worth(word) == 0 && labelled.MatchString(text) {
		text = number // the word starts the next label
	}
	x, rest, err := unknownNotation.Quantity(text, human.Times, bare)
	if err == nil && !remark.MatchString(rest) {
		err = human.ErrNoNumber
	}
	return x / 1e9, err
}
