"""A small stand-in for the course module konane.py, with the names that players use.

Your own player needs your course's file, not this one.
"""

DIRECTIONS = ((-1, 0), (0, 1), (1, 0), (0, -1))

MYPY = False
if MYPY:
    from typing import List  # noqa: F401

    Board = List[List[str]]
    Move = List[int]


class Konane(object):
    def __init__(self, n):
        # type: (int) -> None
        self.size = n
        self.board = [["BW"[(row + col) % 2] for col in range(n)] for row in range(n)]

    def opponent(self, side):
        # type: (str) -> str
        return "W" if side == "B" else "B"

    def generateMoves(self, board, side):
        # type: (Board, str) -> List[Move]
        n, enemy = self.size, self.opponent(side)
        if sum(row.count(".") for row in board) < 2:
            return self.removals(board)
        moves = []
        for row in range(n):
            for col in range(n):
                for down, right in DIRECTIONS if board[row][col] == side else ():
                    r, c = row + 2 * down, col + 2 * right
                    while 0 <= r < n and 0 <= c < n and board[r][c] == "." and board[r - down][c - right] == enemy:
                        moves.append([row, col, r, c])
                        r, c = r + 2 * down, c + 2 * right
        return moves

    def removals(self, board):
        # type: (Board) -> List[Move]
        n = self.size
        holes = [(r, c) for r in range(n) for c in range(n) if board[r][c] == "."]
        if not holes:
            return [[i] * 4 for i in (0, n - 1, n // 2, n // 2 - 1)]
        ((r, c),) = holes
        beside = [(0, 1), (1, 0)] if (r, c) == (0, 0) else [(r, c - 1), (r + 1, c), (r, c + 1), (r - 1, c)]
        return [[r, c, r, c] for r, c in beside if 0 <= r < n and 0 <= c < n]

    def nextBoard(self, board, side, move):
        # type: (Board, str, Move) -> Board
        after = [row[:] for row in board]
        r1, c1, r2, c2 = move
        for r in range(min(r1, r2), max(r1, r2) + 1):
            for c in range(min(c1, c2), max(c1, c2) + 1):
                after[r][c] = "."
        if (r1, c1) != (r2, c2):
            after[r2][c2] = side
        return after

    def playOneGame(self, dark, light, show):
        # type: (Player, Player, bool) -> str
        """Returns the side that won."""
        players, side, board = {"B": dark, "W": light}, "B", self.board
        dark.initialize("B")
        light.initialize("W")
        while True:
            move = players[side].getMove(board)
            if not move:
                return self.opponent(side)
            if show:
                print(move)
            board, side = self.nextBoard(board, side, move), self.opponent(side)


class Player(object):
    def initialize(self, side):
        # type: (str) -> None
        self.side = side

    def getMove(self, board):
        # type: (Board) -> Move
        raise NotImplementedError
