"""Counts the moves from a program's own board, for a search that prunes before it has listed them all."""

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional, Sequence  # noqa: F401


def konane(rows, mover):
    # type: (List[str], str) -> int
    lines = "/".join(rows + ["".join(column) for column in zip(*rows)])
    if lines.count(".") == 2:  # one hole, seen in its row and in its column
        return sum(lines.count(beside) for beside in (mover + ".", "." + mover))
    lines += "/" + lines[::-1]
    hop, moves, hops = "W." if mover == "B" else "B.", 0, 1
    while mover + hop * hops in lines:
        moves, hops = moves + lines.count(mover + hop * hops), hops + 1
    return moves


def connect4(rows, mover):
    # type: (List[str], str) -> int
    return max(rows[0].count("."), rows[-1].count("."))  # whichever is the top


GAMES = {"konane": konane, "connect4": connect4}  # type: Dict[str, Callable[[List[str], str], int]]


def successors(game, board, stones, width, mover):
    # type: (str, Any, Sequence[Any], int, str) -> Optional[int]
    """Returns None for a board that is not rows of those stones, or a game whose rules are not here."""
    letters = dict(zip(stones, "BW."))
    try:
        rows = ["".join(map(letters.__getitem__, row)) for row in (board.tolist() if hasattr(board, "tolist") else board)]
    except (KeyError, TypeError):
        return None
    return GAMES[game](rows, mover) if game in GAMES and set(map(len, rows)) == set([width]) else None
