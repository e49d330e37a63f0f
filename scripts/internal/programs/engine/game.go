package engine

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

// chessOpening matches a first move of either side in chess, by a pawn or by a knight.
var chessOpening = regexp.MustCompile(`^([a-h]2[a-h][34]|[a-h]7[a-h][56]|[bg]1[acfh]3|[bg]8[acfh]6)$`)

// refuseChess returns an error if the running engine plays chess, where it is wanted for another game.
// UCI does not name the game, and engines for others speak it too, so this asks for its opening.
func (e *engine) refuseChess(ctx context.Context, wanted catalog.State) error {
	hasChessOption := slices.ContainsFunc(e.running.declared, func(d declaration) bool { return strings.HasPrefix(d.name, "UCI_") })
	if e.running.dialect != uci && !hasChessOption {
		return nil
	}
	return e.refuseOtherGame(ctx, wanted)
}

// refuseOtherGame asks the running engine for the first two moves of its game, and returns an error if
// they are those of another. An engine that only has a bug is let through, so that the bug is reported.
func (e *engine) refuseOtherGame(ctx context.Context, wanted catalog.State) error {
	var moves []string
	for range 2 {
		answer, err := e.running.search(ctx, runner.Request{Depth: 1, Limit: 5 * time.Second}, positionAfter("startpos", moves))
		if err != nil { // the work that follows will show what is wrong with it
			e.Close()
			return ctx.Err()
		}
		moves = append(moves, answer.Move)
		if answer.Move == "" || opens(wanted.Setup(), moves[0]) && !chessOpening.MatchString(moves[0]) {
			return nil
		}
	}
	name, opening := wanted.Game().Name, strings.Join(moves, " ")
	switch {
	case opens(wanted.Setup(), opening):
		return nil
	case chessOpening.MatchString(moves[0]) && chessOpening.MatchString(moves[1]):
		return runner.Misusef("it is a UCI chess engine, which opens with %s, and cannot play %s", opening, name)
	}
	for _, other := range catalog.Games() {
		if other.Name != name && opens(catalog.Setup{Game: other.Name}, opening) {
			return runner.Misusef("the engine opens with %s, as in %s, and cannot play %s; name its game with --game", opening, other.Name, name)
		}
	}
	if moves[0] == moves[1] || opens(catalog.Setup{Game: name}, moves[0]) {
		return nil
	}
	return runner.Misusef("the engine opens with %.40q, so it does not play %s %v by these rules; name its game with --game", opening, name, wanted.Size())
}

// opens reports whether a game may start with some moves.
func opens(board catalog.Setup, moves string) bool {
	board.Position, board.Moves = "", moves
	_, illegal := board.Open()
	return illegal == nil
}

// UsualGame starts the engine, and takes one that knows no UGI to play chess.
func (e *engine) UsualGame(ctx context.Context, boardNamed bool) (string, error) {
	ours := catalog.Games()[0].Name
	if boardNamed || e.template.Uses("{game}") {
		return ours, nil
	}
	if err := e.ready(ctx, runner.Request{}); err != nil || e.running.dialect != uci {
		return ours, err
	}
	return "chess", nil
}

func setsVariant(o runner.Option) bool {
	return strings.EqualFold(o.Name, "UCI_Variant") || strings.EqualFold(o.Name+"="+o.Value, "UCI_Chess960=true")
}
