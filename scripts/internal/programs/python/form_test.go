package python

import (
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/plybench/plybench/bench/catalog"
	"github.com/plybench/plybench/scripts/internal/programs/runner"
)

const tufts = `from konane import Konane
def plain(board):
    return [["BW."["xo ".index(cell)] for cell in row] for row in board]
class Mine(Konane):
    def __init__(self, symbol, depth):
        self.side, self.depth, self.size = "BW"["xo".index(symbol)], depth, 6
    def selectInitialX(self, board):
        return (0, 0)
    def walk(self, board, side, left):
        for move in self.generateMoves(board, side) if left else []:
            self.walk(self.nextBoard(board, side, move), self.opponent(side), left - 1)
    def getMove(self, board):
        self.walk(plain(board), self.side, self.depth)
        move = self.generateMoves(plain(board), self.side)[-1]
        return move[:2], move[2:]
`

const cs111 = `class Board:
    def __init__(self, height, width):
        self.width, self.slots = width, [[" "] * width for _ in range(height)]
    def add_checker(self, checker, col):
        [row for row in self.slots if row[col] == " "][-1][col] = checker
    def remove_checker(self, col):
        [row for row in self.slots if row[col] != " "][0][col] = " "
class AIPlayer:
    def __init__(self, checker, tiebreak, lookahead):
        assert tiebreak == "LEFT"
        self.checker, self.lookahead = checker, lookahead
    def scores_for(self, board):
        for col in range(board.width):
            if self.lookahead and board.slots[0][col] == " ":
                board.add_checker(self.checker, col)
                AIPlayer("XO".replace(self.checker, ""), "LEFT", self.lookahead - 1).scores_for(board)
                board.remove_checker(col)
    def next_move(self, board):
        self.scores_for(board)
        return 6
`

const galli = `import pygame
from tkinter import *
PLAYER_PIECE, AI_PIECE = 1, 2
def create_board():
    return [[0] * 7 for _ in range(6)]
def minimax(board, depth, alpha, beta, maximizingPlayer):
    if depth == 0:
        return None, 0
    for col in range(7):
        if not board[5][col]:
            after = [row[:] for row in board]
            [row for row in after if not row[col]][0][col] = AI_PIECE if maximizingPlayer else PLAYER_PIECE
            minimax(after, depth - 1, alpha, beta, not maximizingPlayer)
    return 6, 0
class Window(Frame):
    pass
Tk().mainloop()
screen = pygame.display.set_mode((700, 600))
while True:
    for event in pygame.event.get():
        pass
minimax(create_board(), 42, 0, 0, True)
`

const returnsBoard = `from konane import Konane
rules = Konane(6)
def search(board, side, depth):
    return [[search(after, rules.opponent(side), depth - 1), after][1] for after in
            [rules.nextBoard(board, side, move) for move in rules.generateMoves(board, side)]][-1] if depth else None
`

func TestEachFormIsCountedAndPlaysItsLastMove(t *testing.T) {
	t.Parallel()
	drops := catalog.Setup{Game: "connect4", Moves: "11111"}
	xo := strings.NewReplacer(`"BW"`, `"XO"`, `"B"`, `"X"`, `"W"`, `"O"`).Replace(fixture(t, "../../../../../examples/course/konane.py"))
	lone := func(old, constructor string) string {
		return xo + strings.NewReplacer("from konane import *", "import time; time.clock()", old, constructor).Replace(minimax)
	}
	for name, c := range map[string]struct {
		text  string
		setup catalog.Setup
	}{
		"a lone file, X and O, depth first": {lone("size, depth", "depth, size"), middle},
		"keywords and a counter":            {lone("size, depth", "cutoffs, *, depth, size, verbose"), middle},
		"Tufts":                             {tufts, middle},
		"CS111":                             {cs111, drops},
		"Galli":                             {galli, drops},
		"a function that returns a board":   {returnsBoard, middle},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := load(t, "python3", "", c.text)
			assert.NilError(t, err)
			game, _ := p.(runner.OneGame).UsualGame(t.Context(), false)
			assert.Equal(t, game, c.setup.Game)
			want, got := both(t, "minimax", p, c.setup, 2)
			assert.Equal(t, figuresOf(got), want, got.Warning)
			state, _ := c.setup.Open()
			assert.Equal(t, got.Move, state.Moves()[state.MoveCount()-1])
		})
	}
}

func TestOnlyALoopThatAsksALoserGivesFinishedPositions(t *testing.T) {
	t.Parallel()
	course := fixture(t, "../../../../../examples/course/konane.py")
	for rules, want := range map[string]bool{course: true, strings.Replace(course, "while True:", "while self.generateMoves(board, side):", 1): false} {
		p, err := load(t, "python3", "", minimax, "konane.py", rules)
		assert.NilError(t, err)
		assert.Equal(t, p.Traits().TakesFinished, want)
	}
}

func TestAFailureAfterAGuessedArgumentIsNoCrash(t *testing.T) {
	t.Parallel()
	p, err := load(t, "python3", "", strings.Replace(minimax, "size, depth):", "size, depth, table):\n        table[0] = 0", 1))
	assert.NilError(t, err)
	state, _ := middle.Open()
	_, err = p.Search(t.Context(), runner.Request{State: state, Depth: 2, Limit: time.Minute})
	assert.Assert(t, runner.IsMisuse(err) && strings.Contains(err.Error(), "table=0"), err)
}

func TestTheSuggestedCallNamesOnlyWhatCanBeCalled(t *testing.T) {
	t.Parallel()
	_, err := load(t, "python3", "", `from random import randint
EMPTY = 0
def decide(board, depth):
    def minimax(board, depth):
        return minimax(board, depth - 1)
`)
	assert.ErrorContains(t, err, "--call 'decide(..., depth)'")
	assert.Assert(t, !strings.Contains(err.Error(), "randint"), err)
}

func TestASearchOnImportIsLeftOutThoughOnlyItsHelperRecurs(t *testing.T) {
	t.Parallel()
	_, err := load(t, "python3", "", minimax+`def down(left):
    return down(left - 1) if left else 1 / 0
def minimax_move():
    down(2)
minimax_move()
`)
	assert.NilError(t, err)
}
