package positions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Foreign is how much is known of a game that is not in the catalog. An engine gives no sign that
// it could not read a position: it searches what it had read so far, or crashes. So each is checked first.
type Foreign int

// The kinds of foreign game.
const (
	// AnyGame has no moves in the standard algebraic notation of chess (SAN).
	AnyGame Foreign = iota
	// ChessVariant has moves that name two squares.
	ChessVariant
	// Chess has positions and moves that are legal.
	Chess
)

// ForEngine returns s with each line as [Foreign.Clean] does.
func (s *Set) ForEngine(ctx context.Context, f Foreign) (*Set, error) {
	cleaned := &Set{Source: s.Source, Lines: slices.Clone(s.Lines)}
	for i, line := range s.Lines {
		text, err := f.Clean(line.Text)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Where(i), err)
		}
		cleaned.Lines[i].Text = text
	}
	return cleaned, nil
}

var (
	command    = regexp.MustCompile(`^(?:position )?(fen |startpos\b ?)?`)
	startsFEN  = regexp.MustCompile(`^\S*/\S*/`)
	moveNumber = regexp.MustCompile(`^(\d+)\.+(\D.*|$)`)
	gameResult = regexp.MustCompile(`^(?:1-0|0-1|1/2-1/2|\*)$`)
	// pieceSAN matches what only SAN has. A pawn's e4 could be a move of another game.
	pieceSAN   = regexp.MustCompile(`^(?:[O0]-[O0](?:-[O0])?|[KQRBN][a-h]?[1-8]?[x-]?[a-h][1-8]|[a-h]x[a-h][1-8](?:=?[QRBN])?)[+!?]*$`)
	pawnSAN    = regexp.MustCompile(`^[a-h][1-8](?:=?[QRBN])?[+!?]*$`)
	twoSquares = regexp.MustCompile(`(?i)^([a-h][1-8])[x-]?([a-h][1-8])=?([qrbn]?)[+!?]*$`)
)

// Clean returns a position as UCI's "position" command takes it, or says why an engine would misread it.
// Text that needs no change is returned as it is.
func (f Foreign) Clean(typed string) (string, error) {
	text := strings.Trim(strings.Join(strings.Fields(typed), " "), `",; `)
	m := command.FindStringSubmatch(text)
	lead, fen, record := m[0], "", text[len(m[0]):]
	var err error
	switch hasFEN := m[1] == "fen " || m[1] == "" && startsFEN.MatchString(record); {
	case hasFEN && f == Chess:
		fen, record, err = cutFEN(record)
	case hasFEN:
		fen, record, _ = strings.Cut(record, " moves ")
	}
	if err != nil {
		return "", err
	}
	moves, err := f.movesIn(record, fen == "")
	if err == nil && f == Chess {
		err = checkChess(fen, moves)
	}
	start := strings.TrimSpace(lead + fen)
	switch {
	case err != nil:
		return "", err
	case f == AnyGame && !moveNumber.MatchString(record): // any sign may be part of its notation
		return typed, nil
	case start == "" && moves == nil:
		return "", errors.New("there is no position and no move; write startpos for the start")
	case moves == nil:
		return start, nil
	case m[1] == "" && fen == "":
		return strings.Join(moves, " "), nil
	}
	return start + " moves " + strings.Join(moves, " "), nil
}

// movesIn returns the moves of a game record, without its numbers and result.
func (f Foreign) movesIn(record string, fromStart bool) (moves []string, err error) {
	words := strings.Fields(record)
	if f == Chess {
		words = fields(record)
	}
	for _, word := range words {
		if m := moveNumber.FindStringSubmatch(word); m != nil {
			if fromStart && moves == nil && m[1] != "1" {
				return nil, fmt.Errorf("the moves begin at number %s; write each game on one line, from its first move", m[1])
			}
			word = m[2]
		}
		switch squares := twoSquares.FindStringSubmatch(word); {
		case word == "" || word == "moves" || gameResult.MatchString(word):
		case f == Chess && squares != nil && !pieceSAN.MatchString(word):
			moves = append(moves, strings.ToLower(strings.Join(squares[1:], "")))
		case pieceSAN.MatchString(word) || f != AnyGame && pawnSAN.MatchString(word):
			return nil, fmt.Errorf("%q is a move in SAN, as in a PGN file, which an engine does not read; give a FEN, or moves such as e2e4 g8f6", word)
		case f == Chess:
			return nil, fmt.Errorf("%.60q is no move such as e2e4; a position is a FEN or a list of moves, with no other column before it", word)
		default:
			moves = append(moves, word)
		}
	}
	return moves, nil
}
