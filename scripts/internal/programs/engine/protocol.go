package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/core/game"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// positionCommand gives the moves as well as the board, since a draw may depend on them.
func (e *engine) positionCommand(r runner.Request) (_ string, err error) {
	if r.State == nil {
		return positionAfter(foreignStart(r.Setup.Position), strings.Fields(r.Setup.Moves)), nil
	}
	if !r.Continues {
		e.root, err = rootOf(r.State)
	}
	return positionAfter(e.root, r.State.History()), err
}

// rootOf names the position at which the history of state begins.
func rootOf(state catalog.State) (string, error) {
	setup := state.Setup()
	if setup.Position == "" && setup.Usual() {
		return "startpos", nil
	}
	setup.Moves = ""
	root, err := setup.Open()
	if err != nil {
		return "", err
	}
	return "fen " + root.Position(), nil
}

func positionAfter(root string, moves []string) string {
	if len(moves) > 0 && !strings.Contains(root, " moves ") {
		root += " moves"
	}
	return strings.Join(append([]string{"position", root}, moves...), " ") + "\n"
}

// moveList matches moves that name their cells, as those of chess do.
var moveList = regexp.MustCompile(`^(?:(?:[a-z]\d{1,2}){1,2}[a-z]?(?: +|$))+$`)

// foreignStart passes on a position of a game that plybench does not know, after the word that the protocol needs.
func foreignStart(line string) string {
	line = strings.TrimPrefix(line, "position ")
	switch first, _, _ := strings.Cut(line, " "); {
	case line == "":
		return "startpos"
	case first == "startpos" || first == "fen":
		return line
	case moveList.MatchString(line):
		return "startpos moves " + line
	}
	return "fen " + line
}

// goCommand takes the side that starts a game, which UGI calls player 1 and UCI white.
func goCommand(r runner.Request, dialect string, first game.Side) string {
	text, sides := "go", map[string][]string{ugi: {"p1", "p2"}, uci: {"w", "b"}}[dialect]
	if r.OnClock() {
		one, two := r.Clocks[r.State.Mover()^first], r.Clocks[r.State.Mover()^first.Other()]
		text += fmt.Sprintf(" %stime %d %stime %d %[1]sinc %[5]d %[3]sinc %[6]d",
			sides[0], one.Left.Milliseconds(), sides[1], two.Left.Milliseconds(), one.Increment.Milliseconds(), two.Increment.Milliseconds())
	}
	if r.Depth > 0 {
		text += fmt.Sprint(" depth ", r.Depth)
	}
	if r.MaxNodes > 0 {
		text += fmt.Sprint(" nodes ", r.MaxNodes)
	}
	if r.MoveTime > 0 {
		text += fmt.Sprint(" movetime ", max(1, r.MoveTime.Milliseconds()))
	}
	return text + "\n"
}

// moveOf reads the words after "bestmove".
func moveOf(words []string) string {
	if len(words) == 0 || slices.Contains([]string{"(none)", "none", "0000"}, words[0]) {
		return ""
	}
	return words[0]
}
