"""A player as a student would write it, with nothing in it for plybench."""

from konane import Konane, Player

MYPY = False
if MYPY:
    from konane import Board, Move  # noqa: F401

WIN = float("inf")


class AlphaBetaPlayer(Konane, Player):
    def __init__(self, size, depthLimit):
        # type: (int, int) -> None
        Konane.__init__(self, size)
        self.limit = depthLimit

    def eval(self, board):
        # type: (Board) -> float
        """Counts my moves, less twice my opponent's, since the side that runs out of moves loses."""
        own, other = self.generateMoves(board, self.side), self.generateMoves(board, self.opponent(self.side))
        return len(own) - 2 * len(other)

    def value(self, board, side, depth, alpha, beta):
        # type: (Board, str, int, float, float) -> float
        """Returns the worth of a board to the side that is to move."""
        moves = self.generateMoves(board, side)
        if not moves:
            return -WIN
        if depth == self.limit:
            return self.eval(board) if side == self.side else -self.eval(board)
        for move in moves:
            alpha = max(alpha, -self.value(self.nextBoard(board, side, move), self.opponent(side), depth + 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def getMove(self, board):
        # type: (Board) -> Move
        moves = self.generateMoves(board, self.side)
        best, alpha = moves[0] if moves else [], -WIN
        for move in moves:
            value = -self.value(self.nextBoard(board, self.side, move), self.opponent(self.side), 1, -WIN, -alpha)
            if value > alpha:
                best, alpha = move, value
        return best
