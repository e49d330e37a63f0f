package positions

import (
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

const (
	epd = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
	fen = epd + " 0 1"
)

func TestChessPositionsReachAnEngineClean(t *testing.T) {
	for _, text := range []string{"startpos", "e2e4 e7e5", "position startpos moves e2e4", fen, "fen " + epd + " 3 0", fen + " moves e1c1 e8g8", "e2e4 a7a6 e4e5 d7d5 e5d6"} {
		got, err := Chess.Clean(text)
		assert.NilError(t, err)
		assert.Equal(t, got, text)
	}
	for text, want := range map[string]string{
		"1. e2e4 e7-e5 2.G1F3 1/2-1/2":     "e2e4 e7e5 g1f3",
		"e2e4, e7e5":                       "e2e4 e7e5",
		epd:                                fen,
		epd + ` bm Bxa6; id "moves e2e4";`: fen,
		epd + ` c9 "1-0"; hmvc 7;`:         epd + " 7 1",
		epd + " ;D1 48 ;D2 2039":           fen,
		`"` + fen + `",+56`:                fen,
		fen + " [0.5]":                     fen,
		fen + " e1g1":                      fen + " moves e1g1",
		epd + " 9. e1g1":                   fen + " moves e1g1",
		"8/P7/8/8/8/8/8/k1K5 w - - 0 1 1. a7a8=Q": "8/P7/8/8/8/8/8/k1K5 w - - 0 1 moves a7a8q",
	} {
		got, err := Chess.Clean(text)
		assert.NilError(t, err)
		assert.Equal(t, got, want)
	}
}

func TestWhatAnEngineWouldMisreadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"e4 e5":                           "SAN",
		"1. e4 e5 2. Nf3":                 "SAN",
		"startpos moves e2e4 Nf6":         "SAN",
		fen + " O-O":                      "SAN",
		fen + " moves d6":                 "SAN",
		"2. g1f3 b8c6":                    "begin at number 2",
		"e2e4 e2e4":                       `illegal move 2, "e2e4"`,
		fen + " moves e1h1":               "illegal move 1",
		"1-0":                             "no position and no move",
		"00008," + fen + ",f2g3":          "no whole FEN",
		"Sicilian, e2e4 c7c5":             "no other column",
		fen + ",e2a6":                     "could be moves to play or a remark",
		strings.Fields(epd)[0]:            "no whole FEN",
		"8/8/8/k1K5 w - - 0 1":            "not one of chess",
		"8/8/8/8/8/8/8/8 w - - 0 1":       "one king",
		"P7/8/8/8/8/8/8/k1K5 w - - 0 1":   "a pawn is on",
		"4k3/8/8/8/8/8/8/4K3 w K - 0 1":   "castling right K",
		"4k3/8/8/8/8/8/4R3/4K3 w - - 0 1": "not to move is in check",
	} {
		_, err := Chess.Clean(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestOfAnotherGameOnlySANIsRefused(t *testing.T) {
	for _, text := range []string{"f5 d6", "x5o/7/7/7/7/7/o5x x 0 1 moves g2 a1a3", "4453", "12.3 1-0 moves 7", "startpos moves 3,4"} {
		got, err := AnyGame.Clean(text)
		assert.NilError(t, err)
		assert.Equal(t, got, text)
	}
	_, err := AnyGame.Clean("1. e4 e5 2. Nf3")
	assert.ErrorContains(t, err, "SAN")
	_, err = ChessVariant.Clean("e4 e5")
	assert.ErrorContains(t, err, "SAN")
	_, err = ChessVariant.Clean(fen + " moves e1h1")
	assert.NilError(t, err)
}
