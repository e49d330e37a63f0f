"""A correct player, in which the tests sow bugs by replacing text."""

import random  # noqa: F401
import time  # noqa: F401

from konane import Konane, Player

INF = float("inf")


class Mine(Konane, Player):
    def __init__(self, size, depthLimit):
        Konane.__init__(self, size)
        self.limit = depthLimit
        self.cache = {}
        self.generated = {}

    def generateMoves(self, board, side):
        """Generates the moves of a position only once, as that is most of the tests' time."""
        key = side + "".join(map("".join, board))
        if key not in self.generated:
            self.generated[key] = Konane.generateMoves(self, board, side)
        return self.generated[key][:]

    def eval(self, board):
        return len(self.generateMoves(board, self.side)) - len(self.generateMoves(board, self.opponent(self.side)))

    def maxValue(self, board, depth, alpha, beta):
        mine = self.generateMoves(board, self.side)
        if not mine:
            return -INF
        if depth == self.limit:
            return self.eval(board)
        high = -INF
        for move in mine:
            high = max(high, self.minValue(self.nextBoard(board, self.side, move), depth + 1, alpha, beta))
            if high >= beta:
                break
            alpha = max(alpha, high)
        return high

    def minValue(self, board, depth, alpha, beta):
        other = self.opponent(self.side)
        theirs = self.generateMoves(board, other)
        if not theirs:
            return INF
        if depth == self.limit:
            return self.eval(board)
        low = INF
        for move in theirs:
            low = min(low, self.maxValue(self.nextBoard(board, other, move), depth + 1, alpha, beta))
            if low <= alpha:
                break
            beta = min(beta, low)
        return low

    def getMove(self, board):
        moves = self.generateMoves(board, self.side)
        if not moves:
            return []
        self.best = moves[0]
        self.alpha = -INF
        for move in moves:
            value = self.minValue(self.nextBoard(board, self.side, move), 1, self.alpha, INF)
            if value > self.alpha:
                self.alpha, self.best = value, move
        return self.best
