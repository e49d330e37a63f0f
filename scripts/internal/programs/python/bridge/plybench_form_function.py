"""plybench's own form, for any of its games: search(board, side, depth) returns a move as text, the next board, or None."""

from plybench_parameters import Signature, plain_function
from plybench_search import Search, functions_of

MYPY = False
if MYPY:
    from typing import Any, Callable, List, Optional  # noqa: F401

    from plybench_load import Loader  # noqa: F401
    from plybench_search import Turn  # noqa: F401

ROLES = ("board", "side", "depth")


def find(loader):
    # type: (Loader) -> List[Search]
    found = [Function(name, function) for name, function in functions_of(loader.modules[0]) if plain_function(function).__code__.co_filename in loader.sources]
    return [search for search in found if all(map(search.signature.takes, ROLES)) and not search.signature.guesses(ROLES)]


class Function(Search):
    def __init__(self, name, function):
        # type: (str, Any) -> None
        Search.__init__(self, name, function, function)
        self.signature, self.is_plain = Signature(function, 0, ROLES), name == "search"

    def prepare(self, turn):
        # type: (Turn) -> Callable[[], Any]
        return self.signature.bind(self.holder, {"board": turn.board(self.stones), "side": turn.side, "depth": turn.depth})

    def move_of(self, returned, turn):
        # type: (Any, Turn) -> Optional[str]
        """Writes a board as its rows, with slashes between."""
        if returned is None or isinstance(returned, (str, type(u""))):
            return returned or ""
        try:
            rows = ["".join(row) for row in returned]
        except TypeError:
            return None
        return "/".join(rows) if len(rows) == turn.height else None
