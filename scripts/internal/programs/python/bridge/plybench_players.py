"""Finds the players in a file, and makes and calls them as konane.py does."""

import inspect
import re

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, Dict, List, Optional, Tuple  # noqa: F401

DEPTH_NAME = re.compile("depth|limit|ply|plies|cutoff|level|ahead", re.IGNORECASE)
NOT_A_DEPTH = re.compile("time|sec|node|seed|name|side|colou?r|player|verbose|debug|show|weight|eval|prun", re.IGNORECASE)


def parameters_of(cls):
    # type: (Any) -> Tuple[List[str], int]
    """Returns the names of the constructor's parameters, and how many of them must be given."""
    function = getattr(cls, "__init__", None)
    function = getattr(function, "__func__", function)
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__  # type: ignore[union-attr]
    if not inspect.isfunction(function):
        return [], 0
    code = function.__code__
    names = list(code.co_varnames[1 : code.co_argcount])
    if not names and code.co_flags & inspect.CO_VARARGS:  # it passes them on to its base
        return parameters_of(cls.__bases__[0]) if cls.__bases__ else ([], 0)
    return names, len(names) - len(function.__defaults__ or ())


def depth_parameter(names):
    # type: (List[str]) -> Optional[str]
    for name in names:
        if DEPTH_NAME.search(name) and not re.search("time|sec|node", name, re.IGNORECASE):
            return name
    return names[1] if len(names) > 1 and not NOT_A_DEPTH.search(names[1]) else None


def describe(module):
    # type: (types.ModuleType) -> List[Dict[str, Any]]
    """Lists the classes that can play, in the order of the file."""
    found = []
    for name, cls in vars(module).items():
        if not inspect.isclass(cls) or not hasattr(cls, "getMove") or inspect.isabstract(cls):
            continue
        code = getattr(cls.getMove, "__code__", None)
        names, required = parameters_of(cls)
        depth = depth_parameter(names)
        found.append(
            {
                "name": name,
                "line": code.co_firstlineno if code else 0,
                "own": cls.__module__ == module.__name__ and cls.__name__ == name,
                "takes_depth": depth is not None,
                "idle": code is not None and is_idle(code),
                "about": summary_of(cls),
                "eval_about": summary_of(getattr(cls, "eval", None)),
                "unfilled": [other for other in names[:required] if other != depth][1:],
            }
        )
    return sorted(found, key=lambda player: (player["line"], player["name"]))


def summary_of(thing):
    # type: (Any) -> str
    """Returns the first paragraph of a docstring, on one line."""
    doc = getattr(thing, "__doc__", None) if thing is not None else None
    if isinstance(doc, bytes):  # as in Python 2
        doc = doc.decode("utf-8", "replace")
    if not isinstance(doc, type(u"")):
        return ""
    return " ".join(re.split(r"\n\s*\n", doc.strip())[0].split())[:400]


def is_idle(code):
    # type: (types.CodeType) -> bool
    """Tells the getMove of a human, or of a base class that only has it to be replaced."""
    return bool(set(code.co_names) & set(["input", "raw_input"])) or set(code.co_names) <= set(["abstract", "NotImplementedError"])


def make(cls, size, depth, side):
    # type: (Any, int, int, str) -> Any
    names, _ = parameters_of(cls)
    depth_name = depth_parameter(names)
    others = [name for name in names if name != depth_name]
    arguments = dict(zip(others[:1], [size]))
    if depth_name is not None:
        arguments[depth_name] = depth
    in_order = []
    for name in names:  # by position as far as may be, as a subclass may pass on *args alone
        if name not in arguments:
            break
        in_order.append(arguments.pop(name))
    player = cls(*in_order, **arguments)
    player.initialize(side)
    return player


def cells_of(move):
    # type: (Any) -> Optional[List[int]]
    """Reads a move as nextBoard does. It returns [] for none, and None for what is no move at all."""
    try:
        cells = [] if move is None else [int(number) for number in move]
    except (TypeError, ValueError, OverflowError):
        return None
    return cells if len(cells) in (0, 4) and all(abs(number) < 1000 for number in cells) else None
