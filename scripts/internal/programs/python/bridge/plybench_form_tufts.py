"""Konane players for Tufts' game_rules.py: Class(symbol, depth), selectInitialX, selectInitialO and getMove(board)."""

import functools

from plybench_search import Player, classes_with

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional  # noqa: F401

    from plybench_load import Loader  # noqa: F401
    from plybench_search import Search, Turn  # noqa: F401


def find(loader):
    # type: (Loader) -> List[Search]
    return [TuftsPlayer(name, cls, loader) for name, cls in classes_with("selectInitialX", loader.modules[:1])]


def is_removal(turn):
    # type: (Turn) -> bool
    return "".join(turn.rows).count(".") < 2


class TuftsPlayer(Player):
    game, stones, method, usual = "konane", ("x", "o", " "), "getMove", ("side", "depth")

    def prepare(self, turn):
        # type: (Turn) -> Callable[[], Any]
        if is_removal(turn):
            return functools.partial(getattr(self.instance(turn), "selectInitial" + turn.mover("XO")), turn.board(self.stones))
        return Player.prepare(self, turn)

    def move_of(self, returned, turn):
        # type: (Any, Turn) -> Optional[str]
        if not isinstance(returned, (tuple, list)) or not returned:
            return None if returned else ""
        points = [returned, returned] if is_removal(turn) else returned
        return turn.jump(number for point in points for number in point)

    def traits(self):
        # type: () -> Dict[str, Any]
        return {"unsearched_plies": 2}
