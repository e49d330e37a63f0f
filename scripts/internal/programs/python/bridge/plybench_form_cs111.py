"""Connect Four players for Boston University's CS111: AIPlayer(checker, tiebreak, lookahead).next_move(board)."""

from plybench_search import Player, classes_with

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional  # noqa: F401

    from plybench_load import Loader  # noqa: F401
    from plybench_search import Search, Turn  # noqa: F401


def find(loader):
    # type: (Loader) -> List[Search]
    if not classes_with("add_checker", loader.modules):
        return []
    return [CS111Player(name, cls, loader) for name, cls in classes_with("next_move", loader.modules[:1])]


class CS111Player(Player):
    game, stones, method, usual, known = "connect4", ("X", "O", " "), "next_move", ("side", "tiebreak", "depth"), ("tiebreak",)

    def values(self, turn):
        # type: (Turn) -> Dict[str, Any]
        board = classes_with("add_checker", self.loader.modules)[0][1](turn.height, turn.width)
        for row in reversed(turn.board(self.stones)):
            for column, checker in enumerate(row):
                if checker != " ":
                    board.add_checker(checker, column)
        return dict(Player.values(self, turn), board=board, tiebreak="LEFT")

    def move_of(self, returned, turn):
        # type: (Any, Turn) -> Optional[str]
        return "" if returned is None else turn.drop(returned)
