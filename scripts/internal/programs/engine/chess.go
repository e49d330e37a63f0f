package engine

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/program"
)

// chessOpening matches a first move of either side in chess, by a pawn or by a knight.
var chessOpening = regexp.MustCompile(`^([a-h]2[a-h][34]|[a-h]7[a-h][56]|[bg]1[acfh]3|[bg]8[acfh]6)$`)

// refuseChess returns an error if the running engine plays chess, where it is wanted for another
// game. UCI does not name the game, and engines for others speak it too, so this asks for two moves.
func (e *Engine) refuseChess(ctx context.Context, wanted *catalog.Game) error {
	hasChessOption := slices.ContainsFunc(e.running.declared, func(d declaration) bool { return strings.HasPrefix(d.name, "UCI_") })
	if e.running.dialect != uci && !hasChessOption {
		return nil
	}
	var moves []string
	for range 2 {
		answer, err := e.running.search(ctx, program.Request{Depth: 1, Limit: 5 * time.Second}, positionAfter("startpos", moves))
		if err != nil { // the work that follows will show what is wrong with it
			e.Close()
			return ctx.Err()
		}
		if !chessOpening.MatchString(answer.Move) {
			return nil
		}
		moves = append(moves, answer.Move)
	}
	opening := strings.Join(moves, " ")
	if _, illegal := (catalog.Setup{Game: wanted.Name, Moves: opening}).Open(); illegal == nil {
		return nil
	}
	return program.Misuse{Cause: fmt.Errorf("it is a UCI chess engine, which opens with %s, and cannot play %s", opening, wanted.Name)}
}
