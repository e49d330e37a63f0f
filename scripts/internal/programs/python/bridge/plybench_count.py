"""Counts the boards that a search makes, by wrapping every nextBoard."""

import inspect

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, Callable, List, Optional  # noqa: F401


class Counter(object):
    def __init__(self):
        # type: () -> None
        self.boards = 0
        # A subclass's nextBoard may call that of its base, which makes no second board.
        self.inside = False
        # watcher is given the arguments and the result of each call.
        self.watcher = None  # type: Optional[Callable[[List[Any], Any], None]]

    def wrap_all(self, modules):
        # type: (List[types.ModuleType]) -> None
        holders = set(modules)  # type: Any
        for module in modules:
            for cls in filter(inspect.isclass, list(vars(module).values())):
                holders.update(inspect.getmro(cls))
        for holder in holders:
            function = vars(holder).get("nextBoard")
            # A class from a package outlives the user's modules, and is wrapped already.
            if inspect.isfunction(function) and not hasattr(function, "counted"):
                setattr(holder, "nextBoard", self.wrap(function))  # noqa: B010

    def wrap(self, function):
        # type: (Callable[..., Any]) -> Callable[..., Any]
        def nextBoard(*arguments, **keywords):
            # type: (Any, Any) -> Any
            if self.inside:
                return function(*arguments, **keywords)
            self.inside = True
            try:
                board = function(*arguments, **keywords)
            finally:
                self.inside = False
            self.boards += 1
            if self.watcher is not None:
                self.watcher(list(arguments) + list(keywords.values()), board)
            return board

        nextBoard.counted = function  # type: ignore[attr-defined]
        return nextBoard
