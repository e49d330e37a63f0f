"""Copies what a call can see, so that two calls can be compared after their boards have changed.

A slot is the way to a value from a variable, such as ("node", "state"). Its cells are the
numbers and letters in it, in order.
"""

import collections
import inspect

from plybench_parameters import plain_function

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional, Sequence, Tuple  # noqa: F401

    Slot = Tuple[str, ...]
    Cells = Tuple[Any, ...]
    Snapshot = Dict[Slot, Cells]

TEXTS = (str, bytes, type(u""))
SCALARS = frozenset(TEXTS + (bool, int, type(1 << 64), float, type(None)))
SEQUENCES = (list, tuple, bytearray, collections.deque)
MOST_CELLS, MOST_SLOTS, LONGEST_SLOT = 1000, 150, 4
# END follows each row, so that columns of different heights are told apart.
END = "\n"


def is_data(value):
    # type: (Any) -> bool
    return not callable(value) and not inspect.ismodule(value)


def fields_of(value):
    # type: (Any) -> Optional[Dict[str, Any]]
    """Returns the parts of an object or a record, by name, and None for anything else."""
    kind = type(value)
    if kind in SCALARS or hasattr(kind, "tolist"):
        return None
    if isinstance(value, tuple) and hasattr(kind, "_fields"):
        return dict(zip(kind._fields, value))
    if isinstance(value, dict):
        is_record = len(value) < 16 and all(isinstance(key, str) for key in value) and not SCALARS.issuperset(map(type, value.values()))
        return value if is_record else None
    if isinstance(value, SEQUENCES + (set, frozenset)):
        return None
    named = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
    return dict(getattr(value, "__dict__", {}), **dict((name, getattr(value, name, None)) for name in named))


def cells_of(value):
    # type: (Any) -> Optional[Cells]
    """Returns None for what is too large to be a position."""
    cells = []  # type: List[Any]
    return tuple(cells) if add_cells([value] if type(value) not in TEXTS else list(value), cells, 4) else None


def add_cells(parts, cells, depth):
    # type: (Sequence[Any], List[Any], int) -> bool
    if len(cells) + len(parts) > MOST_CELLS:
        return False
    kinds = set(map(type, parts))
    if kinds <= SCALARS:
        are_rows = kinds == set([str]) and len(parts) > 2 and len(parts[0]) > 2 and len(set(map(len, parts))) == 1
        cells.extend(END.join(parts) if are_rows else parts)
        return True
    for part in parts:
        part = part.tolist() if hasattr(type(part), "tolist") and is_data(part) else part
        if type(part) in SCALARS:
            cells.append(part)
        elif depth and is_data(part):
            if not add_cells(parts_of(part), cells, depth - 1):
                return False
            cells.append(END)
    return True


def parts_of(value):
    # type: (Any) -> Sequence[Any]
    if isinstance(value, SEQUENCES):
        return value if isinstance(value, (list, tuple)) else list(value)
    if isinstance(value, (dict, set, frozenset)):
        if len(value) > MOST_CELLS:
            return range(len(value))
        return [hash(frozenset(value))] + ([value[key] for key in sorted(value, key=hash)] if isinstance(value, dict) else [])
    # This is a square or a piece. What it holds in lists, such as its neighbours, is not its own.
    return [part for _, part in sorted((fields_of(value) or {}).items()) if not isinstance(part, (list, dict, set))]


def surroundings(function):
    # type: (Any) -> Dict[str, Any]
    """Returns the global and enclosing variables that could hold a board."""
    function = plain_function(function)
    found = dict(item for item in getattr(function, "__globals__", {}).items() if type(item[1]) not in SCALARS and not item[0].startswith("__"))
    for i, cell in enumerate(getattr(function, "__closure__", None) or ()):
        try:
            found[function.__code__.co_freevars[i]] = cell.cell_contents
        except ValueError:  # it has no value yet
            pass
    return found


def snapshot(arguments, around):
    # type: (Dict[str, Any], Dict[str, Any]) -> Snapshot
    slots, seen = {}, set()  # type: Snapshot, Any
    waiting = [((name,), value) for name, value in list(arguments.items()) + list(around.items()) if arguments.get(name, value) is value]  # type: List[Tuple[Slot, Any]]
    for slot, value in waiting:
        if not is_data(value) or len(slots) > MOST_SLOTS:
            continue
        fields = fields_of(value)
        cells = cells_of(value) if fields is None else None
        if cells is not None:
            slots[slot] = cells
        elif fields and len(slot) < LONGEST_SLOT and id(value) not in seen:
            seen.add(id(value))
            waiting.extend((slot + (name,), part) for name, part in fields.items())
    return slots


def fetch(slot, arguments, function):
    # type: (Slot, Dict[str, Any], Any) -> Any
    """Returns what is in a slot now, or None."""
    value = arguments[slot[0]] if slot[0] in arguments else surroundings(function).get(slot[0])
    for name in slot[1:]:
        value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
    return value
