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

// refuseChess returns an error if the running engine plays chess, where it is wanted for another
// game. UCI does not name the game, and engines for others speak it too, so this asks for two moves.
func (e *engine) refuseChess(ctx context.Context, wanted *catalog.Game) error {
	hasChessOption := slices.ContainsFunc(e.running.declared, func(d declaration) bool { return strings.HasPrefix(d.name, "UCI_") })
	if e.running.dialect != uci && !hasChessOption {
		return nil
	}
	var moves []string
	for range 2 {
		answer, err := e.running.search(ctx, runner.Request{Depth: 1, Limit: 5 * time.Second}, positionAfter("startpos", moves))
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
	return runner.Misusef("it is a UCI chess engine, which opens with %s, and cannot play %s", opening, wanted.Name)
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
