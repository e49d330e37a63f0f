package positions

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/corentings/chess/v2"
)

var (
	fenFields = regexp.MustCompile(`^([^ ,;"]+ [wb] [^ ,;"]+ (?:-|[a-h][36]))(?: (\d+)(?: (\d+))?)?([ ,;"].*|$)`)
	// annotation matches the operations of EPD, such as "bm Nf3;", and the figures of a data set.
	annotation    = regexp.MustCompile(`^(?:[a-z]{2,} |[cv]\d "|D\d+ |\PL*$)`)
	halfMoveClock = regexp.MustCompile(`\bhmvc (\d+)`)
)

// cutFEN parts a line of FEN or EPD into a whole FEN and the moves after it.
func cutFEN(text string) (fen, moves string, err error) {
	m := fenFields.FindStringSubmatch(text)
	if m == nil {
		return "", "", fmt.Errorf("%.100q is no whole FEN: that starts with the board, w or b, the castling rights and the en passant square", text)
	}
	clock, moves := cmp.Or(m[2], "0"), strings.TrimLeft(m[4], ` ,;"`)
	if !strings.HasPrefix(moves, "moves ") && annotation.MatchString(moves) {
		if operation := halfMoveClock.FindStringSubmatch(moves); operation != nil {
			clock = operation[1]
		}
		moves = ""
	}
	if moves != "" && m[4][0] != ' ' {
		return "", "", fmt.Errorf(`the column %.60q could be moves to play or a remark; keep only the FEN, or put "moves" and the moves after it`, moves)
	}
	return m[1] + " " + clock + " " + cmp.Or(m[3], "1"), moves, nil
}

// checkChess says why a position is not one of chess, or why a move from it is not legal.
func checkChess(fen string, moves []string) error {
	position := chess.StartingPosition()
	if fen != "" {
		// The counters do not matter here, and many files have a move number of 0.
		err := position.UnmarshalText([]byte(strings.Join(strings.Fields(fen)[:4], " ") + " 0 1"))
		if err == nil {
			err = checkPieces(position)
		}
		if err != nil {
			return fmt.Errorf("the FEN is not one of chess (%w); for a variant, give --game its name", err)
		}
	}
	for i, move := range moves {
		legal := position.ValidMoves()
		at := slices.IndexFunc(legal, func(m chess.Move) bool { return m.String() == move })
		if at < 0 {
			return fmt.Errorf("illegal move %d, %q, at %s", i+1, move, position)
		}
		position = position.Update(&legal[at])
	}
	return nil
}

// castlingPieces are the pieces that each castling right needs, on their squares.
var castlingPieces = map[rune]map[chess.Square]chess.Piece{
	'K': {chess.E1: chess.WhiteKing, chess.H1: chess.WhiteRook}, 'Q': {chess.E1: chess.WhiteKing, chess.A1: chess.WhiteRook},
	'k': {chess.E8: chess.BlackKing, chess.H8: chess.BlackRook}, 'q': {chess.E8: chess.BlackKing, chess.A8: chess.BlackRook},
}

// checkPieces refuses the boards that engines take to be impossible, and crash on.
func checkPieces(position *chess.Position) error {
	board := position.Board()
	ranks := strings.Split(board.String(), "/")
	if all := strings.Join(ranks, ""); strings.Count(all, "K") != 1 || strings.Count(all, "k") != 1 {
		return errors.New("each side needs one king")
	}
	if strings.ContainsAny(ranks[0]+ranks[7], "Pp") {
		return errors.New("a pawn is on the first or last rank")
	}
	for _, right := range position.CastleRights() {
		for square, piece := range castlingPieces[right] {
			if board.Piece(square) != piece {
				return fmt.Errorf("the castling right %c needs its king and rook at home", right)
			}
		}
	}
	if slices.ContainsFunc(position.ValidMoves(), func(m chess.Move) bool { return board.Piece(m.S2()).Type() == chess.King }) {
		return errors.New("the side that is not to move is in check")
	}
	return nil
}
