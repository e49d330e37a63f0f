"""Prints the number of move sequences of a given length, for plybench perft --against.

    python3 perft.py "BWBW/W..B/BWBW/WBWB b" DEPTH
"""

import sys

import rules


def perft(board: rules.Board, side: str, depth: int) -> int:
    if depth == 0:
        return 1
    return sum(perft(rules.after(board, move), rules.opponent(side), depth - 1) for move in rules.moves(board, side))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(perft(*rules.parse(sys.argv[1]), int(sys.argv[2])))
