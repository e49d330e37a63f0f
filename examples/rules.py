"""Konane on a square board, written plainly, as a course assignment would have it.

A board is a list of rows of "B", "W" and ".". A move is (row, column, row, column);
an opening removal names the same cell twice.
"""

from typing import List, Tuple

Board = List[List[str]]
Move = Tuple[int, ...]

DIRECTIONS = [(-1, 0), (0, 1), (1, 0), (0, -1)]  # up, right, down, left


def opponent(side: str) -> str:
    return "W" if side == "B" else "B"


def full_board(width: int) -> Board:
    return [["BW"[(row + col) % 2] for col in range(width)] for row in range(width)]


def parse(position: str) -> Tuple[Board, str]:
    """Reads plybench's one-line form, such as "BWBW/W..B/BWBW/WBWB b"."""
    rows, side = position.split()
    return [list(row) for row in rows.split("/")], side.upper()


def holds(board: Board, row: int, col: int, stone: str) -> bool:
    return 0 <= row < len(board) and 0 <= col < len(board[0]) and board[row][col] == stone


def moves(board: Board, side: str) -> List[Move]:
    """Lists the legal moves, in the order on which alpha-beta's node count depends."""
    holes = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == "."]
    if not holes and side == "B":
        n = len(board)
        return [(i, i, i, i) for i in dict.fromkeys([0, n - 1, n // 2, n // 2 - 1])]
    if len(holes) == 1 and side == "W":
        row, col = holes[0]
        steps = [(0, 1), (1, 0)] if holes[0] == (0, 0) else reversed(DIRECTIONS)
        return [(row + dr, col + dc) * 2 for dr, dc in steps if holds(board, row + dr, col + dc, "W")]
    return jumps(board, side)


def jumps(board: Board, side: str) -> List[Move]:
    found: List[Move] = []
    enemy = opponent(side)
    for row, cells in enumerate(board):
        for col, cell in enumerate(cells):
            if cell != side:
                continue
            for dr, dc in DIRECTIONS:
                r, c = row, col
                while holds(board, r + dr, c + dc, enemy) and holds(board, r + 2 * dr, c + 2 * dc, "."):
                    r, c = r + 2 * dr, c + 2 * dc
                    found.append((row, col, r, c))
    return found


def after(board: Board, move: Move) -> Board:
    """Returns a new board on which the move has been made."""
    r1, c1, r2, c2 = move
    result = [list(row) for row in board]
    for r in range(min(r1, r2), max(r1, r2) + 1):
        for c in range(min(c1, c2), max(c1, c2) + 1):
            result[r][c] = "."
    if (r1, c1) != (r2, c2):
        result[r2][c2] = board[r1][c1]
    return result
