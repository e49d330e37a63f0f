"""Two Konane players, and the few lines that let plybench measure them.

    python3 agent.py minimax|alphabeta WIDTH DEPTH
"""

import math
import sys
import time

import rules

WON = 30000


class MinimaxPlayer:
    def __init__(self, cutoff: int) -> None:
        self.cutoff = cutoff
        self.nodes = 0  # every position visited, the root and the leaves included
        self.expanded = 0  # those whose successors were searched

    def evaluate(self, board: rules.Board, side: str) -> float:
        """Mobility: own jumps minus the opponent's."""
        return len(rules.jumps(board, side)) - len(rules.jumps(board, rules.opponent(side)))

    def prunes(self, alpha: float, beta: float) -> bool:
        return False

    def value(self, board: rules.Board, side: str, ply: int = 0, alpha: float = -math.inf, beta: float = math.inf) -> float:
        """Returns what the board is worth to the side to move."""
        self.nodes += 1
        moves = rules.moves(board, side)
        if not moves:
            return ply - WON
        if ply == self.cutoff:
            return self.evaluate(board, side)
        self.expanded += 1
        best = -math.inf
        for move in moves:
            best = max(best, -self.value(rules.after(board, move), rules.opponent(side), ply + 1, -beta, -alpha))
            alpha = max(alpha, best)
            if self.prunes(alpha, beta):
                break
        return best


class AlphaBetaPlayer(MinimaxPlayer):
    def prunes(self, alpha: float, beta: float) -> bool:
        return alpha >= beta


PLAYERS = {"minimax": MinimaxPlayer, "alphabeta": AlphaBetaPlayer}

if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in PLAYERS:
        sys.exit(__doc__)
    player = PLAYERS[sys.argv[1]](int(sys.argv[3]))
    start = time.perf_counter()
    value = player.value(rules.full_board(int(sys.argv[2])), "B")
    print("seconds:", time.perf_counter() - start)
    print("value:", value)
    print("nodes:", player.nodes)
    print("expanded:", player.expanded)
