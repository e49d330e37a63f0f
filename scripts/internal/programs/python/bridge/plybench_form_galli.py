"""Keith Galli's Connect Four, and its many copies: minimax(board, depth, alpha, beta, maximizingPlayer) returns (column, value)."""

import re

from plybench_parameters import Signature
from plybench_search import Misuse, Search, functions_of

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional  # noqa: F401

    from plybench_load import Loader  # noqa: F401
    from plybench_search import Turn  # noqa: F401

ROLES = ("board", "depth", "alpha", "beta", "maximising")
# The program's stones, its opponent's, and the function that makes an empty board.
NAMES = ("(AI|BOT|CPU|COMPUTER)_?PIECE$", "(PLAYER|HUMAN)_?PIECE$", "(create|make|init|new)_?board$")


def find(loader):
    # type: (Loader) -> List[Search]
    names = dict(item for module in reversed(loader.modules) for item in vars(module).items())
    own, other, create = [next((names[name] for name in sorted(names) if re.match(pattern, name, re.IGNORECASE)), None) for pattern in NAMES]
    if own is None or other is None or not callable(create) or Signature(create, 0, []).required:
        return []
    found = [Minimax(name, function, own, other, create, names.get("get_next_open_row")) for name, function in functions_of(loader.modules[0])]
    return [search for search in found if all(map(search.signature.takes, ("board", "depth", "maximising"))) and not search.signature.guesses(ROLES)]


class Minimax(Search):
    """It only knows how to play one kind of stone, so it is given those of the side to move as that."""

    game = "connect4"

    def __init__(self, name, function, own, other, create, next_open_row):
        # type: (str, Any, Any, Any, Callable[[], Any], Any) -> None
        Search.__init__(self, name, function, function)
        self.signature = Signature(function, 0, ROLES)
        self.own, self.other, self.create, self.next_open_row = own, other, create, next_open_row

    def call(self, board, depth):
        # type: (Any, int) -> Callable[[], Any]
        return self.signature.bind(self.holder, dict(zip(ROLES, (board, depth, -float("inf"), float("inf"), True))))

    def prepare(self, turn):
        # type: (Turn) -> Callable[[], Any]
        board = self.create()
        self.stones = ((self.own, self.other) if turn.side == "B" else (self.other, self.own)) + (board[0][0],)
        starts_at_top = self.next_open_row is not None and self.next_open_row(board, 0)
        for r, row in enumerate(turn.board(self.stones)[:: 1 if starts_at_top else -1]):
            for c, piece in enumerate(row):
                board[r][c] = piece
        return self.call(board, turn.depth)

    def move_of(self, returned, turn):
        # type: (Any, Turn) -> Optional[str]
        at_cutoff = self.call(self.create(), 0)()  # which has no column, and so shows where a copy puts that
        if not isinstance(at_cutoff, (tuple, list)):
            raise Misuse("%s returns no column beside its value; measure it with --call" % self.name)
        if not isinstance(returned, (tuple, list)) or len(returned) < 2:
            return None
        column = returned[1 if at_cutoff[0] is not None and at_cutoff[1] in (None, -1) else 0]
        return "" if column is None else turn.drop(column)

    def traits(self):
        # type: () -> Dict[str, Any]
        board = self.create()
        return {"size": "%dx%d" % (len(board[0]), len(board))}
