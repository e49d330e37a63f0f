"""Correct players with different evaluations and orderings, to test forecasts of users' programs on."""

import random

from konane import Konane, Player

MYPY = False
if MYPY:
    from typing import Dict, Iterator, List, Tuple  # noqa: F401

    from konane import Board, Move  # noqa: F401

WIN = 10**6


class Textbook(Konane, Player):
    """Alpha-beta, by the share of the movable stones that are its own."""

    def __init__(self, size, depth):
        # type: (int, int) -> None
        Konane.__init__(self, size)
        self.limit = depth

    def movable(self, board, side):
        # type: (Board, str) -> int
        return len(set((move[0], move[1]) for move in self.generateMoves(board, side)))

    def eval(self, board):
        # type: (Board) -> float
        return self.movable(board, self.side) / (1.0 + self.movable(board, self.opponent(self.side)))

    def children(self, board, side, moves, left):
        # type: (Board, str, List[Move], int) -> Iterator[Tuple[Move, Board]]
        for move in moves:
            yield move, self.nextBoard(board, side, move)

    def cuts(self, move, left):
        # type: (Move, int) -> bool
        return True

    def search(self, board, side, left, alpha, beta):
        # type: (Board, str, int, float, float) -> Tuple[float, Move]
        moves = self.generateMoves(board, side)
        if not moves:
            return -WIN, []
        if left == 0:
            return (self.eval(board) if side == self.side else -self.eval(board)), []
        best, chosen = -float("inf"), moves[0]
        for move, child in self.children(board, side, moves, left):
            value = -self.search(child, self.opponent(side), left - 1, -beta, -max(alpha, best))[0]
            if value > best:
                best, chosen = value, move
            if best >= beta and self.cuts(move, left):
                break
        return best, chosen

    def getMove(self, board):
        # type: (Board) -> Move
        return self.search(board, self.side, self.limit, -float("inf"), float("inf"))[1]


class Unpruned(Textbook):
    def cuts(self, move, left):
        # type: (Move, int) -> bool
        return False


class Backwards(Textbook):
    """Tries the last move first, and looks only at the opponent's moves."""

    def eval(self, board):
        # type: (Board) -> float
        return -len(self.generateMoves(board, self.opponent(self.side)))

    def children(self, board, side, moves, left):
        # type: (Board, str, List[Move], int) -> Iterator[Tuple[Move, Board]]
        return Textbook.children(self, board, side, moves[::-1], left)


class Shuffled(Textbook):
    def eval(self, board):
        # type: (Board) -> float
        return len(self.generateMoves(board, self.side)) - 3 * len(self.generateMoves(board, self.opponent(self.side)))

    def children(self, board, side, moves, left):
        # type: (Board, str, List[Move], int) -> Iterator[Tuple[Move, Board]]
        return Textbook.children(self, board, side, sorted(moves, key=lambda _: random.random()), left)


class Sorted(Textbook):
    """Makes all the successors, and tries them in the order of its evaluation."""

    def children(self, board, side, moves, left):
        # type: (Board, str, List[Move], int) -> Iterator[Tuple[Move, Board]]
        made = Textbook.children(self, board, side, moves, left)
        return made if left == 1 else iter(sorted(made, key=lambda child: self.eval(child[1]), reverse=side == self.side))


class Edges(Textbook):
    """Counts stones, those on the edge twice, and tries the longest jumps first."""

    def eval(self, board):
        # type: (Board) -> float
        edge = board[0] + board[-1] + [row[i] for row in board for i in (0, -1)]
        cells = edge + [cell for row in board for cell in row]
        return cells.count(self.side) - cells.count(self.opponent(self.side))

    def children(self, board, side, moves, left):
        # type: (Board, str, List[Move], int) -> Iterator[Tuple[Move, Board]]
        return Textbook.children(self, board, side, sorted(moves, key=lambda m: -abs(m[0] - m[2] + m[1] - m[3])), left)


class Rootless(Textbook):
    """Gives each move at the root a full window, and counts stones."""

    def eval(self, board):
        # type: (Board) -> float
        return sum(row.count(self.side) - row.count(self.opponent(self.side)) for row in board)

    def getMove(self, board):
        # type: (Board) -> Move
        def worth(move):
            # type: (Move) -> float
            return -self.search(self.nextBoard(board, self.side, move), self.opponent(self.side), self.limit - 1, -float("inf"), float("inf"))[0]

        return max(self.generateMoves(board, self.side) or [[]], key=lambda move: worth(move) if move else 0)


class Deepening(Shuffled):
    """Deepens a ply at a time, and tries first the moves that have cut most."""

    def cuts(self, move, left):
        # type: (Move, int) -> bool
        self.history[tuple(move)] = self.history.get(tuple(move), 0) + left * left
        return True

    def children(self, board, side, moves, left):
        # type: (Board, str, List[Move], int) -> Iterator[Tuple[Move, Board]]
        return Textbook.children(self, board, side, sorted(moves, key=lambda move: -self.history.get(tuple(move), 0)), left)

    def getMove(self, board):
        # type: (Board) -> Move
        self.history = {}  # type: Dict[Tuple[int, ...], int]
        return [self.search(board, self.side, depth, -float("inf"), float("inf"))[1] for depth in range(1, self.limit + 1)][-1]
