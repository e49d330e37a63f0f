"""What every form of program has in common.

A form is a module named plybench_form_*. Its find(loader) returns a Search for each class
or function of that form in the user's file.
"""

import inspect
import re
import types

from plybench_parameters import Signature, constructor_of, plain_function, role_of

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional, Sequence, Set, Tuple  # noqa: F401

    from plybench_load import Loader  # noqa: F401

PRUNING_NAME = re.compile("[Aa]lpha_?[Bb]eta|ALPHA_?BETA|AB(?![A-Z][A-Z])|(^|_)ab(_|$)")
EVALUATION_NAMES = ("^eval$", "eval", "heur|util|score|^h\\d$")
ORDERS = ("sort", "sorted", "reverse", "reversed", "shuffle")
# What these call is the course's work, and no part of a student's search.
RULES = ("generateMoves", "nextBoard", "getLegalMoves", "makeMove")


class Misuse(Exception):
    """The program could not be called in the way that it was written to be."""


class Turn(object):
    """A position and a cutoff. The rows have "B", "W" and ".", from the top, and there are none in a game without rules."""

    def __init__(self, rows, side, moves, size, depth):
        # type: (List[str], str, int, Tuple[int, int], int) -> None
        self.rows, self.side, self.moves, self.depth = rows, side, moves, depth
        self.width, self.height = size

    def at_depth(self, depth):
        # type: (int) -> Turn
        return Turn(self.rows, self.side, self.moves, (self.width, self.height), depth)

    def board(self, stones):
        # type: (Sequence[Any]) -> List[List[Any]]
        return [[stones["BW.".index(cell)] for cell in row] for row in self.rows]

    def mover(self, stones):
        # type: (Sequence[Any]) -> Any
        return stones["BW".index(self.side)]

    def jump(self, numbers):
        # type: (Any) -> Optional[str]
        """Writes row, column, row, column as a move of Konane, or returns None if they are not that."""
        try:
            r1, c1, r2, c2 = [int(number) for number in numbers]
        except (TypeError, ValueError, OverflowError):
            return None
        if not all(0 <= row < self.height and 0 <= column < self.width for row, column in ((r1, c1), (r2, c2))):
            return None
        origin, target = ["%c%d" % (ord("a") + column, self.height - row) for row, column in ((r1, c1), (r2, c2))]
        return origin if origin == target else origin + "-" + target

    def drop(self, column):
        # type: (Any) -> Optional[str]
        """Writes a column from 0 as a move of Connect Four, or returns None if it is not one."""
        return str(int(column) + 1) if hasattr(column, "__index__") and 0 <= column < self.width else None


class Search(object):
    """A class or a function that can be given a turn."""

    # game is empty if it may be any. stones are what its boards hold for dark, light and empty.
    game = ""
    stones = ("B", "W", ".")  # type: Sequence[Any]
    takes_depth = True
    # A class is taken before a function, which may be only its helper.
    is_class = False
    # is_own says that the file defines it, and is_plain that it is taken without being named.
    is_own = is_plain = True

    def __init__(self, name, holder, entry):
        # type: (str, Any, Any) -> None
        """holder is the class or the function, and entry the function that begins a search."""
        self.name, self.holder, self.entry = name, holder, plain_function(entry)

    def prepare(self, turn):
        # type: (Turn) -> Callable[[], Any]
        """Returns the call that is to be timed."""
        raise NotImplementedError

    def move_of(self, returned, turn):
        # type: (Any, Turn) -> Optional[str]
        """Writes a move in plybench's notation. It returns "" for none, and None for what is no move at all."""
        raise NotImplementedError

    def traits(self):
        # type: () -> Dict[str, Any]
        """Returns those in which the form differs from the usual."""
        return {}

    def guesses(self):
        # type: () -> Dict[str, Any]
        """Returns the arguments that it needs, and that its form does not have."""
        return {}

    def is_idle(self):
        # type: () -> bool
        """Tells a human, or a base class that only has its method to be replaced."""
        names = set(self.entry.__code__.co_names) if inspect.isfunction(self.entry) else set(["unknown"])
        return bool(names & set(["input", "raw_input"])) or all(re.match("abstract$|NotImplemented", name) for name in names)

    def is_template(self):
        # type: () -> bool
        """Tells a class that is given a depth, and whose method has yet to be written."""
        return self.is_class and self.takes_depth and inspect.isfunction(self.entry) and not self.entry.__code__.co_names

    def functions(self):
        # type: () -> List[Any]
        """Returns those that a search may call, going by names."""
        found = [self.entry] if inspect.isfunction(self.entry) else []
        for function in found:
            for name in sorted(names_in(function.__code__) - set(RULES)):
                callee = plain_function(member(self.holder, name) or function.__globals__.get(name))
                if inspect.isfunction(callee) and callee not in found:
                    found.append(callee)
        return found

    def describe(self):
        # type: () -> Dict[str, Any]
        functions = self.functions()
        bounded = any(set(["alpha", "beta"]) <= set(code.co_varnames[: code.co_argcount]) for f in functions for code in codes_in(f.__code__))
        evaluations = [f for pattern in EVALUATION_NAMES for f in functions if re.search(pattern, f.__name__, re.IGNORECASE)]
        orders = [name for f in functions for name in names_in(f.__code__) if name in ORDERS]
        judgements = [(f.__code__.co_code, f.__code__.co_names, tuple(filter(is_number, f.__code__.co_consts))) for f in evaluations if is_leaf(f)]
        return {
            "name": self.name,
            "takes_depth": self.takes_depth,
            "prunes": bounded or bool(PRUNING_NAME.search(self.name)),
            "choices": "%x" % (hash((frozenset(orders), frozenset(judgements))) % 2**32),
            "guessed": ", ".join("%s=%r" % item for item in sorted(self.guesses().items())),
            "about": summary_of(self.holder),
            "eval_about": next((summary for summary in map(summary_of, evaluations) if summary), ""),
        }


class Player(Search):
    """A class, of which one instance plays each side of a game."""

    is_class = True
    # method takes a board. usual are the roles of the constructor's parameters, and known all that the form has a value for.
    method = ""
    usual = known = ()  # type: Tuple[str, ...]

    def __init__(self, name, cls, loader):
        # type: (str, Any, Loader) -> None
        Search.__init__(self, name, cls, member(cls, self.method))
        self.loader, self.is_own = loader, cls.__module__ == loader.modules[0].__name__ and cls.__name__ == name
        self.making, self.asking = Signature(constructor_of(cls), 1, self.usual), Signature(self.entry, 1, ["board"])
        self.takes_depth = self.making.takes("depth") or self.asking.takes("depth")
        self.instances = {}  # type: Dict[Tuple[str, int, int, int], Any]

    def values(self, turn):
        # type: (Turn) -> Dict[str, Any]
        """Returns the argument for each of the known roles."""
        return {"board": turn.board(self.stones), "side": turn.mover(self.stones), "depth": turn.depth, "size": turn.width, "name": self.name, "verbose": False}

    def guesses(self):
        # type: () -> Dict[str, Any]
        known = ("board", "side", "depth", "size", "name", "verbose") + self.known
        return dict(self.making.guesses(known), **self.asking.guesses(known))

    def make(self, turn):
        # type: (Turn) -> Any
        return self.making.bind(self.holder, self.values(turn))()

    def instance(self, turn):
        # type: (Turn) -> Any
        key = (turn.side, turn.width, turn.height, turn.depth)
        if key not in self.instances:
            self.instances[key] = self.make(turn)
        return self.instances[key]

    def prepare(self, turn):
        # type: (Turn) -> Callable[[], Any]
        return self.asking.bind(getattr(self.instance(turn), self.method), self.values(turn))


def member(cls, name):
    # type: (Any, str) -> Any
    """Looks in a class and its bases, and runs none of their code."""
    return next((vars(base)[name] for base in (inspect.getmro(cls) if inspect.isclass(cls) else ()) if name in vars(base)), None)


def classes_with(method, modules):
    # type: (str, List[types.ModuleType]) -> List[Tuple[str, Any]]
    found = [(name, cls) for module in modules for name, cls in vars(module).items() if inspect.isclass(cls)]
    return [(name, cls) for name, cls in found if member(cls, method) is not None and not inspect.isabstract(cls)]


def functions_of(module):
    # type: (types.ModuleType) -> List[Tuple[str, Any]]
    return [(name, thing) for name, thing in vars(module).items() if callable(thing) and inspect.isfunction(plain_function(thing))]


def codes_in(code):
    # type: (types.CodeType) -> List[types.CodeType]
    return [code] + [inner for constant in code.co_consts if isinstance(constant, types.CodeType) for inner in codes_in(constant)]


def names_in(code):
    # type: (types.CodeType) -> Set[str]
    return set(name for inner in codes_in(code) for name in inner.co_names)


def is_number(thing):
    # type: (Any) -> bool
    return isinstance(thing, (int, float))


def is_leaf(function):
    # type: (Any) -> bool
    """Tells an evaluation from a search with a name such as best_score."""
    return not any(role_of(name) in ("depth", "alpha") for name in function.__code__.co_varnames[: function.__code__.co_argcount])


def summary_of(thing):
    # type: (Any) -> str
    """Returns the first paragraph of a docstring, on one line."""
    doc = getattr(thing, "__doc__", None) if thing is not None else None
    if isinstance(doc, bytes):  # as in Python 2
        doc = doc.decode("utf-8", "replace")
    if not isinstance(doc, type(u"")):
        return ""
    return " ".join(re.split(r"\n\s*\n", doc.strip())[0].split())[:400]
